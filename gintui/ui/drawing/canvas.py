"""A grid of styled cells to draw on, which also records what can be clicked."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from textual.geometry import Offset, Region

from gintui.ui.drawing.cells import CONTINUATION, cells_of, end_of, start_of
from gintui.ui.drawing.look import CellStyle, Colour, Look

_RUN = re.compile(r"(.(.)(?:.\2)*)")
# Changed bytes, with gaps of up to about four cells: those are cheaper to send again than to skip.
_CHANGED, _CELL_BYTES = re.compile(rb"[^\0](?:\0{0,41}[^\0])*"), 8
_STYLES: list[CellStyle] = []


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour, look: Look) -> None:
        self.width, self.height, self.ground, self.look = width, height, ground, look
        self.caret: Offset | None = None
        """Where the terminal's cursor is to be shown."""
        self.rows = [_painted(" ", CellStyle(Colour.TEXT, ground)) * width] * height
        """Two code points for each cell: its text, as `cells_of` gives it, and the code of its style.

        Strings are copied and compared several times faster than lists of cells.
        """
        self.targets: list[tuple[Region, object]] = []

    def put(self, x: int, y: int, text: str, style: CellStyle) -> int:
        """Write text, clipped to the canvas, and return the column after it."""
        painted = _painted(text, style)
        end = x + len(painted) // 2
        if 0 <= y < self.height:
            row = self.rows[y]
            if x >= 0 and end <= self.width and CONTINUATION not in row:
                self.rows[y] = row[: 2 * x] + painted + row[2 * end :]
            else:
                self.rows[y] = _spliced(row, x, painted)
        return end

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """It is clipped by the cell, so no wide character should straddle the edge."""
        start, end, rows = 2 * max(x, 0), 2 * min(x + picture.width, self.width), self.rows
        visible = slice(start - 2 * x, end - 2 * x)
        if x == 0 and picture.width == self.width and 0 <= y <= self.height - picture.height:
            rows[y : y + picture.height] = picture.rows
        elif start < end:
            for row in range(max(y, 0), min(y + picture.height, self.height)):
                rows[row] = f"{rows[row][:start]}{picture.rows[row - y][visible]}{rows[row][end:]}"
        if picture.caret is not None:
            self.caret = picture.caret + Offset(x, y)

    def fill(self, region: Region, ground: Colour) -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width, CellStyle(Colour.TEXT, ground))

    def mark(self, region: Region, target: object) -> None:
        """Make a region clickable. Later marks lie on top; None marks nothing."""
        if target is not None:
            self.targets.append((region, target))

    def target_at(self, x: int, y: int) -> object:
        return next((target for region, target in reversed(self.targets) if region.contains(x, y)), None)

    def span(self, y: int, start: int, end: int) -> str:
        """Part of a row, for `runs_of`."""
        return self.rows[y][2 * start : 2 * end]

    def changes_since(self, old: "Canvas | None") -> Iterator[tuple[int, int, int]]:
        """The row, start and end of each span that differs: every row, if the size or look has changed."""
        if old is None or (old.width, old.height) != (self.width, self.height) or old.look is not self.look:
            yield from ((y, 0, self.width) for y in range(self.height))
            return
        for y, (row, before) in enumerate(zip(self.rows, old.rows, strict=True)):
            if row != before:
                for start, end in _changed_spans(before, row):
                    yield y, start, end


@lru_cache(maxsize=256)
def _changed_spans(before: str, row: str) -> list[tuple[int, int]]:
    data, old_data, cells = row.encode("utf-32-le"), before.encode("utf-32-le"), row[::2]
    # Only an uncertain cell has a third byte. There is no telling which columns a terminal gave it.
    if data[2::8].strip(b"\0") or old_data[2::8].strip(b"\0"):
        return [(0, len(cells))]
    difference = (int.from_bytes(data) ^ int.from_bytes(old_data)).to_bytes(len(data))
    return [
        (start_of(cells, found.start() // _CELL_BYTES), end_of(cells, (found.end() - 1) // _CELL_BYTES + 1))
        for found in _CHANGED.finditer(difference)
    ]


def runs_of(span: str) -> list[tuple[str, CellStyle]]:
    """Its cells, split wherever the style changes."""
    return [(run[::2], _STYLES[ord(code) - 128]) for run, code in _RUN.findall(span)]


@lru_cache(maxsize=2048)
def _painted(text: str, style: CellStyle) -> str:
    code = _code_of(style)
    return "".join([cell + code for cell in cells_of(text)])


@cache
def _code_of(style: CellStyle) -> str:
    _STYLES.append(style)
    return chr(127 + len(_STYLES))


def _spliced(row: str, x: int, painted: str) -> str:
    """What is left of a wide character that is cut, under the text or at an edge, becomes blank."""
    old, new = row[::2], painted[::2]
    start, end = max(x, 0), min(x + len(new), len(old))
    if start >= end:
        return row
    first = min(end_of(new, start - x), end - x)
    past = max(start_of(new, end - x), first)
    cells = (old[: start_of(old, start)].ljust(x + first) + new[first:past]).ljust(end_of(old, end))
    styles = row[1 : 2 * start : 2] + painted[1] * (end - start) + row[2 * end + 1 :: 2]
    return "".join(map(str.__add__, cells + old[len(cells) :], styles))
