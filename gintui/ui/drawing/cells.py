"""Text as the cells that it takes on a screen."""

from functools import lru_cache

from gintui.text.graphemes import grapheme_width, graphemes, has_certain_width
from gintui.text.phrases import printable


class Uncertain(str):
    """A cell that terminals draw at different widths, such as an emoji or a syllable of Devanagari."""

    __slots__ = ()


@lru_cache(maxsize=2048)
def cells_of(text: str) -> list[str]:
    """A grapheme stands in its first cell, and any more that it takes hold "".

    Everything on screen passes through here, so no control code can reach the terminal.
    """
    text = printable(text)
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for grapheme in graphemes(text):
        cell = grapheme if has_certain_width(grapheme) else Uncertain(grapheme)
        if width := grapheme_width(grapheme):
            cells += [cell, *[""] * (width - 1)]
    return cells


@lru_cache(maxsize=2048)
def text_width(text: str) -> int:
    return len(cells_of(text))


def start_of(cells: list[str], index: int) -> int:
    """The first cell of the grapheme that covers this one."""
    while 0 < index < len(cells) and not cells[index]:
        index -= 1
    return index


def end_of(cells: list[str], index: int) -> int:
    """The first cell, from this one on, that is not the rest of a grapheme."""
    while index < len(cells) and not cells[index]:
        index += 1
    return index


def shorten(text: str, width: int, keep_end: bool = False) -> str:
    """Text cut to a width in cells, with an ellipsis if anything was lost."""
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    room, ellipsis = max(width - 1, 0), "…"[:width]
    if keep_end:
        return ellipsis + "".join(cells[end_of(cells, len(cells) - room) :]).lstrip()
    return "".join(cells[: start_of(cells, room)]).rstrip() + ellipsis


def chop(text: str, width: int) -> list[str]:
    """Text in pieces of at most this width, or of one grapheme that is wider."""
    cells, start, pieces = cells_of(text), 0, []
    while start < len(cells):
        end = max(start_of(cells, start + width), end_of(cells, start + 1))
        pieces.append("".join(cells[start:end]))
        start = end
    return pieces
