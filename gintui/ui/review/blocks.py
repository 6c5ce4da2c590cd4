"""The blocks of a review: the match's figures, a tab for each deal, and the chosen deal's sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase
from gintui.ui.drawing import numerals
from gintui.ui.drawing.blocks import NARROW, draw_band
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.pages import PANEL, PAPER, SELECTED, Line, draw_line
from gintui.ui.drawing.sizes import CardSize
from gintui.ui.drawing.text import TextStyle, width_of, wrap, write
from gintui.ui.review.chart import AXIS, Bar, draw_chart

_WIDEST, _TALL, _GUTTER = 124, 12, 3
_FRONT_TAB = CellStyle(Colour.BLACK_INK, Colour.PAPER, bold=True)
_PANEL_DIM, _PAPER_DIM = TextStyle(PANEL.dim, Colour.PANEL), TextStyle(PAPER.dim, Colour.PAPER)


def _text_width(screen_width: int) -> int:
    return min(screen_width - (2 if screen_width < NARROW else 4), _WIDEST)


def list_width(screen_width: int) -> int:
    """The columns that a sheet has for its list."""
    width = _text_width(screen_width)
    return width - 1 if screen_width < NARROW else max(width * 2 // 5, 37)


def most_bars(screen_width: int) -> int:
    """At one column each, and one between."""
    beside = 0 if screen_width < NARROW else list_width(screen_width) + _GUTTER
    return (_text_width(screen_width) - beside - AXIS - 2) // 2


class Tile(NamedTuple):
    """Three rows of text, after a large number if there is one."""

    rows: tuple[Phrase, Phrase, Phrase]
    number: str = ""


class Tiles(Struct, frozen=True):
    tiles: Sequence[Tile]
    rows: int
    over_the_last: str
    target: object = None

    def height(self, size: CardSize, width: int) -> int:
        return self.rows

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        canvas.fill(Region(0, y, canvas.width, self.rows), Colour.PANEL)
        area = _centred(canvas, y + 1, numerals.ROWS)
        canvas.mark(area, self.target)
        write(canvas, area.x, y, area.width, (self.over_the_last,), _PANEL_DIM, "right")
        indents = [numerals.width_of(tile.number, canvas) + 2 if tile.number else 0 for tile in self.tiles]
        widths = [
            indent + max(map(width_of, tile.rows)) for indent, tile in zip(indents, self.tiles, strict=True)
        ]
        x, gap = area.x, max((area.width - sum(widths)) // (len(widths) - 1), 1)
        for tile, indent, width in zip(self.tiles, indents, widths, strict=True):
            numerals.draw_large(canvas, x, area.y, tile.number, CellStyle(Colour.ACCENT, Colour.PANEL))
            for row, phrase in enumerate(tile.rows, area.y):
                write(canvas, x + indent, row, max(canvas.width - x - indent, 0), phrase, _PANEL_DIM)
            x = area.right - widths[-1] if tile is self.tiles[-2] and gap > 1 else x + width + gap


class Figures(Struct, frozen=True):
    """The table that replaces the tiles on a small screen."""

    lines: Sequence[Line]

    @property
    def rows(self) -> int:
        return len(self.lines)

    def height(self, size: CardSize, width: int) -> int:
        return self.rows

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        canvas.fill(Region(0, y, canvas.width, self.rows), Colour.PANEL)
        for row, line in enumerate(self.lines, y):
            draw_line(canvas, _centred(canvas, row, 1), line, PANEL)


class Tab(NamedTuple):
    forms: tuple[str, ...]
    """The longest form first."""
    target: object


class Tabs(Struct, frozen=True):
    title: str
    tabs: Sequence[Tab]
    chosen: int

    def height(self, size: CardSize, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        canvas.fill(Region(0, y, canvas.width, 1), Colour.BAR)
        area = _centred(canvas, y, 1)
        x = canvas.put(area.x, y, f"{self.title} ", CellStyle(Colour.BAR_DIM, Colour.BAR))
        widths = [
            max(map(text_width, forms)) + 2 for forms in zip(*(tab.forms for tab in self.tabs), strict=True)
        ]
        fitting = (at for at, width in enumerate(widths) if width * len(self.tabs) <= area.right - x)
        form = next(fitting, len(widths) - 1)
        count = len(self.tabs)
        if count * widths[form] > area.right - x:
            x, count = x + 1, (area.right - x - 2) // widths[form]
        first = min(max(self.chosen - count // 2, 0), len(self.tabs) - count)
        for arrow, place, index in (("◂", x - 1, first - 1), ("▸", x + count * widths[form], first + count)):
            if 0 <= index < len(self.tabs):
                canvas.put(place, y, arrow, CellStyle(Colour.ACCENT, Colour.BAR))
                canvas.mark(Region(place, y, 1, 1), self.tabs[index].target)
        for index, tab in enumerate(self.tabs[first : first + count], first):
            canvas.mark(Region(x, y, widths[form], 1), tab.target)
            style = _FRONT_TAB if index == self.chosen else CellStyle(Colour.TEXT, Colour.BAR)
            x = canvas.put(x, y, tab.forms[form].center(widths[form]), style)


class DealPaper(Struct, frozen=True):
    """A sentence, a chart and a list: side by side or, on a narrow screen, one under the other."""

    rows: int
    summaries: tuple[Phrase, ...]
    """The longest form first."""
    chart_title: str = ""
    bars: Sequence[Bar] = ()
    list_title: Line = Line()
    lines: Sequence[Line] = ()
    chosen: int | None = None

    def height(self, size: CardSize, width: int) -> int:
        return self.rows

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        band = Region(0, y, canvas.width, self.rows)
        draw_band(canvas, band, Colour.PAPER, edges="" if canvas.width < NARROW else "▀")
        arrange = self._stacked if canvas.width < NARROW else self._side_by_side
        summary, chart, listed = arrange(canvas, _centred(canvas, y, self.rows))
        fitting = (each for each in self.summaries if len(wrap(each, summary.width)) <= summary.height)
        for row, line in enumerate(wrap(next(fitting, self.summaries[-1]), summary.width), summary.y):
            write(canvas, summary.x, row, summary.width, line, PAPER.text_style)
        if self.bars:
            draw_chart(canvas, chart, self.bars)
            self._draw_list(canvas, listed)

    def _stacked(self, canvas: Canvas, area: Region) -> tuple[Region, Region, Region]:
        summary, rest = area.shrink((1 if self.rows > _TALL else 0, 0, 0, 0)).split_horizontal(2)
        chart, listed = rest.split_horizontal(max(rest.height * 3 // 5, 3))
        return summary, chart, listed.shrink((0, 1, 0, 0))

    def _side_by_side(self, canvas: Canvas, area: Region) -> tuple[Region, Region, Region]:
        """It also writes the titles, for which only this arrangement has room."""
        gap = 1 if self.rows > _TALL else 0
        summary, rest = area.shrink((1 if self.rows > 8 else 0, 0, 1, 0)).split_horizontal(1)
        chart, listed = rest.shrink((gap, 0, 0, 0)).split_vertical(-list_width(canvas.width))
        write(canvas, chart.x, chart.y, chart.width, (self.chart_title,), _PAPER_DIM)
        draw_line(canvas, listed.split_horizontal(1)[0], self.list_title, PAPER)
        return summary, chart.shrink((1 + gap, _GUTTER, 0, 0)), listed.shrink((1, 0, 0, 0))

    def _draw_list(self, canvas: Canvas, area: Region) -> None:
        """A pageful at a time, so that lines seldom move from under the mouse."""
        first = max(min((self.chosen or 0) // area.height * area.height, len(self.lines) - area.height), 0)
        for index, line in enumerate(self.lines[first : first + area.height], first):
            row = Region(area.x, area.y + index - first, area.width, 1)
            draw_line(canvas, row, line, SELECTED if index == self.chosen else PAPER)
        for arrow, row_y, index in (("▲", area.y, first - 1), ("▼", area.bottom - 1, first + area.height)):
            if 0 <= index < len(self.lines):
                canvas.put(area.right + 1, row_y, arrow, CellStyle(Colour.PAPER_ACCENT, Colour.PAPER))
                canvas.mark(Region(area.right + 1, row_y, 1, 1), self.lines[index].target)


def _centred(canvas: Canvas, y: int, height: int) -> Region:
    width = _text_width(canvas.width)
    return Region((canvas.width - width) // 2, y, width, height)
