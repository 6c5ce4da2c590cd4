"""Draws the coach's advice on a hand and the piles."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace
from textual.geometry import Size

from gintui.engine.cards import Card
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import best_melds
from gintui.engine.view import View
from gintui.review.messages import move_name, signed, to_digits
from gintui.review.reasons import EQUAL, natural_rival, sentences
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.grid import CardGrid, known_in
from gintui.ui.cards.groups import key_captions, open_hand
from gintui.ui.cards.hands import Hand
from gintui.ui.cards.piles import Pile, Piles, discard_pile, stock_pile
from gintui.ui.drawing.blocks import NARROW, Scene, Space, Words, advice_band
from gintui.ui.drawing.cells import shorten
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.text import sentences_that_fit, wrap
from gintui.ui.input.controls import Action
from gintui.ui.toolkit.frame import MIN_WIDTH

_ROWS_FOR_BRACKETS, _ROWS_FOR_A_LEGEND = 16, 20


def hint_band(advice: Advice, opponent: str, chosen: Card | None, width: int) -> Words:
    """It says why the best move beats the chosen discard or, with none, the most natural move."""
    rival = discard_of(advice, chosen)
    rival = None if chosen == advice.best.card else rival
    first, *more = sentences(advice, shorten(opponent, 12), rival)
    priced = [advice.option(rival) if rival else natural_rival(advice)] if advice.options[1:] else []
    # A legal knock is always priced.
    priced += filter(None, [advice.best_of(Verb.KNOCK), *advice.options[1:2]])
    others = [
        (*move_name(option.move), " ", Strong(signed(-option.cost)))
        for option in dict.fromkeys(priced)
        if option.move != advice.best
    ]
    best = _best_line(advice)
    if width >= NARROW:
        in_a_line = (*best, *(part for other in others[:2] for part in ("   ", *other)))
        return advice_band(in_a_line, sentences_that_fit([first, *more], NARROW - 2, 3))
    knock = next((option for option in priced if option.move.verb is Verb.KNOCK and option.cost), None)
    price = ("  ", _("knock"), " ", Strong(signed(-knock.cost))) if knock else ()
    has_room = len(wrap(first, MIN_WIDTH - 2)) < 3 and not knock
    return advice_band((*best, *price), *others[:has_room], first)


def discard_of(advice: Advice, card: Card | None) -> Move | None:
    """None unless discarding it is legal."""
    return next(
        (each.move for each in advice.options if card and each.move == Move(Verb.DISCARD, card)), None
    )


def _best_line(advice: Advice) -> Phrase:
    return say(_("Best: {move}."), move=move_name(advice.best))


def cost_captions(advice: Advice) -> dict[Card, tuple[str, ...]]:
    """Under each card, what discarding it would cost. A caption of several forms is drawn stressed."""
    captions: dict[Card, tuple[str, ...]] = {
        option.move.card: (to_digits(-option.cost, 2),)
        for option in reversed(advice.options)
        if option.move.card
    }
    if advice.best.card:
        captions[advice.best.card] = (_("knock") if advice.best.verb is Verb.KNOCK else _("best"), "*")
    return captions


def judged_hand(advice: Advice, played: Option) -> Hand:
    """With the best discard lifted, the one that was played tinted, and the cost of each."""
    captions, faces = cost_captions(advice), {}
    if (card := played.move.card) and card != advice.best.card:
        captions[card], faces[card] = (signed(-played.cost), signed(-played.cost, 0)), Colour.LAID_FACE
    return replace(_grouped(advice.view), chosen=advice.best.card, lifts=True, captions=captions, faces=faces)


def answer_scene(
    advice: Advice, played: Option, opponent: str, lead: Phrase, size: Size, natural: Move | None = None
) -> Scene:
    """A position from its player's side, with the cost of every choice, and why.

    The reason is about the move played if that lost something, and then about the natural one.
    """
    view, hand = advice.view, judged_hand(advice, played)
    rivals = [*[played.move] * (played.cost >= EQUAL), *[natural] * (bool(natural) or played.cost < EQUAL)]
    reasons = [sentences(advice, opponent, rival) for rival in dict.fromkeys(rivals)]
    why = sentences_that_fit([*(each[0] for each in reasons), *reasons[-1][1:]], min(size.width, 96) - 2, 2)
    piles = Piles(
        _with_cost(stock_pile(view), advice, Verb.DRAW), _with_cost(discard_pile(view), advice, Verb.TAKE)
    )
    best = () if played.move == advice.best else _best_line(advice)
    first = [(*lead, *(best and ("   ", *best)))]
    if size.width < NARROW:
        # The hand or the piles show the best move too, so its line gives way to a long reason.
        first = [lead, best] if len(wrap(why, size.width - 2)) < 3 else [lead]
    return _position(view, advice.holds, piles, advice_band(*filter(None, first), why), hand, size)


def question_scene(view: View, chosen: Card | None, words: Sequence[Phrase], size: Size) -> Scene:
    """A position without its answer. It shows the discards, which the player did not see being made."""
    hand = _grouped(view)
    row = tuple(card for group in hand.groups for card in group.cards)
    captions = key_captions(row, view.new_card) if view.new_card else {}
    hand = replace(hand, chosen=chosen, playable=row, lifts=True, captions=captions)
    piles = Piles(stock_pile(view, target=Action("draw")), discard_pile(view, target=Action("take")))
    return _position(view, {}, piles, advice_band(*words), hand, size)


def _position(
    view: View, holds: Mapping[Card, float], piles: Piles, band: Words, hand: Hand, size: Size
) -> Scene:
    hand = replace(hand, has_brackets=size.height >= _ROWS_FOR_BRACKETS)
    if view.phase is Phase.DEFEND and view.knock:
        return (open_hand(view.knock), Space(3), band, Space(), hand, Space())
    grid = CardGrid(known_in(view), holds, may_add_rows=size.height >= _ROWS_FOR_A_LEGEND)
    return (Space(), grid, Space(3), piles, Space(2), band, Space(), hand, Space())


def _grouped(view: View) -> Hand:
    return open_hand(best_melds(view.hand))


def _with_cost(pile: Pile, advice: Advice, verb: Verb) -> Pile:
    option = next((option for option in advice.options if option.move == Move(verb)), None)
    if option is None:
        return pile
    cost = Strong(_("best") if option.move == advice.best else signed(-option.cost))
    return replace(pile, note=(cost,), long_note=())
