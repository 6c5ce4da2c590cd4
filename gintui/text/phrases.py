"""Phrases: text that contains cards and emphasised words. Also makes untrusted text safe to print.

A phrase is a tuple of parts, never markup, so no name or file text can be mistaken for a command.
"""

import re
import unicodedata
from string import Formatter
from typing import TypeAlias

from msgspec import Struct

from gintui.engine.cards import RANKS, Card
from gintui.engine.errors import GinError
from gintui.text.i18n import _

SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

# Control codes, invisible formatting such as a right-to-left override, and lone surrogates.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Invisible characters that are kept where they have a meaning: joiners in Arabic and Indic scripts and in
# emoji, and the tags of a flag such as Scotland's. The pattern's first group matches those uses.
_JOINING = frozenset(map(chr, (0x200C, 0x200D, *range(0xE0030, 0xE0080))))
_JOINING_PATTERN = (
    "([\u0600-\u18af][\u200c\u200d]|[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]\u200d"
    "|\U0001f3f4[\U000e0030-\U000e007a]{1,7}\U000e007f?)|[\u200c\u200d\U000e0030-\U000e007f]"
)

# Each substitute is one cell wide, so that a screen keeps its layout.
_ASCII_SUBSTITUTES = str.maketrans(
    "♠♥♦♣·−–×→←↑↓▲▼▸◂…─│╭╮╰╯┤░╳█▄▀━",
    "SHDC---x><^v^v><~-|+++++#X#.'=",
)


class Strong(Struct, frozen=True):
    """Emphasised text."""

    text: str


class Key(Strong, frozen=True):
    """The name of an action. A screen replaces it with the key bound to that action."""


Phrase: TypeAlias = tuple[str | Card | Strong, ...]


def say(template: str, /, **values: object) -> Phrase:
    """Fill a translated template. A value may be a card, cards, a phrase, an error or anything printable."""
    parts: list[str | Card | Strong] = []
    for literal, name, _spec, _conversion in Formatter().parse(template):
        parts += [literal] if literal else []
        parts += _parts(values[name]) if name else ()
    return tuple(parts)


class Reason(Struct, frozen=True):
    """An error as plain data, which can be stored or sent, and translated later."""

    template: str
    values: "dict[str, str | Reason]"

    @classmethod
    def of(cls, error: GinError) -> "Reason":
        values = {
            name: cls.of(value) if isinstance(value, GinError) else plain(_parts(value))
            for name, value in error.values.items()
        }
        return cls(error.template, values)

    def as_error(self) -> GinError:
        return GinError(self.template, **self.values)


def explain(error: GinError | Reason) -> Phrase:
    return say(_(error.template), **error.values)


def join_sentences(*sentences: str) -> str:
    """Join sentences into a paragraph. Japanese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。")


def plain(phrase: Phrase) -> str:
    return "".join(
        card_name(part) if isinstance(part, Card) else part.text if isinstance(part, Strong) else part
        for part in phrase
    )


def card_name(card: Card) -> str:
    return RANKS[card.rank - 1].replace("T", "10") + SUIT_SYMBOLS[card.suit]


def printable(text: str) -> str:
    """Text from a user or a file, without control or formatting characters."""
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    kept = "".join(
        char for char in spaced if char in _JOINING or unicodedata.category(char) not in _UNPRINTABLE
    )
    return kept if _JOINING.isdisjoint(kept) else re.sub(_JOINING_PATTERN, r"\1", kept)


def in_ascii(text: str) -> str:
    """The nearest ASCII, for a terminal that cannot show more."""
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_SUBSTITUTES))
    return "".join(char if char.isascii() else "?" for char in letters if not unicodedata.combining(char))


def _parts(value: object) -> Phrase:
    if isinstance(value, Card):
        return (value,)
    if isinstance(value, Strong):
        return (type(value)(printable(value.text)),)
    if isinstance(value, GinError | Reason):
        return explain(value)
    if isinstance(value, tuple):
        spacer = (" ",) if all(isinstance(item, Card) for item in value) else ()
        return tuple(part for item in value for part in (*spacer, *_parts(item)))[len(spacer) :]
    return (printable(str(value)),)
