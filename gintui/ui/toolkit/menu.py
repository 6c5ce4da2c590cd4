"""The blocks of menus and dialogs."""

from typing import Generic, TypeVar

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase, Strong, plain
from gintui.ui.drawing.blocks import draw_border_edge, draw_border_sides
from gintui.ui.drawing.buttons import draw_button
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.fields import VisibleText, draw_typing
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import THUMB_COLUMNS, THUMB_ROWS, CardSize
from gintui.ui.drawing.text import TextStyle, width_of, write

Value = TypeVar("Value", covariant=True)
_WIDEST_BUTTON, _CHOOSER_WIDTH = 52, 15


class Entry(Struct, Generic[Value], frozen=True):
    label: str
    value: Value
    detail: Phrase = ()
    is_chooser: bool = False


class Previous(Struct, frozen=True):
    """The target of a click on a chooser's left arrow."""

    entry: Entry[object]


def chooser(label: str, value: str) -> Entry[None]:
    """An entry whose value changes sideways."""
    return Entry(label, None, (f"◂ {value} ▸",), is_chooser=True)


class Field(Struct, frozen=True):
    visible: VisibleText

    @classmethod
    def room(cls, screen_width: int) -> int:
        """The columns for the text."""
        return cls.width(screen_width) - 2

    @staticmethod
    def width(screen_width: int) -> int:
        return min(screen_width - 2, 60)

    def height(self, size: CardSize, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        width = self.width(canvas.width)
        x = (canvas.width - width) // 2
        canvas.fill(Region(x, y, width, 1), Colour.FACE)
        draw_typing(
            canvas, Region(x + 1, y, width - 1, 1), self.visible, CellStyle(Colour.BLACK_INK, Colour.FACE)
        )


class Menu(Struct, frozen=True):
    entries: tuple[Entry[object], ...]
    chosen: int

    def height(self, size: CardSize, width: int) -> int:
        if size.entry_rows > 1:
            return len(self.entries) * size.entry_rows
        return len(self.entries) * self._step(size) - self._step(size) + 1

    def width(self, screen_width: int) -> int:
        label_width = max(text_width(entry.label) for entry in self.entries)
        detail_width = max(width_of(entry.detail) for entry in self.entries)
        return min(max(label_width + detail_width + 8, 38 if detail_width else 30), screen_width - 2)

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        if size.entry_rows > 1:
            self._draw_buttons(canvas, y, size.entry_rows)
            return
        width = self.width(canvas.width)
        x = (canvas.width - width) // 2
        for index, entry in enumerate(self.entries):
            row, chosen = y + index * self._step(size), index == self.chosen
            selected = TextStyle(Colour.BLACK_INK, Colour.HIGHLIGHT, Colour.BLACK_INK)
            text_style, detail_style = (
                (selected, selected) if chosen else (TextStyle(), TextStyle(Colour.DIM))
            )
            canvas.fill(Region(x, row, width, 1), text_style.ground)
            write(
                canvas,
                x + 1,
                row,
                width - 1,
                ("▸ " if chosen else "  ", entry.label),
                text_style._replace(bold=chosen),
            )
            start = x + text_width(entry.label) + 5
            write(canvas, start, row, x + width - start - 2, entry.detail, detail_style, "right")
            canvas.mark(Region(x, row, width, 1), entry)
            if entry.is_chooser:
                canvas.mark(Region(x + width - 3 - width_of(entry.detail), row, 3, 1), Previous(entry))

    def _draw_buttons(self, canvas: Canvas, y: int, rows: int) -> None:
        width = min(canvas.width - 2 * (canvas.width > 44), _WIDEST_BUTTON)
        for index, entry in enumerate(self.entries):
            area = Region((canvas.width - width) // 2, y + index * rows, width, rows)
            _draw_entry_button(canvas, area, entry, index == self.chosen)

    def _step(self, size: CardSize) -> int:
        return 2 if size.height > 5 else 1


def _draw_entry_button(canvas: Canvas, area: Region, entry: Entry[object], is_chosen: bool) -> None:
    face, row = Colour.HIGHLIGHT if is_chosen else Colour.PANEL, area.y + (area.height - 1) // 2
    if area.height == THUMB_ROWS:
        ground = draw_button(canvas, area, face)
    else:
        # Two rows cannot centre a line in a face, so only the chosen entry has one.
        ground = face if is_chosen else canvas.ground
        canvas.fill(Region(area.x, row, area.width, 1), ground)
    label, detail = TextStyle(ground=ground, bold=is_chosen), TextStyle(Colour.BAR_DIM, ground)
    if ground is Colour.HIGHLIGHT:
        label = TextStyle(Colour.BLACK_INK, ground, Colour.BLACK_INK, bold=True)
        detail = label._replace(bold=False)
    write(canvas, area.x + 2, row, area.width - 3, ("▸ " if is_chosen else "  ", entry.label), label)
    canvas.mark(area, entry)
    start, end = area.x + text_width(entry.label) + 5, area.right - 3
    if not entry.is_chooser:
        write(canvas, start, row, end - start, entry.detail, detail, "right")
        return
    # The arrows stay where they are as the value changes, so that a thumb can tap one again.
    value = (plain(entry.detail)[2:-2],)
    start = max(end - max(width_of(value), _CHOOSER_WIDTH) - 4, start)
    write(canvas, start + 2, row, end - start - 4, value, detail, "centre")
    for x, arrow in ((start, "◂"), (end - 1, "▸")):
        write(canvas, x, row, 1, (Strong(arrow),), label)
    canvas.mark(Region(start - THUMB_COLUMNS // 2, area.y, THUMB_COLUMNS + 2, area.height), Previous(entry))


class Framed(Struct, frozen=True):
    """A menu or a field in a box. Among buttons, or without room, only its title is drawn."""

    title: str
    inside: Menu | Field

    def height(self, size: CardSize, width: int) -> int:
        return self.inside.height(size, width) + (4 if _has_box(size) else self._top(size))

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        title = (Strong(self.title),)
        if not _has_box(size):
            write(canvas, 1, y, canvas.width - 2, title, TextStyle(), "centre")
        else:
            width = max(self.inside.width(canvas.width), width_of(title)) + 8
            bottom = y + self.height(size, canvas.width) - 1
            draw_border_edge(canvas, y, width, "╭╮", title)
            draw_border_sides(canvas, range(y + 1, bottom), width)
            draw_border_edge(canvas, bottom, width, "╰╯")
        self.inside.draw(canvas, y + self._top(size), size)

    @staticmethod
    def _top(size: CardSize) -> int:
        return 1 if size.is_chip else 2


def _has_box(size: CardSize) -> bool:
    return not size.is_chip and size.entry_rows == 1
