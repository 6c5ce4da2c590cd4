"""The felt. The table, the meld arrangement, the replay and the menus all draw their scenes on it."""

from gintui.ui.drawing.blocks import Scene, draw_scene, size_for
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.toolkit.pane import Pane

_WIDEST_PANEL = 32


class Board(Pane[Scene]):
    def draw(self, canvas: Canvas, model: Scene) -> None:
        draw_scene(canvas, model)


def panel_width(scene: Scene, width: int, height: int, narrowest: int) -> int:
    """The columns for a side panel: what the largest cards that leave it any room do not need."""
    size = size_for(scene, width - narrowest, height)
    return min(max(width - size.hand_width - 10, narrowest), _WIDEST_PANEL)
