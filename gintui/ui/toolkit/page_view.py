"""Shows a page whose body scrolls: as a sheet of paper, or as a side panel."""

from msgspec import Struct
from textual.geometry import Region

from gintui.ui.drawing.blocks import draw_band
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.padded_pages import padded
from gintui.ui.drawing.pages import (
    BLANK,
    PANEL,
    PAPER,
    SELECTED,
    Line,
    Page,
    Surface,
    draw_line,
    panel_margin,
)
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import THUMB_COLUMNS, THUMB_ROWS
from gintui.ui.input.controls import Action

MARGIN_FROM_ROWS = 24
"""A panel this tall has an empty row above and below its lines."""


class PageView:
    """Keeps the scroll position between frames."""

    def __init__(self) -> None:
        self.first_line = 0
        self.body_rows = 1
        self.is_for_thumbs = False
        """Whether a line on paper that can be tapped takes three rows."""

    def as_paper(self, page: Page, area: Region, width: int, has_edges: bool = False) -> Placed:
        """Centred, and as tall as its lines. A tall area always has edges."""
        page = padded(page) if self.is_for_thumbs else page
        lines = area.height if page.fills else len(page.head) + len(page.body) + len(page.foot)
        edge, padding = int(has_edges or area.height >= 20), int(area.height >= min(lines + 4, 30))
        height = min(lines, area.height - 2 * edge - 2 * padding)
        inside = Region((area.width - width) // 2, (area.height - height) // 2, width, height)
        sheet = inside.grow((padding + edge, 2, padding + edge, 2)), "▄▀" * edge
        return area, _PagePane(
            *self._visible(page, inside, "page"), inside, PAPER, Colour.FELT, sheet, self.is_for_thumbs
        )

    def as_panel(self, page: Page, area: Region) -> Placed:
        top, side = int(area.height >= MARGIN_FROM_ROWS), panel_margin(area.width)
        inside = Region(side, top, area.width - 2 * side, area.height - 2 * top)
        return area, _PagePane(*self._visible(page, inside, "step"), inside, PANEL, Colour.PANEL)

    def _visible(
        self, page: Page, area: Region, scroll_action: str
    ) -> tuple[list[Line], list[int], list[tuple[int, str, object]]]:
        room, top = area.height - len(page.head) - len(page.foot), len(page.head)
        rows = self.body_rows = max(room if page.fills else min(room, len(page.body)), 1)
        first, most = self.first_line, max(len(page.body) - rows, 0)
        if page.chosen:
            context = min(2, (rows - len(page.chosen)) // 2)
            first = min(max(first, page.chosen.stop + context - rows), page.chosen.start - context)
        first = self.first_line = most if page.from_end else min(max(first, 0), most)
        body = page.body[first : first + rows]
        highlighted = [top + index - first for index in page.chosen if 0 <= index - first < rows]
        arrows = [
            (top + row, arrow, page.body[0].target if page.from_end else Action(scroll_action, step))
            for row, arrow, step, has_more in ((0, "▲", -1, first > 0), (rows - 1, "▼", 1, first < most))
            if has_more
        ]
        return [*page.head, *body, *[BLANK] * (rows - len(body)), *page.foot], highlighted, arrows


class _PagePane(Struct, frozen=True):
    lines: list[Line]
    highlighted: list[int]
    arrows: list[tuple[int, str, object]]
    """The row, character and click target of each sign that there is more."""
    area: Region
    surface: Surface
    ground: Colour
    sheet: tuple[Region, str] | None = None
    """The paper under the lines, and its edges."""
    is_for_thumbs: bool = False

    def draw(self, canvas: Canvas) -> None:
        area, style = self.area, self.surface.text_style
        if self.sheet:
            draw_band(canvas, self.sheet[0], Colour.PAPER, self.sheet[1])
        for row, line in enumerate(self.lines):
            surface = SELECTED if row in self.highlighted else self.surface
            draw_line(canvas, Region(area.x, area.y + row, area.width, 1), line, surface)
        x = min(area.right + 1, canvas.width - 1)
        for row, arrow, target in self.arrows:
            canvas.put(x, area.y + row, arrow, CellStyle(style.strong, style.ground))
            if not self.is_for_thumbs:
                canvas.mark(Region(x, area.y + row, 1, 1), target)
            elif not any(line.reach for line in self.lines):
                # Among rows that can be tapped it would be in the way, and choosing a row scrolls.
                top = area.y + row - (THUMB_ROWS - 1) * (arrow == "▼")
                canvas.mark(Region(x + 1 - THUMB_COLUMNS, top, THUMB_COLUMNS, THUMB_ROWS), target)
