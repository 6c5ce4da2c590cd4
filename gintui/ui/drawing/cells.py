"""Measures and cuts text by the cells that it takes on a screen."""

import sys
from functools import lru_cache

from gintui.text.graphemes import grapheme_width, graphemes, has_certain_width
from gintui.text.phrases import printable

CONTINUATION = "\0"
"""Each cell of a wide grapheme after its first."""
FIRST_UNCERTAIN = "\U000f0000"
"""Private code points from here on stand for graphemes whose width terminals disagree on, such as emoji."""

_CODES: dict[str, str] = {}
_GRAPHEMES = {ord(CONTINUATION): ""}


@lru_cache(maxsize=2048)
def cells_of(text: str) -> str:
    """One code point for each cell. All text is drawn through here, so no control code reaches a terminal."""
    text = printable(text)
    if text.isascii():
        return text
    widths = ((grapheme, grapheme_width(grapheme)) for grapheme in graphemes(text))
    return "".join(_code_of(grapheme) + CONTINUATION * (width - 1) for grapheme, width in widths if width)


def text_of(cells: str) -> str:
    return cells.translate(_GRAPHEMES)


@lru_cache(maxsize=2048)
def text_width(text: str) -> int:
    return len(cells_of(text))


def start_of(cells: str, index: int) -> int:
    """The first cell of the grapheme that covers this one."""
    while index > 0 and cells[index : index + 1] == CONTINUATION:
        index -= 1
    return index


def end_of(cells: str, index: int) -> int:
    """The first cell, from this one on, that is not a continuation."""
    while cells[index : index + 1] == CONTINUATION:
        index += 1
    return index


def shorten(text: str, width: int, keep_end: bool = False) -> str:
    """Text cut to a width in cells, with an ellipsis if anything was lost."""
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    room, ellipsis = max(width - 1, 0), "…"[:width]
    if keep_end:
        return ellipsis + text_of(cells[end_of(cells, len(cells) - room) :]).lstrip()
    return text_of(cells[: start_of(cells, room)]).rstrip() + ellipsis


def chop(text: str, width: int) -> list[str]:
    """Text in pieces of at most this width, or of one grapheme that is wider."""
    cells, start, pieces = cells_of(text), 0, []
    while start < len(cells):
        end = max(start_of(cells, start + width), end_of(cells, start + 1))
        pieces.append(text_of(cells[start:end]))
        start = end
    return pieces


def _code_of(grapheme: str) -> str:
    if len(grapheme) == 1 and has_certain_width(grapheme):
        return grapheme
    if grapheme not in _CODES and (code := ord(FIRST_UNCERTAIN) + len(_CODES)) <= sys.maxunicode:
        _CODES[grapheme], _GRAPHEMES[code] = chr(code), grapheme
    return _CODES.get(grapheme, "?")
