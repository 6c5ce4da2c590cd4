"""Draws one card, at any size.

A card's face is a block of background colour. Half blocks all round give it a margin; without
colour, or in ASCII, a line takes their place.
"""

from collections.abc import Mapping
from functools import lru_cache

from gintui.engine.cards import Card
from gintui.text.phrases import SUIT_SYMBOLS, card_name
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle, Colour, Look
from gintui.ui.drawing.sizes import CardSize

_Drawings = Mapping[int, tuple[str, ...]]

# Where the pips of each number go: in three rows, and in five.
_PIPS_IN_THREE: _Drawings = {
    1: ("", "*", ""),
    2: ("*", "", "*"),
    3: ("*", "*", "*"),
    4: ("* *", "", "* *"),
    5: ("* *", "*", "* *"),
    6: ("* *", "* *", "* *"),
    7: ("* *", "***", "* *"),
    8: ("***", "* *", "***"),
    9: ("***", "***", "***"),
    10: ("***", "****", "***"),
}
_PIPS_IN_FIVE: _Drawings = {
    1: ("", "", "*", "", ""),
    2: ("*", "", "", "", "*"),
    3: ("*", "", "*", "", "*"),
    4: ("* *", "", "", "", "* *"),
    5: ("* *", "", "*", "", "* *"),
    6: ("* *", "", "* *", "", "* *"),
    7: ("* *", "*", "* *", "", "* *"),
    8: ("* *", "*", "* *", "*", "* *"),
    9: ("* *", "* *", "*", "* *", "* *"),
    10: ("* *", "* *", "* *", "* *", "* *"),
}
# The pictures on a jack, queen and king, by their height. The suit is drawn at the star.
_EMBLEMS: Mapping[int, _Drawings] = {
    1: dict.fromkeys((11, 12, 13), ("▐*▌",)),
    3: {
        11: ("▄▄▄▄▄", "██*██", " ▀█▀ "),
        12: ("▄ ▄ ▄", "▀█*█▀", " ▀▀▀ "),
        13: ("▄ █ ▄", "██*██", "▀▀▀▀▀"),
    },
    5: {
        11: ("▄▄▄▄▄▄▄", "█ ▄▄▄ █", "█ █*█ █", "▀▄ ▀ ▄▀", "  ▀▄▀  "),
        12: ("   ▄   ", "▀▄ █ ▄▀", " █████ ", " ▀█*█▀ ", " ▀▀▀▀▀ "),
        13: ("  ▄█▄  ", "▄  █  ▄", "██▄█▄██", "███*███", "▀▀▀▀▀▀▀"),
    },
}
_BACK_STYLE = CellStyle(Colour.BACK_PATTERN, Colour.BACK)


def chip_width(card: Card | None) -> int:
    return len(card_name(card)) if card else 2


def draw_face(
    canvas: Canvas, x: int, y: int, size: CardSize, card: Card, face: Colour = Colour.FACE, covered: int = 0
) -> None:
    """`covered` is the number of its columns that are covered by the next card."""
    look = canvas.look
    style = CellStyle(look.suit_colour(card), face, bold=True)
    if size.is_chip:
        canvas.put(x, y, card_name(card), style)
    else:
        canvas.paste(x, y, _face(size, card, style, canvas.ground, covered, look.colours, look.ascii_only))


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    if size.is_chip:
        canvas.put(x, y, _pattern(canvas.look) * chip_width(None), _BACK_STYLE)
    else:
        canvas.paste(x, y, _back(size, canvas.ground, canvas.look.colours, canvas.look.ascii_only))


