"""Splits text into grapheme clusters, and measures their width in a terminal."""

import unicodedata
from functools import lru_cache

JOINER = "\u200d"

# Code points that are a grapheme by themselves, with the same width in every terminal.
_SIMPLE_RANGES = (
    (0x0020, 0x02FF),  # Latin
    (0x0370, 0x0482),  # Greek and Cyrillic
    (0x2010, 0x2027),  # dashes and quotation marks
    (0x2190, 0x22FF),  # arrows and mathematical signs
    (0x2500, 0x25FC),  # lines, blocks and shapes
    (0x2660, 0x2667),  # suits
    (0x3000, 0x3029),  # Japanese punctuation
    (0x3041, 0x3096),  # hiragana
    (0x309B, 0x30FF),  # katakana
    (0x4E00, 0x9FFF),  # kanji
    (0xAC00, 0xD7A3),  # hangul
    (0xFF01, 0xFF9D),  # full-width and half-width forms
)


def graphemes(text: str) -> list[str]:
    if has_certain_width(text):
        return list(text)
    # Imported here, as most runs never need its tables.
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))


def has_certain_width(text: str) -> bool:
    return text.isascii() or all(map(_is_simple, text))


@lru_cache(maxsize=2048)
def grapheme_width(grapheme: str) -> int:
    """In columns. A spacing vowel sign, as in रा, counts as one, because many terminals give it one."""
    if len(grapheme) == 1 and _is_simple(grapheme):
        return 1 + (unicodedata.east_asian_width(grapheme) in "WF")
    from wcwidth import wcswidth, wcwidth

    if _is_symbol(grapheme):
        return max(wcswidth(grapheme), 0)
    return sum(unicodedata.category(char) == "Mc" or max(wcwidth(char), 0) for char in grapheme)


def is_emoji(grapheme: str) -> bool:
    return unicodedata.category(grapheme[0]) == "So" and grapheme_width(grapheme) == 2


def cut(text: str, code_points: int) -> str:
    """As many whole graphemes as fit in this many code points."""
    if len(text) <= code_points:
        return text
    return "".join(graphemes(text[: code_points + 1])[:-1])


@lru_cache(maxsize=2048)
def _is_simple(char: str) -> bool:
    return any(first <= ord(char) <= last for first, last in _SIMPLE_RANGES)


def _is_symbol(grapheme: str) -> bool:
    """An emoji that is newer than Python has no category. A keycap begins with a digit."""
    return unicodedata.category(grapheme[0]) in ("So", "Sm", "Cn") or grapheme.endswith("\ufe0f\u20e3")
