"""Writes and wraps phrases."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from gintui.engine.cards import Card
from gintui.text.phrases import Phrase, Strong, card_name
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import chop, shorten, text_width
from gintui.ui.drawing.look import CellStyle, Colour

Align: TypeAlias = Literal["left", "centre", "right"]
# Japanese has no spaces, and may break between any two characters but before or after these.
_WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_NEVER_FIRST, _NEVER_LAST = ")]、。！？」）：ーッャュョァィェォっゃゅょ", "([「（0123456789"
# A run of katakana or kanji is usually one word.
# Not compiled here: such wide ranges take milliseconds, and most first frames wrap nothing.
_PIECES = rf"\s*(?:[ァ-ー]{{1,9}}|[一-龥]{{1,4}}|[{_WIDE}]|[^\s{_WIDE}]+)|\s+"
_SLACK = 6


class TextStyle(NamedTuple):
    """The colours of ordinary and of stressed words."""

    colour: Colour = Colour.TEXT
    ground: Colour = Colour.FELT
    strong: Colour = Colour.ACCENT
    bold: bool = False


def width_of(phrase: Phrase) -> int:
    return sum(text_width(_text(part)) for part in phrase)


def write(
    canvas: Canvas, x: int, y: int, width: int, phrase: Phrase, text_style: TextStyle, align: Align = "left"
) -> None:
    """Write one line inside a width, shortened if it must be."""
    end, spare = x + width, width - width_of(phrase)
    x += max({"left": 0, "centre": spare // 2, "right": spare}[align], 0)
    for part in phrase:
        text, style = _text(part), _style_of(part, text_style, canvas)
        if spare < 0 and x + text_width(text) >= end:
            canvas.put(x, y, shorten(text + "…", end - x), style)
            return
        x = canvas.put(x, y, text, style)


def wrap(phrase: Phrase, width: int, most: int | None = None) -> list[Phrase]:
    """Break a phrase between words. Past `most` lines, the rest stays on the last."""
    if width_of(phrase) <= width or most == 1:
        return [phrase]
    lines: list[Phrase] = [()]
    for word in _words(phrase, width):
        if lines[-1] and width_of(lines[-1] + word) > width and len(lines) != most:
            lines.append(_trimmed(word))
        else:
            lines[-1] += word
    return lines


def sentences_that_fit(sentences: Sequence[Phrase], width: int, rows: int) -> Phrase:
    """The first, and as many of the next as fit whole."""
    joined = list(accumulate(sentences, lambda earlier, later: (*earlier, " ", *later)))
    return next((each for each in reversed(joined) if len(wrap(each, width)) <= rows), joined[0])


def wrap_evenly(phrase: Phrase, width: int, most: int) -> list[Phrase]:
    """For centred text: as few lines as `wrap` gives, but with no long one above a stray word."""
    lines = wrap(phrase, width, most)
    even = wrap(phrase, min(width_of(phrase) // len(lines) + _SLACK, width)) if lines[1:] else lines
    return even if len(even) == len(lines) else lines


def _words(phrase: Phrase, width: int) -> Sequence[Phrase]:
    """Unbreakable pieces, each with the space before it, so that punctuation stays with its card."""
    words: list[Phrase] = []
    for piece in _pieces(phrase):
        if words and not _may_break(_text(words[-1][-1])[-1], _text(piece)[0]):
            words[-1] += (piece,)
        else:
            words.append((piece,))
    return [chunk for word in words for chunk in _chopped(word, width)]


def _may_break(before: str, after: str) -> bool:
    between_wide = text_width(before + after) > 2 and after not in _NEVER_FIRST and before not in _NEVER_LAST
    return after.isspace() or between_wide


def _pieces(phrase: Phrase) -> Iterator[str | Card | Strong]:
    for part in phrase:
        if isinstance(part, Card):
            yield part
        else:
            yield from map(type(part), re.findall(_PIECES, _text(part)))


def _chopped(word: Phrase, width: int) -> list[Phrase]:
    if width_of(_trimmed(word)) <= width:
        return [word]
    return [(chunk,) for chunk in chop("".join(map(_text, word)), max(width, 1))]


def _trimmed(word: Phrase) -> Phrase:
    first = word[0]
    return word if isinstance(first, Card) else (type(first)(_text(first).lstrip()), *word[1:])


def _text(part: str | Card | Strong) -> str:
    return card_name(part) if isinstance(part, Card) else part.text if isinstance(part, Strong) else part


def _style_of(part: str | Card | Strong, text_style: TextStyle, canvas: Canvas) -> CellStyle:
    if isinstance(part, Card) and canvas.look.colours:
        on_light = text_style.colour in (Colour.BLACK_INK, Colour.PAPER_DIM)
        return CellStyle(
            canvas.look.suit_colour(part), text_style.ground if on_light else Colour.FACE, bold=True
        )
    if isinstance(part, str):
        return CellStyle(text_style.colour, text_style.ground, text_style.bold)
    return CellStyle(text_style.strong, text_style.ground, bold=True)
