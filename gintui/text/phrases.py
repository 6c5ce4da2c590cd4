"""Sentences with cards and stressed words in them.

A phrase is a list of parts, never markup, so no name or file text can be mistaken for a command.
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
# The invisible characters that spell something: joiners in Arabic and Indic scripts, the joiner in an emoji,
# and the tags of a flag such as Scotland's. Elsewhere they go too.
_JOINING = frozenset(map(chr, (0x200C, 0x200D, *range(0xE0030, 0xE0080))))
_SPELT_OR_STRAY = (
    "([\u0600-\u18af][\u200c\u200d]|[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]\u200d"
    "|\U0001f3f4[\U000e0030-\U000e007a]{1,7}\U000e007f?)|[\u200c\u200d\U000e0030-\U000e007f]"
)

# One cell for one cell, so that a screen keeps its layout.
_ASCII_LIKENESS = str.maketrans(
    "♠♥♦♣·−–×→←↑↓▲▼▸◂…─│╭╮╰╯┤░╳█▄▀━",
    "SHDC---x><^v^v><~-|+++++#X#.'=",
)


class Strong(Struct, frozen=True):
    """Words that matter most in their sentence."""

    text: str


class Key(Strong, frozen=True):
    """The name of an action. A screen shows in its place the key that the player has for it."""


Phrase: TypeAlias = tuple[str | Card | Strong, ...]


def say(template: str, /, **values: object) -> Phrase:
    """Fill a translated template. A value may be a card, cards, a phrase, an error or anything printable."""
    parts: list[str | Card | Strong] = []
    for literal, name, _spec, _conversion in Formatter().parse(template):
        parts += [literal] if literal else []
        parts += _parts(values[name]) if name else ()
    return tuple(parts)


class Reason(Struct, frozen=True):
    """An error as plain data, to be sent to a player and worded there."""

    template: str
    values: "dict[str, str | Reason]"

    @classmethod
    def of(cls, error: GinError) -> "Reason":
        values = {
            name: cls.of(value) if isinstance(value, GinError) else plain(_parts(value))
            for name, value in error.values.items()
        }
        return cls(error.template, values)


def explain(error: GinError | Reason) -> Phrase:
    return say(_(error.template), **error.values)


def in_a_row(*sentences: str) -> str:
    """Sentences as a paragraph. Japanese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。")


def plain(phrase: Phrase) -> str:
    return "".join(
        card_name(part) if isinstance(part, Card) else part.text if isinstance(part, Strong) else part
        for part in phrase
    )


def rank_name(card: Card) -> str:
    return RANKS[card.rank - 1].replace("T", "10")


def card_name(card: Card) -> str:
    return rank_name(card) + SUIT_SYMBOLS[card.suit]


def printable(text: str) -> str:
    """Text from a user or a file, with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    kept = "".join(
        char for char in spaced if char in _JOINING or unicodedata.category(char) not in _UNPRINTABLE
    )
    return kept if _JOINING.isdisjoint(kept) else re.sub(_SPELT_OR_STRAY, r"\1", kept)


def in_ascii(text: str) -> str:
    """The nearest ASCII, for a terminal that cannot show more."""
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_LIKENESS))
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
