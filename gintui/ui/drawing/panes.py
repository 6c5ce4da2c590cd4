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


class Picture(NamedTuple):
    canvas: Canvas
    panes: dict[Region, tuple[Pane, Canvas]]

    def target_at(self, point: Offset) -> object:
        """What a click at this point acts on."""
        for region, (_pane, canvas) in self.panes.items():
            if region.contains_point(point):
                return canvas.target_at(*(point - region.offset))
        return None


def draw_picture(panes: Iterable[Placed], size: Size, look: Look, previous: Picture | None) -> Picture:
    reusable = previous.panes if previous and previous.canvas.look is look else {}
    picture = Picture(Canvas(*size, Colour.FELT, look), {})
    for region, pane in panes:
        drawn = reusable.get(region)
        if drawn is None or drawn[0] != pane:
            drawn = pane, Canvas(region.width, region.height, pane.ground, look)
            pane.draw(drawn[1])
        picture.panes[region] = drawn
        picture.canvas.paste(region.x, region.y, drawn[1])
    return picture
