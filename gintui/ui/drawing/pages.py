"""Lines in columns, and a page of them with a fixed head and foot."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, overload

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.fields import VisibleText, draw_typing
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import THUMB_COLUMNS
from gintui.ui.drawing.text import Align, TextStyle, width_of, wrap, write


class Surface(NamedTuple):
    """The colours of a page or a panel."""

    text_style: TextStyle
    dim: Colour
    rule: Colour


PAPER = Surface(
    TextStyle(Colour.BLACK_INK, Colour.PAPER, Colour.PAPER_ACCENT), Colour.PAPER_DIM, Colour.PAPER_LINE
)
PANEL = Surface(TextStyle(Colour.TEXT, Colour.PANEL), Colour.BAR_DIM, Colour.PANEL_LINE)
SELECTED = Surface(
    TextStyle(Colour.BLACK_INK, Colour.HIGHLIGHT, Colour.PAPER_ACCENT), Colour.BLACK_INK, Colour.PAPER_LINE
)


class Weight(Enum):
    PLAIN = auto()
    DIM = auto()
    BOLD = auto()
    RULE = auto()
    CHART = auto()


class Cell(Struct, frozen=True):
    phrase: Phrase
    width: int = 0
    """0 takes whatever the other cells leave."""
    align: Align = "left"
    weight: Weight = Weight.PLAIN
    target: object = None
    shorter: Phrase = ()
    """What to show instead if the phrase does not fit."""
    typing: VisibleText | None = None
    """Text being typed, drawn over the phrase."""


class Line(Struct, frozen=True):
    cells: Sequence[Cell] = ()
    target: object = None
    ruled: bool = False
    reach: tuple[int, int] | None = None
    """On a phone: the rows of padding above and below that its targets cover too."""
    half_block: str = ""
    """For a row of padding: what it shows of a highlight."""


RULE, BLANK = Line(ruled=True), Line()


class Page(Struct, frozen=True):
    body: Sequence[Line]
    head: Sequence[Line] = ()
    foot: Sequence[Line] = ()
    chosen: range = range(0)
    """The lines of the body to highlight and scroll into view."""
    from_end: bool = False
    fills: bool = False
    """Whether it keeps the full height, so that nothing jumps as the body's length changes."""


class LazyLines(Sequence[Line]):
    """Made on demand, as only a screenful of perhaps thousands is shown."""

    def __init__(self, count: int, line_at: Callable[[int], Line]) -> None:
        self._indexes, self._line_at = range(count), line_at

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | Sequence[Line]:
        if isinstance(index, slice):
            return list(map(self._line_at, self._indexes[index]))
        return self._line_at(self._indexes[index])


def fitting(
    texts: Sequence[str], width: int = 0, align: Align = "left", weight: Weight = Weight.PLAIN
) -> Cell:
    """A cell with the first text or, if that does not fit, the last."""
    return Cell((texts[0],), width, align, weight, shorter=(texts[-1],))


def paragraph(
    phrase: Phrase, width: int, rows: int | None = None, weight: Weight = Weight.PLAIN
) -> list[Line]:
    """A phrase wrapped into lines: exactly `rows` of them, if that is given."""
    lines = [Line([Cell(line, weight=weight)]) for line in wrap(phrase, width, rows)]
    return lines + [BLANK] * ((rows or 0) - len(lines))


def panel_margin(width: int) -> int:
    return 2 if 28 <= width <= 36 else 1


def _within_reach(canvas: Canvas, area: Region, line: Line) -> Region:
    if not line.reach:
        return area
    (above, below), width = line.reach, max(area.width, THUMB_COLUMNS)
    x = min(max(area.x - (width - area.width) // 2, 0), canvas.width - width)
    return Region(x, area.y - above, width, above + 1 + below)


def draw_line(canvas: Canvas, area: Region, line: Line, surface: Surface) -> None:
    text_style = surface.text_style
    canvas.mark(_within_reach(canvas, area, line), line.target)
    if surface is SELECTED and line.half_block:
        if not canvas.look.outlined:
            edge = line.half_block * (area.width + 2)
            canvas.put(area.x - 1, area.y, edge, CellStyle(text_style.ground, Colour.PAPER))
        return
    if surface is SELECTED:
        canvas.fill(area.grow((0, 1, 0, 1)), text_style.ground)
    if line.ruled:
        canvas.put(area.x, area.y, "─" * area.width, CellStyle(surface.rule, text_style.ground))
    colours = {Weight.DIM: surface.dim, Weight.RULE: surface.rule, Weight.CHART: Colour.GAIN}
    x, rest = area.x, area.width - sum(cell.width for cell in line.cells)
    for cell in line.cells:
        width = cell.width or rest
        cell_style = text_style._replace(
            colour=colours.get(cell.weight, text_style.colour), bold=cell.weight is Weight.BOLD
        )
        phrase = cell.shorter if cell.shorter and width_of(cell.phrase) > width else cell.phrase
        write(canvas, x, area.y, width, phrase, cell_style, cell.align)
        canvas.mark(_within_reach(canvas, Region(x, area.y, width, 1), line), cell.target)
        if cell.typing:
            draw_typing(
                canvas,
                Region(x, area.y, width, 1),
                cell.typing,
                CellStyle(text_style.strong, text_style.ground, True),
            )
        x += width
