"""The base of every widget: draws a description on a canvas, and knows which cells changed."""

from typing import Generic, TypeVar

from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from gintui.ui.draw.canvas import Canvas
from gintui.ui.look import Colour, Look
from gintui.ui.terminal.patches import Patch

Model = TypeVar("Model")


class Painted(Widget, Generic[Model]):
    GROUND = Colour.FELT

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._model: Model | None = None
        self._canvas = Canvas(0, 0, self.GROUND, look)
        self._unsent: list[Region] = []

    @property
    def _canvas_fits(self) -> bool:
        return (self._canvas.width, self._canvas.height) == self.size

    def draw(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model) -> None:
        if model != self._model:
            self._model = model
            self.repaint()

    def restyle(self, look: Look) -> None:
        if look is not self.look:
            self.look = look
            self._start_afresh()

    def repaint(self) -> None:
        """The screen sends the changes of all its widgets together, at the end of its `redraw`."""
        if self._canvas_fits:
            old, self._canvas = self._canvas, self._drawn()
            self._unsent += self._canvas.changes_since(old)
        else:
            self._start_afresh()

    def take_patches(self) -> list[Patch]:
        if not self._unsent:
            return []
        corner, stretches, self._unsent = self.region.offset, self._unsent, []
        whole = map(self._canvas.whole_characters, stretches)
        return [(corner + stretch.offset, self._canvas.segments(stretch)) for stretch in whole]

    def target_at(self, screen_point: Offset) -> object:
        return self._canvas.target_at(*(screen_point - self.region.offset))

    def on_resize(self) -> None:
        if not self._canvas_fits:
            self._start_afresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Not through Textual's cache of lines, which knows nothing of the patches."""
        if not self._canvas_fits:
            self._canvas, self._unsent = self._drawn(), []
        rows = (Region(0, y, self._canvas.width, 1) for y in crop.line_range)
        return [Strip(self._canvas.segments(row), row.width).crop(crop.x, crop.right) for row in rows]

    def _start_afresh(self) -> None:
        self._canvas, self._unsent = self._drawn(), []
        self.refresh()

    def _drawn(self) -> Canvas:
        canvas = Canvas(*self.size, self.GROUND, self.look)
        if self._model is not None and self.size.area:
            self.draw(canvas, self._model)
        return canvas
