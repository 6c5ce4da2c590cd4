"""Draws the face of a button that a thumb can hit."""

from textual.geometry import Region

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour


def draw_button(canvas: Canvas, area: Region, face: Colour, edges: str = "▄▀") -> Colour:
    """Returns the ground for its text. Half blocks, which `edges` names, set it apart from its neighbours."""
    x, y, width, height = area
    if canvas.look.outlined:
        is_stressed = face is Colour.HIGHLIGHT
        style = CellStyle(Colour.ACCENT if is_stressed else Colour.TEXT, canvas.ground, is_stressed)
        for row, pieces in enumerate(("╭─╮", *["│ │"] * (height - 2), "╰─╯"), y):
            canvas.put(x, row, _stretched(pieces, width), style)
        return canvas.ground
    for row in area.line_range:
        canvas.put(x, row, _stretched("▐ ▌", width), CellStyle(face, canvas.ground))
    canvas.fill(area.shrink((0, 1, 0, 1)), face)
    for half in edges:
        row, pieces = (y, "▗▄▖") if half == "▄" else (area.bottom - 1, "▝▀▘")
        canvas.put(x, row, _stretched(pieces, width), CellStyle(face, canvas.ground))
    return face


def _stretched(pieces: str, width: int) -> str:
    return pieces[0] + pieces[1] * (width - 2) + pieces[2]
