"""Cards and their notation."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse
from typing import TypeAlias

from gintui.engine.errors import N_, NotationError, excerpt

RANKS = "A23456789TJQK"
SUITS = "SHDC"
HAND_SIZE = 10

# Thirteen ranks and two spare bits, so that shifting a run never reaches the next suit.
LANE_WIDTH = 15

NOT_A_CARD = N_('"{text}" is not a card: write rank then suit, as in 7H')


class Card(int):
    """One of the 52 cards. As an int it is a single bit, so that `sum(cards)` is a hand's bit mask."""

    # Stored on each of the 52 instances, which is several times faster than a property.
    rank: int
    """1 for an ace, up to 13 for a king."""
    suit: str
    """S, H, D or C."""
    points: int

    def __new__(cls, text: str) -> "Card":
        cards = parse_cards(str(text))
        if len(cards) != 1:
            raise NotationError(NOT_A_CARD, text=excerpt(text))
        return cards[0]

    def __setattr__(self, name: str, value: object = None) -> None:
        raise AttributeError(f"a card's {name} cannot be changed")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)


def _make_card(suit: int, rank: int) -> Card:
    card = int.__new__(Card, 1 << LANE_WIDTH * suit + rank - 1)
    vars(card).update(rank=rank, suit=SUITS[suit], points=min(rank, 10))
    return card


Cards: TypeAlias = tuple[Card, ...]

DECK: Cards = tuple(_make_card(suit, rank) for suit in range(4) for rank in range(1, 14))
# The mask of the four aces. Multiplying it by a spade gives the four cards of that rank.
ACES = sum(DECK[::13])

_SPELLINGS = {name: card for card in DECK for name in (str(card), str(card)[::-1])}
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧❤", SUITS * 2 + "H", "\ufe0e\ufe0f\ufeff\u200b")
_WORD = re.compile(r"[^\s,、]+")
# Variation selectors, the byte-order mark, the keycap, zero-width characters and direction marks.
_INVISIBLE = r"[\ufe0e\ufe0f\ufeff\u20e3\u200b-\u200f\u2060]"


def normalize_width(text: str) -> str:
    """Full-width characters as ordinary ones. One at a time, as normalizing a long text can take seconds."""
    return text if text.isascii() else "".join(unicodedata.normalize("NFKC", char) for char in text)


def normalize_typed(text: str) -> str:
    """In ordinary width, and without the invisible characters that come with copied text."""
    return re.sub(_INVISIBLE, "", normalize_width(text))


def split_words(text: str) -> list[str]:
    """At spaces and commas."""
    return _WORD.findall(text)


def normalize_word(text: str) -> str:
    """A typed word without its width, its case or the spaces around it."""
    return normalize_width(text).strip().lower()


def parse_cards(text: str) -> Cards:
    """The notation of saves and moves: `7H`, `10h` or `♥7`, with commas or spaces. `hands` reads more."""
    cards: list[Card] = []
    for word in _WORD.findall(normalize_width(text)):
        letters = word.translate(_SYMBOLS).upper().replace("10", "T")
        try:
            cards += [_SPELLINGS[letters[start : start + 2]] for start in range(0, len(letters), 2)]
        except KeyError:
            raise NotationError(NOT_A_CARD, text=excerpt(word)) from None
    return tuple(cards)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def by_rank(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))


def without(cards: Cards, *removed: Card) -> Cards:
    return tuple(filterfalse(set(removed).__contains__, cards))


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def check_distinct(cards: Iterable[Card]) -> None:
    if repeated := first_repeat(cards):
        raise NotationError(N_("{card} is there twice"), card=repeated)


def check_deck(deck: Cards) -> None:
    if not all(isinstance(card, Card) for card in deck):
        raise TypeError("a deck is made of cards, as parse_cards gives them")
    if repeated := first_repeat(deck):
        raise NotationError(N_("{card} is in the deck twice"), card=repeated)
    if len(deck) != len(DECK):
        raise NotationError(N_("The deck has {count} cards, not 52"), count=len(deck))
