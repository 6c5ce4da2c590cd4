"""Draws the grouping, knock and defence screens."""

from itertools import chain

from msgspec import Struct
from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.melds import Arrangement
from gintui.storage.hand_layout import Layout
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import Key, Phrase, Strong, say
from gintui.ui.cards import grouping
from gintui.ui.cards.grouping import LOOSE, Area, Place
from gintui.ui.cards.groups import deadwood_group, key_captions, laid_off_captions, meld_group, with_layoffs
from gintui.ui.cards.hands import Hand
from gintui.ui.cards.piles import Pile, Piles
from gintui.ui.drawing.blocks import Block, Scene, Space, Words
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import THUMB_ROWS, CardSize
from gintui.ui.showdown.caption import Caption
from gintui.ui.showdown.last_draw import LastDraw


class _NewGroup(Struct, frozen=True):
    place: Place | None

    def height(self, size: CardSize, width: int) -> int:
        return THUMB_ROWS if size.is_stacked else 1

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        rows = self.height(size, canvas.width)
        if self.place:
            Words(((_("( + New group )"),),), Colour.DIM).draw(canvas, y + rows // 2, size)
            canvas.mark(Region(0, y, canvas.width, rows), self.place)


def melds_scene(
    above: tuple[Block, ...], prompt: Words, draft: Layout, chosen: Card | None, totals: Phrase, roomy: bool
) -> Scene:
    row, fresh = grouping.in_row(draft), grouping.new_group(draft)
    groups = [meld_group(cards, Place(Area.GROUP, index)) for index, cards in enumerate(draft.groups)]
    hand = Hand(
        (*groups, deadwood_group(draft.loose, LOOSE)), chosen, row, lifts=True, captions=key_captions(row)
    )
    offer = _NewGroup(fresh)
    return (
        Space(2),
        *above,
        Space(2),
        prompt,
        Space(1),
        hand,
        Space(1),
        Words((totals,), Colour.DIM),
        Space(1),
        *([offer] if roomy else ()),
        Space(1),
    )


def own_grouping_guide() -> tuple[Block, ...]:
    how = say(
        _("Choose a card and move it with {left} {right}, or drag it to another group."),
        left=Key("move_left"),
        right=Key("move_right"),
    )
    return (Words(((Strong(_("Your melds")),),)), Words((how,), Colour.DIM, narrow_rows=2))


def knock_discard(card: Card | None) -> tuple[Block, ...]:
    if card is None:
        return (Words(((_("All eleven cards, and no discard"),),), Colour.DIM),)
    return (Piles(None, Pile((_("Your discard"),), (_("goes face down"),), top=card)),)


def knockers_hand(
    name: str, knock: Arrangement, drawn: LastDraw, draft: Layout, chosen: Card | None
) -> tuple[Block, ...]:
    """Its melds are places to move cards to."""
    layoffs = tuple(chain(*draft.laid_off))
    melds = with_layoffs(knock.melds, draft.laid_off)
    groups = [meld_group(meld, Place(Area.LAID_OFF, index)) for index, meld in enumerate(melds)]
    hand = Hand((*groups, deadwood_group(knock.loose)), chosen, layoffs, lifts=True)
    hand = replace(hand, captions=laid_off_captions(layoffs), faces=dict.fromkeys(layoffs, Colour.LAID_FACE))
    return (Caption(game.knock_report(name, knock), drawn.words), drawn.mark(hand))


def big_gin_line(now: int) -> Phrase:
    return say(_("Deadwood {now} · press {key} for Big Gin"), now=Strong(str(now)), key=Key("best"))


def totals_line(now: int, best: int) -> Phrase:
    if now == best:
        return say(_("Deadwood {now}, the least there can be"), now=Strong(str(now)))
    return say(_("Deadwood {now} · press {key} for {best}"), now=Strong(str(now)), key=Key("best"), best=best)
