"""Text being typed, with its caret."""

from msgspec import Struct
from textual.geometry import Offset, Region

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour


class CaretPosition(Struct, frozen=True):
    """An index into the text, and the target of a click that puts the caret there."""

    index: int


class VisibleText(Struct, frozen=True):
    """The part of a text field that is scrolled into view."""

    graphemes: tuple[tuple[str, CaretPosition], ...]
    caret: CaretPosition


def draw_typing(canvas: Canvas, area: Region, visible: VisibleText, style: CellStyle) -> None:
    # The terminal's cursor may be as pale as the field, so its cell is tinted too.
    tinted = CellStyle(Colour.BLACK_INK, Colour.GOLD) if canvas.look.colours else style
    x = area.x
    for grapheme, place in visible.graphemes:
        if place == visible.caret:
            canvas.caret = Offset(x, area.y)
        canvas.mark(Region(x, area.y, area.right - x, 1), place)
        x = canvas.put(x, area.y, grapheme, tinted if place == visible.caret else style)
