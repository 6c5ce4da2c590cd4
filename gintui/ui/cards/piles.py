"""The stock and the discard pile, side by side, each with its label beside it."""

from msgspec import Struct
from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.view import TableView
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.faces import draw_back, draw_face, draw_gap, draw_thickness
from gintui.ui.drawing.blocks import NARROW, Block, Words, draw_border_edge, draw_border_sides
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import STACKED, CardSize
from gintui.ui.drawing.text import TextStyle, width_of, wrap, write

_NARROWEST_BORDER = 62
_FEW_DRAWS = 6


class Pile(Struct, frozen=True):
    label: Phrase
    note: Phrase = ()
    top: Card | None = None
    face_down: bool = False
    target: object = None
    long_note: tuple[Phrase, ...] = ()
    """Lines that take the note's place beside a card that is tall enough."""


class Piles(Struct, frozen=True):
    left: Pile | None
    right: Pile
    has_border: bool = False

    def height(self, size: CardSize, width: int) -> int:
        return max(size.height, 2)

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        if self.has_border and _shows_border(size, canvas.width):
            draw_border_sides(canvas, range(y, y + self.height(size, canvas.width)), _border_width(size))
        if size.is_slim:
            # There is room for piles that are wider than the hand's cards.
            size = STACKED[-1]
        middle, gap = canvas.width // 2, 1 if size.is_stacked else size.width // 3
        if size.is_stacked:
            # A long label moves both piles to the left.
            middle = min(middle, canvas.width - gap - size.width - width_of(self.right.label) - 3)
        if self.left:
            _draw_pile(canvas, middle - gap - size.width + size.is_chip, y, size, self.left, on_left=True)
        right = middle + gap if self.left else middle - size.width // 2
        _draw_pile(canvas, right, y, size, self.right, on_left=False)


class _Edge(Struct, frozen=True):
    """The top or bottom of the border around the piles, with words on it."""

    corners: str
    words: Phrase

    def height(self, size: CardSize, width: int) -> int:
        return int(_shows_border(size, width) or self.corners == "╭╮" or bool(self.words))

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        if not _shows_border(size, canvas.width):
            Words((self.words,)).draw(canvas, y, size)
        else:
            draw_border_edge(canvas, y, _border_width(size), self.corners, self.words)


def in_a_border(piles: Piles, far: Phrase, near: Phrase = ()) -> tuple[Block, ...]:
    """Three blocks, so that new words do not redraw the piles. A small screen has only the words."""
    return _Edge("╭╮", far), replace(piles, has_border=True), _Edge("╰╯", near)


def _shows_border(size: CardSize, width: int) -> bool:
    return width >= NARROW or size.is_stacked


def _border_width(size: CardSize) -> int:
    return max(7 * size.width, _NARROWEST_BORDER)


def _draw_pile(canvas: Canvas, x: int, y: int, size: CardSize, pile: Pile, on_left: bool) -> None:
    if pile.face_down:
        draw_back(canvas, x, y, size)
        draw_thickness(canvas, x, y, size)
    elif pile.top:
        draw_face(canvas, x, y, size, pile.top)
    else:
        draw_gap(canvas, x, y, size)
    notes = list(pile.long_note) if pile.long_note and not size.is_chip else [pile.note]
    margin, width = 0 if size.is_chip else 1, max(map(width_of, (pile.label, *notes)))
    if size.is_stacked:
        margin, width = 0, min(width, (x if on_left else canvas.width - x - size.width) - 3)
        notes = [line for note in notes for line in wrap(note, width, 2)]
    start = x - 1 - margin - width if on_left else x + size.width + 1 + margin
    lines = ((pile.label, TextStyle(bold=True)), *((note, TextStyle(Colour.DIM)) for note in notes))
    for row, (phrase, text_style) in enumerate(lines, y + max(size.height // 2 - 1, 0)):
        write(canvas, start, row, width, phrase, text_style, "right" if on_left else "left")
    card = Region(x, y, size.width, max(size.height, 2))
    canvas.mark(card.union(Region(start, y, width, 1)), pile.target)


def stock_pile(view: TableView, on_offer: bool = False, target: object = None) -> Pile:
    if view.draws_left <= _FEW_DRAWS:
        left = ngettext("{count} draw left", "{count} draws left", view.draws_left)
        note: Phrase = (Strong(left.format(count=view.draws_left)),)
    else:
        note = say(_("{count} cards"), count=view.stock_count)
    pile = Pile(_label(_("Stock"), on_offer), note, face_down=True, target=target)
    if not (card := view.bottom_card):
        return pile
    brief = say(_("{count}, bottom {card}"), count=view.stock_count, card=card)
    long_note = note, say(_("bottom {card}"), card=card)
    return replace(pile, note=note if view.draws_left <= _FEW_DRAWS else brief, long_note=long_note)


def discard_pile(view: TableView, on_offer: bool = False, target: object = None) -> Pile:
    note = say(_("{count} in the pile"), count=len(view.pile)) if view.pile else ()
    return Pile(_label(_("Upcard"), on_offer), note, top=view.upcard, target=target)


def _label(name: str, on_offer: bool) -> Phrase:
    return (Strong(name) if on_offer else name,)
