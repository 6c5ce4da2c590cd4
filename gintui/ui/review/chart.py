"""Bars above and below zero, to an eighth of a row."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from gintui.review.messages import signed
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.pages import PAPER
from gintui.ui.drawing.text import TextStyle, write

AXIS = 5

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 10


class Bar(NamedTuple):
    value: float
    label: str = ""
    is_selected: bool = False
    is_result: bool = False
    target: object = None
    lost: float = 0.0
    """How much higher the best move would have left it."""


def draw_chart(canvas: Canvas, area: Region, bars: Sequence[Bar]) -> None:
    """On paper. The last row holds the labels, and the rest are shared by what lies above and below zero."""
    rows = area.height - 1
    high, low = max(0.0, *(bar.value + bar.lost for bar in bars)), max(0.0, *(-bar.value for bar in bars))
    rises = any(bar.value + bar.lost >= 0 for bar in bars)
    above = min(max(round(rows * high / (high + low)), rises), rows - 1) if low else rows
    a_row = max(high / max(above, 1), low / max(rows - above, 1), 1)
    dim, rule = TextStyle(PAPER.dim, Colour.PAPER), CellStyle(PAPER.rule, Colour.PAPER)
    for row in range(rows):
        canvas.put(area.x + AXIS - 1, area.y + row, "│", rule)
    for row, reach in ((0, above), (rows - 1, above - rows)):
        write(canvas, area.x, area.y + row, AXIS - 1, (signed(reach * a_row, 0),), dim, "right")
    step = min((area.width - AXIS - 1) // len(bars), _WIDEST_BAR)
    if 0 < above < rows and not canvas.look.outlined:
        canvas.put(area.x + AXIS, area.y + above - 1, "▁" * (step * len(bars)), rule)
    for index, bar in enumerate(bars):
        # The result comes last, and its label may run on into the margin.
        column = Region(area.x + AXIS + index * step + bar.is_result, area.y, max(step - 1, 1), area.height)
        ground = Colour.HIGHLIGHT if bar.is_selected and canvas.look.colours else Colour.PAPER
        if bar.is_selected:
            canvas.fill(column, ground)
        canvas.mark(column, bar.target)
        _draw_bar(canvas, column, column.y + above, bar, a_row, ground)
        if bar.lost:
            _draw_loss(canvas, column, column.y + above, bar, a_row, ground)
        text_style = dim if bar.is_result else TextStyle(Colour.PAPER_ACCENT, ground, bold=True)
        # Marks of two cells would run together under bars so close.
        label = bar.label if bar.is_result or step > 2 else bar.label[:1]
        room = max(column.width, 4) if bar.is_result else column.width
        write(
            canvas, column.x, column.bottom - 1, room, (label,), text_style, "centre" if step > 3 else "left"
        )


def _draw_bar(canvas: Canvas, column: Region, zero: int, bar: Bar, a_row: float, ground: Colour) -> None:
    rises = bar.value >= 0
    shades = (Colour.RED_INK, Colour.GREEN_INK) if bar.is_result else (Colour.LOSS, Colour.GAIN)
    colour, grain = shades[rises], 4 if canvas.look.outlined else 1
    eighths = grain * max(round(abs(bar.value) / a_row * 8 / grain), 1)
    for level in range(0, eighths, 8):
        part = min(eighths - level, 8)
        row = zero - 1 - level // 8 if rises else zero + level // 8
        block, style = _EIGHTHS[part], CellStyle(colour, ground)
        if not rises and part == 4:
            block = "▀"
        elif not rises and part < 8:
            # Block characters fill a cell from the bottom, so a downward bar has its colours swapped.
            block, style = _EIGHTHS[8 - part], CellStyle(ground, colour)
        canvas.put(column.x, row, block * column.width, style)


def _draw_loss(canvas: Canvas, column: Region, zero: int, bar: Bar, a_row: float, ground: Colour) -> None:
    """Crosses, from the bar's value up to the best move's: in whole rows, and at least one."""
    bottom = min(round(bar.value / a_row), zero - column.y - 1)
    top = min(max(round((bar.value + bar.lost) / a_row), bottom + 1), zero - column.y)
    for level in range(bottom, top):
        canvas.put(
            column.x, zero - 1 - level, "╳" * column.width, CellStyle(Colour.RED_INK, ground, bold=True)
        )
