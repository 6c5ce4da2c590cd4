"""The whole deck as tiles that a thumb can hit, with each suit in two lines."""

from collections.abc import Mapping

from msgspec import Struct
from textual.geometry import Region

from gintui.engine.cards import DECK, RANKS, SUITS, Card
from gintui.text.phrases import card_name
from gintui.ui.cards.grid import Known
from gintui.ui.drawing.buttons import draw_button
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import THUMB_ROWS
from gintui.ui.drawing.text import TextStyle, write

TILE_LINES = 2 * len(SUITS)
_ACROSS = 7
_FACES = {Known.HAND: Colour.FACE, Known.UPCARD: Colour.HIGHLIGHT, Known.TAKEN: Colour.BACK}


class CardPicker(Struct, frozen=True):
    known: Mapping[Card, Known]
    tile_rows: int
    ground: Colour = Colour.FELT

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width // _ACROSS
        for index, card in enumerate(DECK):
            suit, rank = divmod(index, len(RANKS))
            line, column = divmod(rank, _ACROSS)
            x = canvas.width % _ACROSS // 2 + column * width + line * width // 2
            self._draw_tile(
                canvas, Region(x, (2 * suit + line) * self.tile_rows, width, self.tile_rows), card
            )

    def _draw_tile(self, canvas: Canvas, area: Region, card: Card) -> None:
        known, row = self.known.get(card), area.y + (area.height - 1) // 2
        face = _FACES.get(known, self.ground) if known else Colour.PANEL
        if area.height == THUMB_ROWS and not canvas.look.outlined:
            draw_button(canvas, area, face)
        else:
            canvas.fill(Region(area.x, row, area.width - 1, 1), face)
        colour = {Colour.BACK: Colour.FACE, Colour.PANEL: Colour.TEXT, self.ground: Colour.DIM}.get(
            face, canvas.look.suit_colour(card)
        )
        name = card_name(card) + (known.value[0] if known else "")
        write(
            canvas,
            area.x + (area.width > 5),
            row,
            area.width - 1 - (area.width > 5),
            (name,),
            TextStyle(colour, face, bold=bool(known)),
            "centre",
        )
        canvas.mark(area, card)
