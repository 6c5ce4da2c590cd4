"""Reads a typed line as a command, and what follows it as cards, melds, numbers or rules."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gintui.engine.cards import Card, Cards, normalize_width, normalize_word
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.hands import parse_hand, parse_shown
from gintui.engine.melds import Melds
from gintui.engine.rule_text import parse_rules
from gintui.engine.rules import Rules
from gintui.plain.line_input import MAX_LINE
from gintui.plain.speech import listed
from gintui.text.phrases import printable

_SHORT = {
    **{name[0]: name for name in ("take", "pass", "knock", "hand", "score", "again", "quit", "next", "yes")},
    "?": "help",
    "play": "new",
    "melds": "hand",
    "exit": "quit",
}


class Typed(NamedTuple):
    name: str
    rest: str


def read_command(line: str, names: Collection[str]) -> Typed | None:
    """None for an empty line. A name may be cut short, as long as no other begins the same."""
    if len(line) > MAX_LINE:
        raise GinError(N_("A line may have {most} characters at most"), most=MAX_LINE)
    if not (words := printable(line).split(maxsplit=1)):
        return None
    word, rest = normalize_word(words[0]), "".join(words[1:]).strip()
    if word == "d":
        return Typed("discard" if rest else "draw", rest)
    if (word, normalize_word(rest)) == ("play", "someone") and "seek" in names:
        return Typed("seek", "")
    word = _SHORT.get(word, word)
    found = [word] if word in names else [name for name in names if name.startswith(word)]
    if not found:
        raise GinError(N_('There is no command "{text}". Type help for the list'), text=excerpt(word))
    if found[1:]:
        raise GinError(N_("That could be any of these: {names}"), names=listed(*found))
    return Typed(found[0], rest)


def read_card(text: str) -> Card:
    cards = parse_hand(text)
    if len(cards) != 1:
        raise GinError(N_("Name one card, as in king of clubs, or K C"))
    return cards[0]


def read_knock(text: str) -> tuple[Card | None, Melds | None]:
    """The discard and, after a colon, the melds. Either is None if it is left to the solver."""
    card, colon, melds = normalize_width(text).partition(":")
    return read_card(card) if text else None, parse_shown(melds)[0] if colon else None


def read_defence(text: str) -> tuple[Melds, Cards]:
    """The melds and, after a plus, the cards laid off."""
    melds, _plus, laid_off = normalize_width(text).partition("+")
    return parse_shown(melds)[0], parse_hand(laid_off)


def read_number(text: str, last: int) -> int:
    word = normalize_word(text)
    if not (re.fullmatch("[0-9]{1,9}", word) and 1 <= int(word) <= last):
        raise GinError(N_("Give a number from 1 to {last}"), last=last)
    return int(word)


def read_rules(words: Sequence[str], otherwise: Rules) -> Rules:
    """A preset and any `key=value`, in any order."""
    if not words:
        return otherwise
    presets = [word for word in words if "=" not in word]
    for preset in presets:
        parse_rules(preset, [])
    return parse_rules(presets[-1] if presets else "standard", [word for word in words if "=" in word])
