"""Covers the screen when there is no room to play."""

from gintui.text.phrases import Phrase
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.text import TextStyle, wrap, write
from gintui.ui.toolkit.pane import Pane

MIN_WIDTH, MIN_HEIGHT = 40, 16


class TooSmall(Pane[Phrase]):
    def draw(self, canvas: Canvas, model: Phrase) -> None:
        lines = wrap(model, canvas.width, canvas.height)
        for row, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            write(canvas, 0, row, canvas.width, line, TextStyle(), "centre")
