"""Covers the screen when there is no room to play."""

from gintui.text.phrases import Phrase
from gintui.ui.draw.canvas import Canvas
from gintui.ui.draw.words import Tone, wrap, write
from gintui.ui.widgets.painted import Painted

MIN_WIDTH, MIN_HEIGHT = 40, 16


class TooSmall(Painted[Phrase]):
    def draw(self, canvas: Canvas, model: Phrase) -> None:
        lines = wrap(model, canvas.width, canvas.height)
        for row, line in enumerate(lines, (canvas.height - len(lines)) // 2):
            write(canvas, 0, row, canvas.width, line, Tone(), "centre")
