"""The whole deck, by suit and rank, with what is known of each card."""

from collections.abc import Mapping
from enum import Enum

from msgspec import Struct
from textual.geometry import Offset, Region

from gintui.engine.cards import DECK, RANKS, SUITS, Card
from gintui.engine.moves import Verb
from gintui.engine.view import View, opponent_takes
from gintui.text.i18n import N_, _
from gintui.text.phrases import SUIT_SYMBOLS, card_name
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import CardSize
from gintui.ui.drawing.text import TextStyle, write

LEGEND_BESIDE_FROM = 76
_GAPS_FROM, _LEGEND_WIDTH = 56, 23
_POSSIBLE, _LIKELY = 0.35, 0.6


class Known(Enum):
    """The mark of a card that has been seen, and its words in the legend."""

    HAND = "", N_("in your hand")
    TAKEN = "+", N_("they took")
    UPCARD = "▲", N_("the upcard")
    THEIRS = "×", N_("they discarded")
    MINE = "·", N_("other discards")


def known_in(view: View) -> dict[Card, Known]:
    known = {view.first_upcard: Known.MINE} if view.first_upcard else {}
    for seat, verb, card in view.events:
        if card and verb is Verb.DISCARD:
            known[card] = Known.MINE if seat == view.seat else Known.THEIRS
    if view.decision and view.upcard and view.decision.allows(Verb.TAKE):
        known[view.upcard] = Known.UPCARD
    theirs = view.opponent_hand or opponent_takes(view)
    return known | dict.fromkeys(theirs, Known.TAKEN) | dict.fromkeys(view.hand, Known.HAND)


class CardGrid(Struct, frozen=True):
    """A click on a card gives that card."""

    known: Mapping[Card, Known]
    chances: Mapping[Card, float] = {}
    """That the opponent holds each of the others."""
    cursor: Card | None = None
    may_add_rows: bool = False
    """For the legend, if there is no room for it at the side."""

    def height(self, size: CardSize, width: int) -> int:
        return self._rows(size) + 3 * (self.may_add_rows and width < LEGEND_BESIDE_FROM)

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        is_large, has_side = _is_large(size), canvas.width >= LEGEND_BESIDE_FROM
        step = 6 if is_large else 4 if canvas.width >= _GAPS_FROM else 3
        label, labels = 1 if step == 3 else 2, CellStyle(Colour.BLACK_INK, Colour.FAINT)
        x = max(canvas.width - label - step * len(RANKS) - has_side * _LEGEND_WIDTH, 0) // 2 + label
        width, rows = max(step - 1, 3), 1 + is_large
        canvas.fill(Region(x - label, y, label + step * (len(RANKS) - 1) + width, 1), labels.ground)
        canvas.fill(Region(x - label, y, 1, self._rows(size)), labels.ground)
        for column, rank in enumerate(RANKS):
            canvas.put(x + column * step, y, _in_a_tile(rank.replace("T", "10"), width), labels)
        for row, suit in enumerate(SUITS):
            canvas.put(x - label, y + 1 + row * rows, SUIT_SYMBOLS[suit], labels)
        for index, card in enumerate(DECK):
            row, column = divmod(index, len(RANKS))
            self._draw_tile(canvas, Region(x + column * step, y + 1 + row * rows, width, 1), card)
        if has_side:
            places = [(x + step * len(RANKS) + 1, y + is_large + row) for row in range(5)]
            self._draw_legend(canvas, places, _LEGEND_WIDTH - 1)
        elif self.may_add_rows:
            half = step * len(RANKS) // 2
            places = [(x + half * (index % 2), y + self._rows(size) + index // 2) for index in range(5)]
            self._draw_legend(canvas, places, half)

    def _rows(self, size: CardSize) -> int:
        return 8 if _is_large(size) else 5

    def _draw_tile(self, canvas: Canvas, area: Region, card: Card) -> None:
        # Where tiles touch, a ten's suit would run into the next.
        known, name = self.known.get(card), card_name(card)[: 2 + (canvas.width >= _GAPS_FROM)]
        if known:
            mark, style = known.value[0], _style_of(known, canvas, card)
            shows_name = known is Known.HAND or (style.ground != canvas.ground and canvas.look.colours)
        else:
            chance = self.chances.get(card, 0) if self.chances else None
            mark, style = _percent(chance, area.width > 3), _style_of_chance(chance or 0, canvas)
            shows_name = chance is None
        if card == self.cursor and canvas.look.colours:
            ground = Colour.GOLD if known else Colour.HIGHLIGHT
            style = CellStyle(Colour.BLACK_INK if known else canvas.look.suit_colour(card), ground, True)
        elif card == self.cursor:
            canvas.caret = Offset(area.x, area.y)
        canvas.put(area.x, area.y, _in_a_tile(name if shows_name else mark, area.width), style)
        canvas.mark(area, card if self.cursor else None)

    def _draw_legend(self, canvas: Canvas, places: list[tuple[int, int]], width: int) -> None:
        present = [each for each in Known if each is not Known.HAND and each in self.known.values()]
        entries = [(each.value[0], _style_of(each, canvas), _(each.value[1])) for each in present]
        if self.chances:
            entries.append(("%", _style_of_chance(_POSSIBLE, canvas), _("they hold it")))
        for (x, y), (mark, style, words) in zip(places, entries, strict=False):
            is_plain = style.ground == canvas.ground or not canvas.look.colours
            canvas.put(x, y, f" {mark if is_plain else ' '} ", style)
            write(canvas, x + 4, y, width - 4, (words,), TextStyle(Colour.DIM))


def _is_large(size: CardSize) -> bool:
    return size.height > 5 and not size.is_stacked


def _style_of(known: Known, canvas: Canvas, card: Card = DECK[0]) -> CellStyle:
    return {
        Known.HAND: CellStyle(canvas.look.suit_colour(card), Colour.FACE, True),
        Known.UPCARD: CellStyle(canvas.look.suit_colour(card), Colour.HIGHLIGHT, True),
        Known.TAKEN: CellStyle(Colour.FACE, Colour.BACK, True),
        Known.THEIRS: CellStyle(Colour.FAINT, canvas.ground),
        Known.MINE: CellStyle(Colour.FAINT, canvas.ground),
    }[known]


def _style_of_chance(chance: float, canvas: Canvas) -> CellStyle:
    if chance < _POSSIBLE:
        return CellStyle(Colour.DIM, canvas.ground)
    return CellStyle(Colour.ACCENT if chance >= _LIKELY else Colour.TEXT, canvas.ground, True)


def _in_a_tile(text: str, width: int) -> str:
    return (" " * (width > 3) + text.rjust(2)).ljust(width)


def _percent(chance: float | None, has_sign: bool) -> str:
    return "" if chance is None else f"{min(100 * chance, 99):.0f}{'%' * has_sign}"
