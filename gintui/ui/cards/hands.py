"""A hand of cards in its groups, with a bracket under each."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.cards import Card, Cards
from gintui.ui.cards.faces import chip_width, draw_back, draw_face
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import CHIP, SIZES, THUMB_ROWS, CardSize

_MOST_IN_ONE_ROW = 6
_TOO_TALL = 10_000
"""The height of a hand that does not fit at a size, so that the whole scene takes a smaller one."""
_UNLABELLED = ("",)
"""The labels of the shorter part of a group that is broken over two rows."""


class Group(Struct, frozen=True):
    cards: Cards
    labels: tuple[str, ...] = ()
    """The bracket's label, then shorter ones for when it does not fit. With none, there is no bracket."""
    colour: Colour = Colour.GOOD
    target: object = None
    overlapped: bool = False
    """Whether its cards overlap, as a meld's do."""


class _Spacing(NamedTuple):
    size: CardSize
    in_melds: int = 0
    """The columns of a card that the next one hides."""
    elsewhere: int = 0

    def covered_in(self, group: Group) -> int:
        return self.in_melds if group.overlapped else self.elsewhere

    def card_width(self, card: Card) -> int:
        return chip_width(card) + 1 if self.size.is_chip else self.size.width

    def width(self, group: Group) -> int:
        if self.size.is_chip:
            return sum(map(self.card_width, group.cards))
        return self.size.width + (self.size.width - self.covered_in(group)) * (len(group.cards) - 1)


_Row: TypeAlias = tuple[_Spacing, list[Group]]


