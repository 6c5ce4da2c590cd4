"""A grid of characters to draw on, which also remembers what can be clicked."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region

from gintui.text.console_font import in_console_font
from gintui.text.phrases import in_ascii
from gintui.ui.drawing.cells import Uncertain, cells_of, end_of, start_of
from gintui.ui.drawing.look import CellStyle, Colour, Look

# Changes this close together are cheaper to send as one stretch.
_NEAR = 4


class Run(Struct, frozen=True):
    """Neighbouring cells of one style."""

    text: str
    style: Style
    x: int
    width: int
    is_uncertain: bool


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour, look: Look) -> None:
        self.width, self.height, self.ground, self.look = width, height, ground, look
        self.caret: Offset | None = None
        """Where the terminal's cursor is to be shown."""
        self._characters = [[" "] * width for _ in range(height)]
        self._inks = [[CellStyle(Colour.TEXT, ground)] * width for _ in range(height)]
        self._targets: list[tuple[Region, object]] = []

    def put(self, x: int, y: int, text: str, ink: CellStyle) -> int:
        """Write text, clipped to the canvas, and return the column after it."""
        cells = cells_of(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._characters[y]
            if row[start] and end - start == len(cells) and (end == self.width or row[end]):
                row[start:end] = cells
            else:
                # What is left of a wide character that is cut, under the text or at an edge, becomes blank.
                first, past = start_of(row, start), end_of(row, end)
                row[first:past] = " " * (past - first)
                first, past = end_of(cells, start - x), start_of(cells, end - x)
                row[x + first : x + max(first, past)] = cells[first:past]
            self._inks[y][start:end] = [ink] * (end - start)
        return x + len(cells)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """It is clipped by the cell, so no wide character should straddle the edge."""
        start, end = max(x, 0), min(x + picture.width, self.width)
        here, there = slice(start, end), slice(start - x, end - x)
        for row in range(max(y, 0), min(y + picture.height, self.height)) if start < end else ():
            self._characters[row][here] = picture._characters[row - y][there]
            self._inks[row][here] = picture._inks[row - y][there]
        if picture.caret is not None:
            self.caret = picture.caret + Offset(x, y)

    def fill(self, region: Region, ground: Colour) -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width, CellStyle(Colour.TEXT, ground))

    def mark(self, region: Region, target: object) -> None:
        """Make a region clickable. Later marks lie on top; None marks nothing."""
        if target is not None:
            self._targets.append((region, target))

    def target_at(self, x: int, y: int) -> object:
        return next((target for region, target in reversed(self._targets) if region.contains(x, y)), None)

    def runs(self, stretch: Region) -> Iterator[Run]:
        """A stretch is part of one row."""
        columns = slice(*stretch.column_span)
        row, inks = self._characters[stretch.y][columns], self._inks[stretch.y][columns]
        if self.look.ascii_only:
            row = [_plain_cell(cell, self.look.console_font) for cell in row]
        x, has_uncertain = 0, _is_uncertain(row)
        for ink, alike in groupby(inks):
            end, style = x + len(list(alike)), self.look.style(ink)
            for start, past, is_uncertain in (
                _by_certainty(row, x, end) if has_uncertain else [(x, end, False)]
            ):
                yield Run("".join(row[start:past]), style, stretch.x + start, past - start, is_uncertain)
            x = end

    def segments(self, stretch: Region) -> list[Segment]:
        """For Rich, with blanks where it measures text as narrower than its cells."""
        if not 0 <= stretch.y < self.height:
            return [Segment(" " * stretch.width)]
        return [
            Segment(run.text + " " * (run.width - cell_len(run.text)), run.style)
            for run in self.runs(stretch)
        ]

    def changes_since(self, old: "Canvas | None") -> Iterator[Region]:
        """The stretches that differ from an earlier canvas: every row, if it had another size or look."""
        if old is None or (old.width, old.height) != (self.width, self.height) or old.look is not self.look:
            yield from (Region(0, y, self.width, 1) for y in range(self.height))
            return
        for y, (characters, inks) in enumerate(zip(self._characters, self._inks, strict=True)):
            old_characters, old_inks = old._characters[y], old._inks[y]
            if characters == old_characters and inks == old_inks:
                continue
            if _is_uncertain(characters) or _is_uncertain(old_characters):
                # There is no telling which columns the terminal has used.
                yield Region(0, y, self.width, 1)
                continue
            stretches: list[list[int]] = []
            for x in range(self.width):
                if characters[x] != old_characters[x] or inks[x] != old_inks[x]:
                    if stretches and x - stretches[-1][1] <= _NEAR:
                        stretches[-1][1] = x + 1
                    else:
                        stretches.append([x, x + 1])
            for start, end in stretches:
                # No wide character is cut in half.
                first, past = start_of(characters, start), end_of(characters, end)
                yield Region(first, y, past - first, 1)


def _is_uncertain(row: list[str]) -> bool:
    return Uncertain in map(type, row)


def _by_certainty(row: list[str], start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    for is_uncertain, alike in groupby(range(start, end), lambda x: type(row[start_of(row, x)]) is Uncertain):
        columns = list(alike)
        yield columns[0], columns[-1] + 1, is_uncertain


@lru_cache(maxsize=512)
def _plain_cell(cell: str, console_font: bool) -> str:
    return (in_console_font if console_font else in_ascii)(cell)[:1] or "?"
