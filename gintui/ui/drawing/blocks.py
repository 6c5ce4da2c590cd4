"""A scene is a stack of blocks. It is drawn with the largest cards at which the whole stack fits."""

from typing import Protocol, TypeAlias

from msgspec import Struct
from textual.geometry import Region

from gintui.text.phrases import Phrase
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import shorten, text_width
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import SIZE_TIERS, SIZES, CardSize, Shape
from gintui.ui.drawing.text import TextStyle, wrap_evenly, write

NARROW = 72
LONGEST_LINE, _WIDEST_PANEL, _ROWS_AROUND_ORNAMENT = 96, 32, 3


class Block(Protocol):
    def height(self, size: CardSize, width: int) -> int: ...

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None: ...


class Space(Struct, frozen=True):
    """Takes a share of the rows that the blocks leave over."""

    share: int = 1


Scene: TypeAlias = tuple[Block | Space, ...]


class Words(Struct, frozen=True):
    """Centred text. Its height never depends on the words, so nothing around it jumps."""

    phrases: tuple[Phrase, ...]
    colour: Colour = Colour.TEXT
    rows: int = 1
    narrow_rows: int = 1
    target: object = None
    ground: Colour | None = None
    """The colour of a band behind the text."""

    def height(self, size: CardSize, width: int) -> int:
        return max(self.rows, self.narrow_rows) if width < NARROW else self.rows

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        width, rows = min(canvas.width - 2, LONGEST_LINE), self.height(size, canvas.width)
        lines = [
            line
            for phrase in self.phrases
            for line in wrap_evenly(canvas.look.with_keys(phrase), width, rows)
        ][-rows:]
        band, text_style = Region(0, y, canvas.width, rows), TextStyle(self.colour)
        if self.ground:
            has_edges = rows - len(lines) > 1
            filled = Region(0, y, canvas.width, len(lines) + 2) if has_edges else band
            draw_band(canvas, filled, self.ground, "▄▀" if has_edges else "")
            y, text_style = y + has_edges, TextStyle(self.colour, self.ground, Colour.PAPER_ACCENT)
        for row, line in enumerate(lines, y):
            write(canvas, (canvas.width - width) // 2, row, width, line, text_style, "centre")
        canvas.mark(band, self.target)


class Badge(Struct, frozen=True):
    """A word or two on a coloured background."""

    text: str
    ground: Colour = Colour.HIGHLIGHT
    target: object = None

    def height(self, size: CardSize, width: int) -> int:
        return 3 if size.height > (4 if size.is_stacked else 5) else 1

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        text, rows = f"   {shorten(self.text, canvas.width - 6)}   ", self.height(size, canvas.width)
        width = text_width(text)
        x = (canvas.width - width) // 2
        canvas.put(x, y + rows // 2, text, CellStyle(Colour.BLACK_INK, self.ground, bold=True))
        if rows > 1 and not canvas.look.outlined:
            canvas.put(x, y, "▄" * width, CellStyle(self.ground, canvas.ground))
            canvas.put(x, y + 2, "▀" * width, CellStyle(self.ground, canvas.ground))
        canvas.mark(Region(x, y, width, rows), self.target)


def draw_band(canvas: Canvas, band: Region, ground: Colour, edges: str = "▄▀") -> None:
    """`edges` names those of its first and last rows that are only half filled or, without colour, ruled."""
    canvas.fill(band, ground)
    for half in edges:
        row = band.y if half == "▄" else band.bottom - 1
        if not canvas.look.colours:
            canvas.put(band.x, row, "─" * band.width, CellStyle(Colour.TEXT, canvas.ground))
        elif not canvas.look.ascii_only:
            canvas.put(band.x, row, half * band.width, CellStyle(ground, canvas.ground))


def draw_border_edge(canvas: Canvas, y: int, width: int, corners: str, words: Phrase = ()) -> None:
    """The top or bottom of a centred box."""
    x = max(canvas.width - width, 0) // 2
    line = corners[0] + "─" * (canvas.width - 2 * x - 2) + corners[1]
    canvas.put(x, y, line, CellStyle(Colour.BORDER, canvas.ground))
    if words:
        write(canvas, 0, y, canvas.width, (" ", *words, " "), TextStyle(Colour.DIM), "centre")


def draw_border_sides(canvas: Canvas, rows: range, width: int) -> None:
    x = max(canvas.width - width, 0) // 2
    for row in rows:
        canvas.put(x, row, f"│{' ' * (canvas.width - 2 * x - 2)}│", CellStyle(Colour.BORDER, canvas.ground))


def _fit(
    scene: Scene, width: int, height: int, sizes: tuple[CardSize, ...] = SIZES
) -> tuple[CardSize, list[int]]:
    """The largest card size at which the scene fits, and the height of each item at that size."""
    for size in sizes:
        if size.hand_width <= width or size.is_chip:
            heights = [0 if isinstance(item, Space) else item.height(size, width) for item in scene]
            if sum(heights) <= height:
                break
    return size, heights


class _BlockPane(Struct, frozen=True):
    block: Block
    size: CardSize
    ground: Colour = Colour.FELT

    def draw(self, canvas: Canvas) -> None:
        self.block.draw(canvas, 0, self.size)


def lay_out(scene: Scene, area: Region, shape: Shape = Shape.DESKTOP) -> list[Placed]:
    """A pane for each block, so that a change to one does not redraw the others."""
    essential = tuple(item for item in scene if not getattr(item, "IS_ORNAMENT", False))
    whole, rows = scene, area.height - _ROWS_AROUND_ORNAMENT * (len(essential) < len(scene))
    for sizes in SIZE_TIERS[shape]:
        scene, (size, heights) = whole, _fit(whole, area.width, rows, sizes)
        if sum(heights) > area.height:
            scene = essential
            heights = [0 if isinstance(item, Space) else item.height(size, area.width) for item in scene]
        if sum(heights) <= area.height:
            break
    spare = max(area.height - sum(heights), 0)
    shares = sum(item.share for item in scene if isinstance(item, Space))
    y, panes = area.y, list[Placed]()
    for item, height in zip(scene, heights, strict=True):
        if isinstance(item, Space):
            rows = round(spare * item.share / shares)
            spare, shares = spare - rows, shares - item.share
        elif (rows := min(height, area.bottom - y)) > 0:
            panes.append((Region(area.x, y, area.width, rows), _BlockPane(item, size)))
        y += rows
    return panes


def side_panel_width(scene: Scene, area: Region, narrowest: int) -> int:
    """The columns that the scene can spare, with the largest cards that leave `narrowest` free."""
    size, _heights = _fit(scene, area.width - narrowest, area.height)
    return min(max(area.width - size.hand_width - 10, narrowest), _WIDEST_PANEL)


def advice_band(*phrases: Phrase) -> Words:
    """The band that holds the coach's or the tutor's text."""
    return Words(phrases, Colour.BLACK_INK, rows=4, ground=Colour.PAPER)
