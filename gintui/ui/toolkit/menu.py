"""The blocks of the screens around the table: a menu, and the game's name."""

from msgspec import Struct
from textual.geometry import Region

from gintui.engine.cards import parse_cards
from gintui.text.phrases import Phrase, Strong
from gintui.ui.cards.faces import Size, draw_face
from gintui.ui.drawing.blocks import draw_inlay
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.fields import Visible, draw_typing
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.text import TextStyle, width_of, write

_WORDMARK = (
    "▄▀▀▀▀ ▀█▀ █▄  █   █▀▀▀▄ █   █ █▄ ▄█ █▄ ▄█ █   █",
    "█  ▀█  █  █ ▀▄█   █▄▄▄▀ █   █ █ ▀ █ █ ▀ █  ▀▄▀ ",
    "▀▄▄▄▀ ▄█▄ █   █   █  ▀▄ ▀▄▄▄▀ █   █ █   █   █  ",
)
_WORDMARK_IN_LINES = (
    "╔══╗ ═╦═ ╔═╗ ║    ╔══╗ ║  ║ ╔═╦═╗ ╔═╦═╗ ║   ║",
    "║ ═╗  ║  ║ ║ ║    ╠═╦╝ ║  ║ ║ ║ ║ ║ ║ ║ ╚═╦═╝",
    "╚══╝ ═╩═ ║ ╚═╝    ║ ╚═ ╚══╝ ║   ║ ║   ║   ║  ",
)
_NEXT = "sideways(1)"
_DISPLAY_CARDS = parse_cards("7S 7H 7C JD QD KD")


class Entry(Struct, frozen=True):
    label: str
    action: str
    detail: Phrase = ()


class Previous(Struct, frozen=True):
    """The target of a click on a chooser's left arrow."""

    entry: Entry


def chooser(label: str, value: str) -> Entry:
    """An entry whose value changes sideways."""
    return Entry(label, _NEXT, (f"◂ {value} ▸",))


class Field(Struct, frozen=True):
    visible: Visible

    @classmethod
    def room(cls, screen_width: int) -> int:
        """The columns for the text."""
        return cls.width(screen_width) - 2

    @staticmethod
    def width(screen_width: int) -> int:
        return min(screen_width - 2, 60)

    def height(self, size: Size, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        width = self.width(canvas.width)
        x = (canvas.width - width) // 2
        canvas.fill(Region(x, y, width, 1), Colour.FACE)
        draw_typing(
            canvas, Region(x + 1, y, width - 1, 1), self.visible, CellStyle(Colour.BLACK_INK, Colour.FACE)
        )


class Menu(Struct, frozen=True):
    entries: tuple[Entry, ...]
    chosen: int

    def height(self, size: Size, width: int) -> int:
        return len(self.entries) * self._step(size) - self._step(size) + 1

    def width(self, screen_width: int) -> int:
        label_width = max(text_width(entry.label) for entry in self.entries)
        detail_width = max(width_of(entry.detail) for entry in self.entries)
        return min(max(label_width + detail_width + 8, 38 if detail_width else 30), screen_width - 2)

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        width = self.width(canvas.width)
        x = (canvas.width - width) // 2
        for index, entry in enumerate(self.entries):
            row, chosen = y + index * self._step(size), index == self.chosen
            lit = TextStyle(Colour.BLACK_INK, Colour.HIGHLIGHT, Colour.BLACK_INK)
            tone, detail_tone = (lit, lit) if chosen else (TextStyle(), TextStyle(Colour.DIM))
            canvas.fill(Region(x, row, width, 1), tone.ground)
            write(
                canvas,
                x + 1,
                row,
                width - 1,
                ("▸ " if chosen else "  ", entry.label),
                tone._replace(bold=chosen),
            )
            start = x + text_width(entry.label) + 5
            write(canvas, start, row, x + width - start - 2, entry.detail, detail_tone, "right")
            canvas.mark(Region(x, row, width, 1), entry)
            if entry.action == _NEXT:
                canvas.mark(Region(x + width - 3 - width_of(entry.detail), row, 3, 1), Previous(entry))

    def _step(self, size: Size) -> int:
        return 2 if size.height > 5 else 1


class Framed(Struct, frozen=True):
    """A menu or a field inside a line on the felt. Without room for the line, the title stands alone."""

    title: str
    inside: Menu | Field

    def height(self, size: Size, width: int) -> int:
        return self.inside.height(size, width) + (1 if size.is_chip else 4)

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        title = (Strong(self.title),)
        if size.is_chip:
            write(canvas, 1, y, canvas.width - 2, title, TextStyle(), "centre")
        else:
            width = max(self.inside.width(canvas.width), width_of(title)) + 8
            draw_inlay(canvas, range(y, y + self.height(size, canvas.width)), width, title)
        self.inside.draw(canvas, y + (1 if size.is_chip else 2), size)


class Emblem(Struct, frozen=True):
    """A set and a run, over the name of the game."""

    name: str

    def height(self, size: Size, width: int) -> int:
        return size.height + 1 + (1 if size.is_chip else len(_WORDMARK))

    def draw(self, canvas: Canvas, y: int, size: Size) -> None:
        x = (canvas.width - len(_DISPLAY_CARDS) * size.width - 2 + size.is_chip) // 2
        for index, card in enumerate(_DISPLAY_CARDS):
            draw_face(canvas, x + index * size.width + 2 * (index >= 3), y, size, card)
        lines: tuple[str, ...] = _WORDMARK_IN_LINES if canvas.look.console_font else _WORDMARK
        if size.is_chip or (canvas.look.ascii_only and not canvas.look.console_font):
            lines = (" ".join(self.name.upper()) if self.name.isascii() else self.name,)
        for row, line in enumerate(lines, y + size.height + 1):
            canvas.put(
                (canvas.width - text_width(line)) // 2, row, line, CellStyle(Colour.ACCENT, Colour.FELT, True)
            )
