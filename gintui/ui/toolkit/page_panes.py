"""A page whose body scrolls: on paper, or as a side panel."""

from textual.geometry import Region

from gintui.ui.drawing.blocks import draw_band
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.pages import BLANK, LIT, PANEL, PAPER, Page, Surface, draw_line, panel_margin
from gintui.ui.toolkit.pane import Pane


class PageView(Pane[Page]):
    SURFACE: Surface
    SCROLLS_BY: str
    """The action of a click on an arrow that says there is more."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._first = 0
        self.body_rows = 1

    def scroll_lines(self, count: int) -> None:
        self._first += count
        self.repaint()

    def rewind(self) -> None:
        self._first = 0

    def draw_page(self, canvas: Canvas, area: Region, page: Page) -> None:
        room = area.height - len(page.head) - len(page.foot)
        rows = self.body_rows = max(room if page.fills else min(room, len(page.body)), 1)
        last_first = max(len(page.body) - rows, 0)
        if page.chosen:
            context = min(2, (rows - len(page.chosen)) // 2)
            earliest, latest = page.chosen.stop + context - rows, page.chosen.start - context
            self._first = min(max(self._first, earliest), latest)
        self._first = last_first if page.from_end else min(max(self._first, 0), last_first)
        visible = page.body[self._first : self._first + rows]
        for row, line in enumerate([*page.head, *visible, *[BLANK] * (rows - len(visible)), *page.foot]):
            lit = 0 <= row - len(page.head) < rows and row - len(page.head) + self._first in page.chosen
            draw_line(canvas, Region(area.x, area.y + row, area.width, 1), line, LIT if lit else self.SURFACE)
        edge = min(area.right + 1, canvas.width - 1)
        more = CellStyle(self.SURFACE.tone.strong, self.SURFACE.tone.ground)
        for step, arrow, row, shown in (
            (-1, "▲", 0, self._first > 0),
            (1, "▼", rows - 1, self._first < last_first),
        ):
            if shown:
                canvas.put(edge, area.y + len(page.head) + row, arrow, more)
                target = page.body[0].target if page.from_end else f"{self.SCROLLS_BY}({step})"
                canvas.mark(Region(edge, area.y + len(page.head) + row, 1, 1), target)


class Paper(PageView):
    """A sheet lying on the felt, as tall as its lines."""

    SURFACE = PAPER
    SCROLLS_BY = "page"

    def __init__(self, look: Look, widest: int) -> None:
        super().__init__(look)
        self._widest = widest

    def text_width(self, screen_width: int) -> int:
        return min(screen_width - (10 if screen_width >= 76 else 2), self._widest)

    def draw(self, canvas: Canvas, model: Page) -> None:
        width = self.text_width(canvas.width)
        lines = canvas.height if model.fills else len(model.head) + len(model.body) + len(model.foot)
        margin = 1 if canvas.height >= 20 else 0
        padding = 1 if canvas.height >= lines + 4 or canvas.height >= 30 else 0
        height = min(lines, canvas.height - 2 * margin - 2 * padding)
        area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        draw_band(canvas, area.grow((padding + margin, 2, padding + margin, 2)), Colour.PAPER, "▄▀" * margin)
        self.draw_page(canvas, area, model)


class Panel(PageView):
    """A dark column beside the felt."""

    GROUND = Colour.PANEL
    SURFACE = PANEL
    SCROLLS_BY = "step"

    def draw(self, canvas: Canvas, model: Page) -> None:
        top, side = int(canvas.height >= 24), panel_margin(canvas.width)
        self.draw_page(canvas, Region(side, top, canvas.width - 2 * side, canvas.height - 2 * top), model)
