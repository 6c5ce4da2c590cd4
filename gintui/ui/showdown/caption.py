"""Centred sentences that take only the rows they need."""

from msgspec import Struct

from gintui.text.phrases import Phrase
from gintui.ui.drawing.blocks import Words
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import CardSize
from gintui.ui.drawing.text import width_of, wrap


class Caption(Struct, frozen=True):
    """Two sentences: on one line if they fit, else a line each, else wrapped together."""

    first: Phrase
    second: Phrase = ()

    def height(self, size: CardSize, width: int) -> int:
        return self._words(width).rows

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        self._words(canvas.width).draw(canvas, y, size)

    def _words(self, width: int) -> Words:
        room, both = width - 2, (*self.first, " · ", *self.second) if self.second else self.first
        if max(width_of(self.first), width_of(self.second)) <= room < width_of(both):
            return Words((self.first, self.second), Colour.DIM, rows=2)
        return Words((both,), Colour.DIM, rows=max(len(wrap(both, room)), 1))
