"""A grid of characters to draw on, which also remembers what can be clicked."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from rich.cells import split_graphemes
from rich.segment import Segment
from textual.geometry import Region

from gintui.text.phrases import in_ascii, printable
from gintui.ui.look import Colour, Ink, Look

# Changes this close together are cheaper to send as one stretch.
_NEAR = 4


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour, look: Look) -> None:
        self.width, self.height, self.ground, self.look = width, height, ground, look
        # The second cell of a wide character holds "".
        self._characters = [[" "] * width for _ in range(height)]
        self._inks = [[Ink(Colour.TEXT, ground)] * width for _ in range(height)]
        self._targets: list[tuple[Region, object]] = []

    def put(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Write text, clipped to the canvas, and return the column after it."""
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._characters[y]
            row[start:end] = cells[start - x : end - x]
            self._inks[y][start:end] = [ink] * (end - start)
            if cells[end - x : end - x + 1] == [""]:
                row[end - 1] = " "
        return x + len(cells)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """It is clipped by the cell, so no wide character should straddle the edge."""
        start, end = max(x, 0), min(x + picture.width, self.width)
        here, there = slice(start, end), slice(start - x, end - x)
        for row in range(max(y, 0), min(y + picture.height, self.height)) if start < end else ():
            self._characters[row][here] = picture._characters[row - y][there]
            self._inks[row][here] = picture._inks[row - y][there]

    def fill(self, region: Region, ground: Colour) -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width, Ink(Colour.TEXT, ground))

    def mark(self, region: Region, target: object) -> None:
        """Make a region clickable. Later marks lie on top; None marks nothing."""
        if target is not None:
            self._targets.append((region, target))

    def target_at(self, x: int, y: int) -> object:
        return next((target for region, target in reversed(self._targets) if region.contains(x, y)), None)

    def segments(self, stretch: Region) -> list[Segment]:
        """A stretch is part of one row."""
        if not 0 <= stretch.y < self.height:
            return [Segment(" " * stretch.width)]
        columns = slice(*stretch.column_span)
        row, x, segments = self._characters[stretch.y][columns], 0, []
        if self.look.ascii_only:
            row = list(map(_ascii_cell, row))
        for ink, alike in groupby(self._inks[stretch.y][columns]):
            end = x + len(list(alike))
            segments.append(Segment("".join(row[x:end]), self.look.style(ink)))
            x = end
        return segments

    def changes_since(self, old: "Canvas | None") -> Iterator[Region]:
        """The stretches that differ from an earlier canvas: every row, if it had another size or look."""
        if old is None or (old.width, old.height) != (self.width, self.height) or old.look is not self.look:
            yield from (Region(0, y, self.width, 1) for y in range(self.height))
            return
        for y, (characters, inks) in enumerate(zip(self._characters, self._inks, strict=True)):
            old_characters, old_inks = old._characters[y], old._inks[y]
            if characters == old_characters and inks == old_inks:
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
                first, past = start - (characters[start] == ""), end + (characters[end : end + 1] == [""])
                yield Region(first, y, past - first, 1)


def shorten(text: str, width: int) -> str:
    """Text cut to a width in cells, with an ellipsis if anything was lost."""
    cells = _cells(text)
    if len(cells) <= width:
        return text
    end = max(width - 1, 0)
    return "".join(cells[: end if cells[end] else end - 1]).rstrip() + "…"[:width]


@lru_cache(maxsize=512)
def _ascii_cell(cell: str) -> str:
    return in_ascii(cell)[:1] or "?"


@lru_cache(maxsize=2048)
def _cells(text: str) -> list[str]:
    """Everything on screen passes through here, so no control code can reach the terminal."""
    text = printable(text)
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], *[""] * (width - 1)] if width else []
    return cells
