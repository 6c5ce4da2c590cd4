"""A chart of bars, in the lines of a page."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from gintui.text.game import local_time
from gintui.ui.drawing.pages import Cell, Line, Weight

_AXIS = 6
_WIDEST_BAR = 4


def bar_chart(
    shares: Sequence[float], labels: Sequence[str], times: Sequence[datetime], width: int
) -> list[Line]:
    """`shares` are of its height. It has a row for each label, from the top, and a row of dates."""
    bars, rows, lines = _fitted(shares, width - _AXIS), len(labels), []
    for row, label in zip(reversed(range(rows)), labels, strict=True):
        halves = (min(max(round(share * rows * 2) - 2 * row, 0), 2) for share in bars)
        axis = Cell((f"{label} ┤",), _AXIS, "right", Weight.DIM)
        lines.append(Line([axis, Cell(("".join(" ▄█"[half] for half in halves),), weight=Weight.CHART)]))
    first, last = (local_time(times[index])[:10] for index in (0, -1))
    dates = first + (last.rjust(max(len(bars), 22) - len(first)) if last != first else "")
    return [*lines, Line([Cell((), _AXIS), Cell((dates,), weight=Weight.DIM)])]


def _fitted(values: Sequence[float], width: int) -> list[float]:
    """A value for each column: few are repeated, and many are averaged."""
    if len(values) <= width:
        return [value for value in values for _ in range(min(width // len(values), _WIDEST_BAR))]
    return [fmean(values[len(values) * at // width : len(values) * (at + 1) // width]) for at in range(width)]