class Hand(Struct, frozen=True):
    groups: tuple[Group, ...]
    chosen: Card | None = None
    playable: Cards = ()
    """The cards that a click can choose."""
    lifts: bool = False
    captions: Mapping[Card, tuple[str, ...]] | None = None
    """The caption under each card, longest form first. With None, there is no row for it."""
    faces: Mapping[Card, Colour] = {}
    has_brackets: bool = True

    def height(self, size: CardSize, width: int) -> int:
        rows = self._rows(size, width)
        if self._is_crowded(rows):
            return self._compact().height(size, width)
        return sum(self._line_height(spacing.size, line) for spacing, line in rows) if rows else _TOO_TALL

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        if self._is_crowded(rows := self._rows(size, canvas.width)):
            self._compact().draw(canvas, y, size)
            return
        for spacing, line in rows:
            cards_width = sum(map(spacing.width, line))
            spare, gaps = canvas.width - cards_width, max(len(line) - 1, 1)
            gap = min(max((spare - 2) // gaps, spare >= gaps), size.width // 3)
            x = (canvas.width - cards_width - gap * (len(line) - 1) + spacing.size.is_chip) // 2
            height = self._line_height(spacing.size, line)
            for group in line:
                self._draw_group(canvas, Region(x, y, spacing.width(group), height), spacing, group)
                x += spacing.width(group) + gap
            y += height

    def _is_crowded(self, rows: list[_Row]) -> bool:
        """Layoffs can wrap the knocker's chips, which would push the defender's hand off a small screen."""
        return len(rows) > 1 and self.lifts and rows[0][0].size.is_chip

    def _compact(self) -> "Hand":
        return replace(self, lifts=False, has_brackets=False)

    def _line_height(self, size: CardSize, line: list[Group]) -> int:
        """A hand that wraps is short of rows, so a line with no caption gets no row for one."""
        cards = (card for group in line for card in group.cards)
        is_bare = self.captions and not self.lifts and self.captions.keys().isdisjoint(cards)
        return self.lifts + size.height + (self.captions is not None and not is_bare) + self.has_brackets

    def _rows(self, size: CardSize, width: int) -> list[_Row]:
        if size.is_stacked:
            return _in_two_rows(self.groups, size, width)
        spacing = self._spacing(size, width)
        if size.is_slim and spacing.size is CHIP:
            return _in_two_rows(self.groups, size, width)
        return [(spacing, line) for line in self._lines(spacing, width)]

    def _spacing(self, size: CardSize, width: int) -> _Spacing:
        """Layoffs can make a row longer than any hand. Cards then overlap more, and then get smaller."""
        if size.is_chip:
            return _Spacing(CHIP)
        groups = [group for group in self.groups if group.cards]
        is_large = size.width > 5
        for covered in range(size.width // 2):
            spacing = _Spacing(size, covered or is_large, covered)
            if sum(map(spacing.width, groups)) + len(groups) - 1 <= width - 2 * is_large:
                return spacing
        smaller = next(each for each in SIZES if each.width < size.width)
        return self._spacing(smaller, width)

    def _lines(self, spacing: _Spacing, width: int) -> list[list[Group]]:
        lines: list[list[Group]] = [[]]
        for group in [group for group in self.groups if group.cards]:
            # Larger cards are spread so that they fit one line.
            if spacing.size is CHIP and sum(map(spacing.width, (*lines[-1], group))) - 1 > width:
                lines.append([])
            lines[-1].append(group)
        return lines

    def _draw_group(self, canvas: Canvas, area: Region, spacing: _Spacing, group: Group) -> None:
        size, (x, y, width, height) = spacing.size, area
        width -= size.is_chip
        canvas.mark(Region(x, y, width, height), group.target)
        if group.labels and self.has_brackets:
            canvas.put(
                x, y + height - 1, _bracket(group.labels, width), CellStyle(group.colour, canvas.ground)
            )
        # On a phone, a bracket that can be tapped takes in the captions and the cards' lower edge.
        rows_for_group = THUMB_ROWS - 1 if size.is_stacked and group.target else 0
        overlap, captions = spacing.covered_in(group), self.captions or {}
        for card in group.cards:
            covered = 0 if card == group.cards[-1] else overlap
            slot = Region(x, y, spacing.card_width(card) - covered, height - self.has_brackets)
            chosen = card == self.chosen
            face = Colour.CHOSEN_FACE if chosen else self.faces.get(card, Colour.FACE)
            draw_face(canvas, x, y + (self.lifts and not chosen), size, card, face, covered)
            if card in captions:
                # Under small cards that overlap, the last one's caption is as short as the others.
                room = size.width - overlap if size.width == 5 else slot.width
                indent, text, style = _caption(captions[card], room, size, chosen, canvas.ground)
                canvas.put(x + indent, y + slot.height - 1, text, style)
            if card in self.playable:
                canvas.mark(slot.shrink((0, 0, rows_for_group, 0)) if rows_for_group else slot, card)
            x += slot.width


class HiddenHand(Struct, frozen=True):
    """Face-down cards. With `at_edge`, the top of the screen cuts them off."""

    count: int
    at_edge: bool = False
    spacer: bool = False
    """Leave the row that an open hand's brackets would take."""

    def height(self, size: CardSize, width: int) -> int:
        if self.at_edge and size.is_stacked:
            return max(size.height // 3, 2)
        return size.height * 2 // 3 if self.at_edge and not size.is_chip else size.height + self.spacer

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        top = y + self.height(size, canvas.width) - size.height - self.spacer
        step = size.width if size.is_chip else size.width * 2 // 3
        step = min(step, (canvas.width - 2 - size.width) // max(self.count - 1, 1))
        left = (canvas.width - (self.count - 1) * step - size.width + size.is_chip) // 2
        for index in range(self.count):
            draw_back(canvas, left + index * step, top, size)


@lru_cache(maxsize=16)
def _in_two_rows(groups: tuple[Group, ...], size: CardSize, width: int) -> list[_Row]:
    """At the best break that fits. Empty if there is none, as many groups or layoffs need smaller cards."""
    ways = sorted(_ways_to_break([group for group in groups if group.cards]), key=lambda way: way[0])
    for _harm, lines in ways:
        rows = [(spacing, line) for line in lines if (spacing := _least_overlap(line, size, width))]
        if len(rows) == len(lines):
            return rows
    return []


def _least_overlap(line: list[Group], size: CardSize, width: int) -> _Spacing | None:
    """As a last resort the groups touch, since their brackets still tell them apart."""
    for gaps in (len(line) - 1, 0):
        for covered in range(size.width // 2):
            spacing = _Spacing(size, covered, covered)
            if sum(map(spacing.width, line)) + gaps <= width:
                return spacing
    return None


def _ways_to_break(groups: list[Group]) -> Iterator[tuple[tuple[bool, int], list[list[Group]]]]:
    """Each with its harm: whether it breaks a meld, and then how uneven the rows are."""
    excess = -sum(len(group.cards) for group in groups)
    if -excess <= _MOST_IN_ONE_ROW:
        yield (False, -1), [groups]
    for index, group in enumerate(groups):
        for at in range(len(group.cards)):
            parts = [replace(group, cards=cards) for cards in (group.cards[:at], group.cards[at:])]
            if at and group.labels:
                shorter = 2 * at >= len(group.cards)
                parts[shorter] = replace(parts[shorter], labels=_UNLABELLED)
            lines = [[*groups[:index], *parts[: bool(at)]], [parts[1], *groups[index + 1 :]]]
            if lines[0]:
                # Slightly uneven rows are better than a broken bracket.
                yield (bool(at) and group.overlapped, abs(excess) + 3 * bool(at and group.labels)), lines
            excess += 2


def _longest_that_fits(texts: tuple[str, ...], width: int) -> str:
    return next((text for text in texts if text_width(text) <= width), "")


@lru_cache(maxsize=128)
def _caption(
    forms: tuple[str, ...], width: int, size: CardSize, is_chosen: bool, ground: Colour
) -> tuple[int, str, CellStyle]:
    """Its indent in a slot of this width, its text and its style."""
    text, room = _longest_that_fits(forms, width - 1), width - 1 if size.is_chip else size.width
    style = CellStyle(Colour.ACCENT if is_chosen or len(forms) > 1 else Colour.DIM, ground, bold=is_chosen)
    return min((room - text_width(text)) // 2, width - text_width(text)), text, style


@lru_cache(maxsize=32)
def _bracket(labels: tuple[str, ...], width: int) -> str:
    if labels == _UNLABELLED:
        return f"╰{'─' * (width - 2)}╯"
    label = _longest_that_fits(tuple(form for text in labels for form in (f" {text} ", text)), width - 2)
    if not label:
        return _longest_that_fits(labels, width)
    line = width - 2 - text_width(label)
    return f"╰{'─' * (line // 2)}{label}{'─' * (line - line // 2)}╯"