def draw_thickness(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    """The edges of the cards under the top one of a pile."""
    if not (size.is_chip or canvas.look.outlined):
        style = CellStyle(Colour.FACE, Colour.SHADE)
        for row in range(1, size.height - 1):
            canvas.put(x + size.width - 1, y + row, "▌", style)
        canvas.put(x + 1, y + size.height - 1, "▀" * (size.width - 2) + "▘", style)


def draw_gap(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    """The outline of an empty pile."""
    if size.is_chip:
        canvas.put(x, y, "──", CellStyle(Colour.FAINT, canvas.ground))
    else:
        _draw_frame(canvas, x, y, size, "╭─╮││╰─╯", CellStyle(Colour.FAINT, canvas.ground))


@lru_cache(maxsize=256)
def _face(
    size: CardSize, card: Card, style: CellStyle, ground: Colour, covered: int, colours: int, ascii_only: bool
) -> Canvas:
    picture = Canvas(size.width - covered, size.height, ground, Look(colours, ascii_only))
    _draw_edges(picture, size, style.ground)
    if not colours:
        style = CellStyle(Colour.TEXT, ground, bold=style.ground is not Colour.FACE)
    width, height = size.width - 2, size.height - 2
    name = card_name(card)
    foot = name.rjust(width - covered) if covered < 2 and len(name) <= width - covered else ""
    if size.is_slim:
        name, foot = name[:-1], name[-1]
    for row, line in enumerate([name, *[""] * (height - 2), foot], 1):
        picture.put(1, row, line.ljust(width), style)
    # In ASCII a lone pip would be one more letter.
    if height > (3 if ascii_only else 2):
        _draw_middle(picture, size.width // 2, size.height // 2, width, height - 2, card, style)
    return picture


@lru_cache(maxsize=8)
def _back(size: CardSize, ground: Colour, colours: int, ascii_only: bool) -> Canvas:
    picture = Canvas(size.width, size.height, ground, Look(colours, ascii_only))
    _draw_edges(picture, size, Colour.BACK if picture.look.outlined else Colour.FACE)
    for row in range(1, size.height - 1):
        picture.put(1, row, _pattern(picture.look) * (size.width - 2), _BACK_STYLE)
    return picture


def _pattern(look: Look) -> str:
    return "░" if look.outlined else "╳"


def _draw_edges(canvas: Canvas, size: CardSize, colour: Colour) -> None:
    frame = "╭─╮││╰─╯" if canvas.look.outlined else "▗▄▖▐▌▝▀▘"
    # In ASCII with colour, the line is drawn on the card itself.
    solid = canvas.look.ascii_only and canvas.look.colours
    line = CellStyle(Colour.BACK_PATTERN if colour is Colour.BACK else Colour.PAPER_DIM, colour)
    _draw_frame(canvas, 0, 0, size, frame, line if solid else CellStyle(colour, canvas.ground))


def _draw_frame(canvas: Canvas, x: int, y: int, size: CardSize, frame: str, style: CellStyle) -> None:
    inner = size.width - 2
    canvas.put(x, y, frame[0] + frame[1] * inner + frame[2], style)
    for row in range(1, size.height - 1):
        canvas.put(x, y + row, frame[3] + " " * inner + frame[4], style)
    canvas.put(x, y + size.height - 1, frame[5] + frame[6] * inner + frame[7], style)


def _draw_middle(canvas: Canvas, x: int, y: int, width: int, rows: int, card: Card, style: CellStyle) -> None:
    """Pips or an emblem, centred on a cell."""
    suit = SUIT_SYMBOLS[card.suit]
    rows = max(count for count in _EMBLEMS if count <= rows and count + 2 <= width)
    if card.rank > 10 and not canvas.look.outlined:
        for row, line in enumerate(_EMBLEMS[rows][card.rank], y - rows // 2):
            canvas.put(x - len(line) // 2, row, line, CellStyle(Colour.GOLD, style.ground))
            if "*" in line:
                canvas.put(x, row, suit, style._replace(ground=Colour.GOLD))
        return
    layouts = {3: _PIPS_IN_THREE, 5: _PIPS_IN_FIVE}.get(rows, {})
    spacing = " " * (2 if width > 9 else 1)
    for row, pips in enumerate(layouts.get(card.rank, ("",) * (rows // 2) + ("*",)), y - rows // 2):
        spread = spacing.join(pips)
        line = (spread if len(spread) <= width else f"{pips[:2]} {pips[2:]}").replace("*", suit)
        canvas.put(x - len(line) // 2, row, line, style)
