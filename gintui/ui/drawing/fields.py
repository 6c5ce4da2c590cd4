"""Text being typed, with its caret."""

from msgspec import Struct
from textual.geometry import Offset, Region

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour


class Place(Struct, frozen=True):
    """An index into the text, and the target of a click that puts the caret there."""

    index: int


class Visible(Struct, frozen=True):
    """The part of a typed line that is in sight."""

    graphemes: tuple[tuple[str, Place], ...]
    caret: Place


def draw_typing(canvas: Canvas, area: Region, visible: Visible, ink: CellStyle) -> None:
    # The terminal's cursor may be as pale as the field, so its cell is tinted too.
    tinted = CellStyle(Colour.BLACK_INK, Colour.GILT) if canvas.look.colours else ink
    x = area.x
    for grapheme, place in visible.graphemes:
        if place == visible.caret:
            canvas.caret = Offset(x, area.y)
        canvas.mark(Region(x, area.y, area.right - x, 1), place)
        x = canvas.put(x, area.y, grapheme, tinted if place == visible.caret else ink)
