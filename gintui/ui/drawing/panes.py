"""Combines a screen's panes into one picture, drawing only those that have changed."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeAlias

from textual.geometry import Offset, Region, Size

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour, Look


class Pane(Protocol):
    """An immutable description of one rectangle of the screen. Equal panes must draw the same."""

    @property
    def ground(self) -> Colour: ...

    def draw(self, canvas: Canvas) -> None: ...


Placed: TypeAlias = tuple[Region, Pane]
_KEPT_PANES = 4


class Picture(NamedTuple):
    canvas: Canvas
    panes: dict[Region, Canvas]
    recent: dict[Region, list[tuple[Pane, Canvas]]]
    """The last few panes drawn at each place. A footer or a prompt comes again every turn."""

    def target_at(self, point: Offset) -> object:
        """What a click at this point acts on."""
        for region, canvas in self.panes.items():
            if region.contains_point(point):
                return canvas.target_at(*(point - region.offset))
        return None


def draw_picture(panes: Iterable[Placed], size: Size, look: Look, previous: Picture | None) -> Picture:
    recent = previous.recent if previous and previous.canvas.look is look else {}
    picture = Picture(Canvas(*size, Colour.FELT, look), {}, {})
    for region, pane in panes:
        kept = picture.recent[region] = recent.get(region, [])
        canvas = next((drawn for earlier, drawn in kept if earlier == pane), None)
        if canvas is None:
            canvas = Canvas(region.width, region.height, pane.ground, look)
            pane.draw(canvas)
            kept[:] = (pane, canvas), *kept[: _KEPT_PANES - 1]
        picture.panes[region] = canvas
        picture.canvas.paste(region.x, region.y, canvas)
    return picture
