"""The base of every widget: keeps a description, and draws it on a canvas when that is wanted."""

from typing import Generic, TypeVar

from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour, Look

Model = TypeVar("Model")


class Pane(Widget, Generic[Model]):
    GROUND = Colour.FELT

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._model: Model | None = None
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        canvas, size = self._canvas, self.size
        if canvas is None or canvas.look is not self.look or (canvas.width, canvas.height) != size:
            canvas = self._canvas = Canvas(*size, self.GROUND, self.look)
            if self._model is not None and size.area:
                self.draw(canvas, self._model)
        return canvas

    def draw(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model) -> None:
        if model != self._model:
            self._model = model
            self.repaint()

    def repaint(self) -> None:
        self._canvas = None

    def target_at(self, screen_point: Offset) -> object:
        return self.canvas.target_at(*(screen_point - self.region.offset))

    def render_lines(self, crop: Region) -> list[Strip]:
        """For Textual's screenshots. The terminal gets the screen's `picture`."""
        canvas = self.canvas
        rows = (Region(0, y, canvas.width, 1) for y in crop.line_range)
        return [Strip(canvas.segments(row), row.width).crop(crop.x, crop.right) for row in rows]
