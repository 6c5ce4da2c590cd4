"""Lines in columns, with a fixed head and foot and a body that scrolls: on paper, or as a side panel."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase
from gintui.ui.draw.canvas import Canvas
from gintui.ui.draw.words import Align, Tone, width_of, wrap, write
from gintui.ui.look import Colour, Ink, Look
from gintui.ui.widgets.painted import Painted

_LIT = Tone(Colour.BLACK_INK, Colour.HIGHLIGHT, Colour.PAPER_ACCENT)


class Weight(Enum):
    PLAIN = auto()
    DIM = auto()
    BOLD = auto()
    RULE = auto()
    CHART = auto()
    CHART_BELOW = auto()


class Cell(Struct, frozen=True):
    phrase: Phrase
    width: int = 0
    """0 takes whatever the other cells leave."""
    align: Align = "left"
    weight: Weight = Weight.PLAIN
    target: object = None
    shorter: Phrase = ()
    """What to show instead if the phrase does not fit."""


class Line(Struct, frozen=True):
    cells: Sequence[Cell] = ()
    target: object = None
    ruled: bool = False


RULE, BLANK = Line(ruled=True), Line()


class Page(Struct, frozen=True):
    body: Sequence[Line]
    head: Sequence[Line] = ()
    foot: Sequence[Line] = ()
    chosen: range = range(0)
    """The lines of the body to highlight and keep in sight."""
    from_end: bool = False
    fills: bool = False
    """Whether it keeps the full height, so that nothing jumps as the body's length changes."""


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


class PageView(Painted[Page]):
    TONE: Tone
    DIM: Colour
    LINE: Colour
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
            self._draw_line(canvas, Region(area.x, area.y + row, area.width, 1), line, lit)
        edge = min(area.right + 1, canvas.width - 1)
        more = Ink(self.TONE.strong, self.TONE.ground)
        for step, arrow, row, shown in (
            (-1, "▲", 0, self._first > 0),
            (1, "▼", rows - 1, self._first < last_first),
        ):
            if shown:
                canvas.put(edge, area.y + len(page.head) + row, arrow, more)
                canvas.mark(Region(edge, area.y + len(page.head) + row, 1, 1), f"{self.SCROLLS_BY}({step})")

    def _draw_line(self, canvas: Canvas, area: Region, line: Line, lit: bool) -> None:
        tone = _LIT if lit else self.TONE
        canvas.mark(area, line.target)
        if lit:
            canvas.fill(area.grow((0, 1, 0, 1)), tone.ground)
        if line.ruled:
            canvas.put(area.x, area.y, "─" * area.width, Ink(self.LINE, tone.ground))
        x, rest = area.x, area.width - sum(cell.width for cell in line.cells)
        for cell in line.cells:
            width = cell.width or rest
            faint = {
                Weight.DIM: tone.colour if lit else self.DIM,
                Weight.RULE: self.LINE,
                Weight.CHART: Colour.GREEN_INK,
                Weight.CHART_BELOW: Colour.RED_INK,
            }
            colour = faint.get(cell.weight, tone.colour)
            cell_tone = tone._replace(colour=colour, bold=cell.weight is Weight.BOLD)
            phrase = cell.shorter if cell.shorter and width_of(cell.phrase) > width else cell.phrase
            write(canvas, x, area.y, width, phrase, cell_tone, cell.align)
            canvas.mark(Region(x, area.y, width, 1), cell.target)
            x += width


class Paper(PageView):
    """A sheet lying on the felt, as tall as its lines."""

    TONE = Tone(Colour.BLACK_INK, Colour.PAPER, Colour.PAPER_ACCENT)
    DIM, LINE = Colour.PAPER_DIM, Colour.PAPER_LINE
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
        sheet = area.grow((padding, 2, padding, 2))
        canvas.fill(sheet, Colour.PAPER)
        if margin and not (canvas.look.ascii_only and canvas.look.colours):
            top, bottom = "▄▀" if canvas.look.colours else "──"
            canvas.put(sheet.x, sheet.y - 1, top * sheet.width, Ink(Colour.PAPER, Colour.FELT))
            canvas.put(sheet.x, sheet.bottom, bottom * sheet.width, Ink(Colour.PAPER, Colour.FELT))
        self.draw_page(canvas, area, model)


class Panel(PageView):
    """A dark column beside the felt."""

    GROUND = Colour.PANEL
    TONE = Tone(Colour.TEXT, Colour.PANEL)
    DIM, LINE = Colour.RAIL_DIM, Colour.PANEL_LINE
    SCROLLS_BY = "step"

    def draw(self, canvas: Canvas, model: Page) -> None:
        top, side = int(canvas.height >= 24), 2 if 28 <= canvas.width <= 36 else 1
        self.draw_page(canvas, Region(side, top, canvas.width - 2 * side, canvas.height - 2 * top), model)
