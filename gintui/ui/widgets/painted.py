"""The base of every widget: draws a description on a canvas, and repaints only the cells that changed."""

from typing import Generic, TypeVar

from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from gintui.ui.draw.canvas import Canvas
from gintui.ui.look import Colour, Look

Model = TypeVar("Model")


class Painted(Widget, Generic[Model]):
    GROUND = Colour.FELT
    PANES = 0
    """Textual resends a changed line from the left edge of its widget. A child widget over each card
    moves that edge up to the card, which cuts the bytes of a cursor move to a third."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self._model: Model | None = None
        self._canvas = Canvas(0, 0, self.GROUND, look)
        self._panes: list[Pane] = []

    def draw(self, canvas: Canvas, model: Model) -> None:
        raise NotImplementedError

    def show(self, model: Model) -> None:
        if model != self._model:
            self._model = model
            self.repaint()

    def restyle(self, look: Look) -> None:
        if look is not self.look:
            self.look = look
            self._canvas = self._drawn()
            self.refresh()

    def repaint(self) -> None:
        old, self._canvas = self._canvas, self._drawn()
        if (old.width, old.height) == self.size:
            changes = list(self._canvas.changes_since(old))
        else:
            changes = [self.size.region]
        if changes:
            self.refresh(*changes)
        for pane, region in zip(self._panes, self._canvas.panes, strict=False):
            pane.cover(region)

    def target_at(self, screen_point: Offset) -> object:
        return self._canvas.target_at(*(screen_point - self.region.offset))

    def on_mount(self) -> None:
        if self.PANES:
            # The first frame need not wait for them.
            self.call_after_refresh(self._add_panes)

    def on_resize(self) -> None:
        self.repaint()

    def render_line(self, y: int) -> Strip:
        if (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = self._drawn()
        return self._canvas.strip(y) if 0 <= y < self._canvas.height else Strip.blank(self.size.width)

    def _add_panes(self) -> None:
        if self.is_attached:
            self._panes = [Pane() for _ in range(self.PANES)]
            self.repaint()
            self.mount_all(self._panes)

    def _drawn(self) -> Canvas:
        canvas = Canvas(*self.size, self.GROUND, self.look)
        if self._model is not None and self.size.area:
            self.draw(canvas, self._model)
        return canvas


class Pane(Widget):
    """Draws nothing, so its parent shows through. Only its edges matter."""

    def __init__(self) -> None:
        super().__init__()
        self._covered = Region()

    def cover(self, region: Region) -> None:
        if region != self._covered:
            self._covered = region
            self.styles.offset = region.offset
            self.styles.width, self.styles.height = region.size

    def render_lines(self, crop: Region) -> list[Strip]:
        return []
