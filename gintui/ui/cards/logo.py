"""The game's name, under a set and a run."""

from typing import ClassVar

from msgspec import Struct

from gintui.engine.cards import parse_cards
from gintui.ui.cards.faces import draw_face
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import STACKED, CardSize

_WORDMARK = (
    "▄▀▀▀▀ ▀█▀ █▄  █   █▀▀▀▄ █   █ █▄ ▄█ █▄ ▄█ █   █",
    "█  ▀█  █  █ ▀▄█   █▄▄▄▀ █   █ █ ▀ █ █ ▀ █  ▀▄▀ ",
    "▀▄▄▄▀ ▄█▄ █   █   █  ▀▄ ▀▄▄▄▀ █   █ █   █   █  ",
)
_WORDMARK_IN_LINES = (
    "╔══╗ ═╦═ ╔═╗ ║    ╔══╗ ║  ║ ╔═╦═╗ ╔═╦═╗ ║   ║",
    "║ ═╗  ║  ║ ║ ║    ╠═╦╝ ║  ║ ║ ║ ║ ║ ║ ║ ╚═╦═╝",
    "╚══╝ ═╩═ ║ ╚═╝    ║ ╚═ ╚══╝ ║   ║ ║   ║   ║  ",
)
_WORD_GAP = 15
_DISPLAY_CARDS = parse_cards("7S 7H 7C JD QD KD")


class Logo(Struct, frozen=True):
    IS_ORNAMENT: ClassVar[bool] = True
    """It shrinks before it crowds the rest, and is left out of a scene that does not fit."""
    name: str

    def height(self, size: CardSize, width: int) -> int:
        return _card_size(size, width).height + 1 + (len(_WORDMARK) if _has_wordmark(size, width) else 1)

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        size = _card_size(size, canvas.width)
        x = (canvas.width - len(_DISPLAY_CARDS) * size.width - 2 + size.is_chip) // 2
        for index, card in enumerate(_DISPLAY_CARDS):
            draw_face(canvas, x + index * size.width + 2 * (index >= 3), y, size, card)
        lines: tuple[str, ...] = _WORDMARK_IN_LINES if canvas.look.console_font else _WORDMARK
        if len(lines[0]) + 2 > canvas.width:
            # A narrower gap between the words keeps them off the screen's edge.
            lines = tuple(line[:_WORD_GAP] + line[_WORD_GAP + 1 :] for line in lines)
        is_plain = canvas.look.ascii_only and not canvas.look.console_font
        if is_plain or not _has_wordmark(size, canvas.width):
            lines = (" ".join(self.name.upper()) if self.name.isascii() else self.name,)
        for row, line in enumerate(lines, y + size.height + 1):
            canvas.put(
                (canvas.width - text_width(line)) // 2, row, line, CellStyle(Colour.ACCENT, Colour.FELT, True)
            )


def _card_size(size: CardSize, width: int) -> CardSize:
    """Unlike a hand's, its cards lie in one row on a phone too."""
    if not size.is_stacked:
        return size
    return next(each for each in STACKED if each <= size and len(_DISPLAY_CARDS) * each.width + 2 <= width)


def _has_wordmark(size: CardSize, width: int) -> bool:
    return not size.is_chip and len(_WORDMARK[0]) <= width
