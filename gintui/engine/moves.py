"""Moves and their notation."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

from gintui.engine.cards import DECK, Card, Cards, normalize_width, parse_cards, spell
from gintui.engine.errors import N_, NotationError, excerpt
from gintui.engine.melds import Melds


class Verb(Enum):
    PASS = "pass"
    TAKE = "take"
    DRAW = "draw"
    DISCARD = "discard"
    KNOCK = "knock"
    BIG_GIN = "biggin"
    DEFEND = "defend"


@dataclass(frozen=True, slots=True)
class Move:
    """What a player does. `card` is the discard, face up or face down."""

    verb: Verb
    card: Card | None = None
    melds: Melds = ()
    laid_off: Cards = ()

    def __post_init__(self) -> None:
        discards = self.verb in (Verb.DISCARD, Verb.KNOCK)
        shows = self.verb in (Verb.KNOCK, Verb.BIG_GIN, Verb.DEFEND)
        lays_off = self.verb is Verb.DEFEND
        if discards != bool(self.card) or (self.melds and not shows) or (self.laid_off and not lays_off):
            raise _malformed(str(self), self.verb)

    def __str__(self) -> str:
        head = f"{self.verb.value} {self.card}" if self.card else self.verb.value
        shown = " / ".join(map(spell, self.melds))
        if self.laid_off:
            shown = f"{shown} + {spell(self.laid_off)}".lstrip()
        return f"{head}: {shown}" if shown else head


PASS, TAKE, DRAW = Move(Verb.PASS), Move(Verb.TAKE), Move(Verb.DRAW)


class Event(NamedTuple):
    """A move as it happened. `card` is the one that changed places; a view blanks a hidden one."""

    seat: int
    verb: Verb
    card: Card | None = None


_VERBS = {verb.value: verb for verb in Verb}
_FIRST_WORD = re.compile(r"[A-Za-z]*")
_FORMS = {
    Verb.DISCARD: "discard KC",
    Verb.KNOCK: "knock KC: AS AH AD / 5D 6D 7D 8D",
    Verb.BIG_GIN: "biggin: AS AH AD AC / 5D 6D 7D 8D / 2C 3C 4C",
    Verb.DEFEND: "defend: 5S 6S 7S + 9C",
}


def parse_melds(text: str) -> Melds:
    melds = map(parse_cards, normalize_width(text).split("/"))
    return tuple(meld for meld in melds if meld)


@cache
def _common_moves() -> dict[str, Move]:
    """Nearly every move of a save is one of these, and a lookup is far quicker than parsing."""
    return {str(move): move for move in (PASS, TAKE, DRAW, *(Move(Verb.DISCARD, card) for card in DECK))}


def parse_move(text: str) -> Move:
    if move := _common_moves().get(text):
        return move
    plain = normalize_width(text).strip()
    rest = _FIRST_WORD.sub("", plain, count=1)
    verb = _VERBS.get(plain.removesuffix(rest).lower())
    if verb is None:
        raise NotationError(
            N_('"{text}" is not a move: the moves are {known}'), text=excerpt(text), known=", ".join(_VERBS)
        )
    head, colon, shown = rest.partition(":")
    if verb in (Verb.DEFEND, Verb.BIG_GIN) and not colon:
        head, shown = "", rest
    melds, plus, laid_off = shown.partition("+")
    cards = parse_cards(head) if verb in (Verb.DISCARD, Verb.KNOCK) else ()
    match verb:
        case Verb.PASS | Verb.TAKE | Verb.DRAW if not rest:
            return Move(verb)
        case Verb.DISCARD if len(cards) == 1 and not colon:
            return Move(verb, cards[0])
        case Verb.KNOCK if len(cards) == 1 and not plus:
            return Move(verb, cards[0], parse_melds(melds))
        case Verb.DEFEND | Verb.BIG_GIN if not head.strip():
            return Move(verb, None, parse_melds(melds), parse_cards(laid_off))
    raise _malformed(text, verb)


def _malformed(text: str, verb: Verb) -> NotationError:
    form = _FORMS.get(verb, verb.value)
    return NotationError(N_('"{text}" is not a move: write it like "{form}"'), text=excerpt(text), form=form)
