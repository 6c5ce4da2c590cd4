"""The table as a spectator sees it."""

from gintui.engine.scoring import Pair
from gintui.engine.spectator import SpectatorView
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.hands import HiddenHand
from gintui.ui.cards.piles import Piles, discard_pile, in_a_border, stock_pile
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.look import Colour
from gintui.ui.showdown.scene import showdown_scene


def spectator_scene(view: SpectatorView, names: Pair[str]) -> Scene:
    verdict = game.verdict(names, view.sheet)
    if view.showdown:
        return showdown_scene(view.showdown, names, in_seat_order=True, prompt=verdict)
    news: Phrase = say(_("{name} dealt"), name=names[view.dealer])
    if view.last_turn:
        news = game.turn_report(names[view.last_turn[0].seat], view.last_turn)
    near, far = (
        Words(((Strong(name),) if seat == view.turn else (name,),), Colour.DIM)
        for seat, name in enumerate(names)
    )
    return (
        *(Space(), far, HiddenHand(view.hand_sizes[1]), Space()),
        *in_a_border(Piles(stock_pile(view), discard_pile(view)), verdict or news),
        *(Space(), HiddenHand(view.hand_sizes[0]), near, Space()),
    )
