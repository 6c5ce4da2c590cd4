"""A hand of cards in its groups, with a bracket under each."""

from collections.abc import Mapping

from msgspec import Struct
from rich.cells import cell_len
from textual.geometry import Region

from gintui.engine.cards import Card, Cards
from gintui.ui.draw.canvas import Canvas
from gintui.ui.draw.cards import Size, chip_width, draw_back, draw_face
from gintui.ui.look import Colour, Ink

_NARROWEST = 5


class Group(Struct, frozen=True):
    cards: Cards
    labels: tuple[str, ...] = ()
    """The bracket's label, then shorter ones for when it does not fit. With none, there is no bracket."""
    colour: Colour = Colour.GOOD
    target: object = None


class Hand(Struct, frozen=True):
    groups: tuple[Group, ...]
    chosen: Card | None = None
    playable: Cards = ()
    """The cards that a click can choose."""
    lifts: bool = False
    captions: Mapping[Card, tuple[str, ...]] | None = None
    """What stands under each card, longest first. With None, there is no row for it."""
    faces: Mapping[Card, Colour] = {}

    def height(self, size: Size, width: int) -> int:
        size = self._fitted(size, width)
        return self._line_height(size) * len(self._lines(size, width))

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        fitted = self._fitted(size, canvas.width)
        for line in self._lines(fitted, canvas.width):
            cards_width = sum(_width(group.cards, fitted) for group in line)
            roomy = (canvas.width - cards_width - 4) // max(len(line) - 1, 1)
            gap = min(max(roomy, 1 if cards_width + len(line) - 1 <= canvas.width else 0), size.width // 3)
            x = (canvas.width - cards_width - gap * (len(line) - 1) + fitted.is_chip) // 2
            for group in line:
                self._draw_group(canvas, x, y, fitted, group)
                x += _width(group.cards, fitted) + gap
            y += self._line_height(fitted)

    def _line_height(self, size: Size) -> int:
        return self.lifts + size.height + (self.captions is not None) + 1

    def _fitted(self, size: Size, width: int) -> Size:
        """Layoffs can make a row longer than any hand: then the cards narrow, and at last become chips."""
        count = sum(len(group.cards) for group in self.groups)
        if size.is_chip or count * size.width <= width:
            return size
        narrower = (width - len(self.groups) + 1) // count
        # An odd width keeps the pips in the middle.
        narrower -= narrower > 7 and narrower % 2 == 0
        return Size(narrower, size.height) if narrower >= _NARROWEST else Size(3, 1)

    def _lines(self, size: Size, width: int) -> list[list[Group]]:
        lines: list[list[Group]] = [[]]
        for group in filter(lambda group: group.cards, self.groups):
            if sum(_width(other.cards, size) for other in (*lines[-1], group)) - size.is_chip > width:
                lines.append([])
            lines[-1].append(group)
        return lines

    def _draw_group(self, canvas: Canvas, x: int, y: int, size: Size, group: Group) -> None:
        width, height = _width(group.cards, size) - size.is_chip, self._line_height(size)
        canvas.mark(Region(x, y, width, height), group.target)
        if group.labels:
            _draw_bracket(canvas, x, y + height - 1, width, group)
        for card in group.cards:
            slot = Region(x, y, _width((card,), size), height - 1)
            self._draw_card(canvas, slot, size, card)
            x = slot.right

    def _draw_card(self, canvas: Canvas, slot: Region, size: Size, card: Card) -> None:
        chosen = card == self.chosen
        face = Colour.CHOSEN_FACE if chosen else self.faces.get(card, Colour.FACE)
        draw_face(canvas, slot.x, slot.y + (self.lifts and not chosen), size, card, face)
        if self.captions and card in self.captions:
            room = slot.width - size.is_chip
            caption = _longest_that_fits(self.captions[card], slot.width - 1)
            stressed = chosen or len(self.captions[card]) > 1
            ink = Ink(Colour.ACCENT if stressed else Colour.DIM, canvas.ground, bold=chosen)
            canvas.put(slot.x + (room - cell_len(caption)) // 2, slot.bottom - 1, caption, ink)
        if card in self.playable:
            canvas.mark(slot, card)


class HiddenHand(Struct, frozen=True):
    """Backs. At the top of the table they are half hidden by its edge."""

    count: int
    at_edge: bool = False
    spacer: bool = False
    """Leave the row that an open hand's brackets would take."""

    def height(self, size: Size, width: int) -> int:
        return size.height * 2 // 3 if self.at_edge and not size.is_chip else size.height + self.spacer

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        top = y + self.height(size, canvas.width) - size.height - self.spacer
        left = (canvas.width - self.count * size.width + size.is_chip) // 2
        for index in range(self.count):
            draw_back(canvas, left + index * size.width, top, size)


def _width(cards: Cards, size: Size) -> int:
    return sum(chip_width(card) + 1 for card in cards) if size.is_chip else len(cards) * size.width


def _longest_that_fits(texts: tuple[str, ...], width: int) -> str:
    return next((text for text in texts if cell_len(text) <= width), "")


def _draw_bracket(canvas: Canvas, x: int, y: int, width: int, group: Group) -> None:
    label = _longest_that_fits(
        tuple(form for text in group.labels for form in (f" {text} ", text)), width - 2
    )
    if not label:
        canvas.put(x, y, _longest_that_fits(group.labels, width), Ink(group.colour, canvas.ground))
        return
    line = width - 2 - cell_len(label)
    bracket = f"╰{'─' * (line // 2)}{label}{'─' * (line - line // 2)}╯"
    canvas.put(x, y, bracket, Ink(group.colour, canvas.ground))
