"""Melds, arrangements of a hand, and layoffs."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from itertools import chain
from typing import TypeAlias

from gintui.engine.cards import ACES, Card, Cards, by_rank, points
from gintui.engine.errors import IllegalMove, Refusal

Melds: TypeAlias = tuple[Cards, ...]


class MeldKind(Enum):
    SET = "set"
    RUN = "run"


@dataclass(frozen=True, slots=True)
class Arrangement:
    """A hand as it is shown: its melds, its loose cards and, for a defender, the cards laid off."""

    melds: Melds
    loose: Cards
    laid_off: Cards = ()

    @property
    def deadwood(self) -> int:
        return points(self.loose)


def arrange(hand: Iterable[Card], melds: Melds, laid_off: Cards = ()) -> Arrangement:
    """The hand with these melds and layoffs; whatever is left is loose."""
    used = {*chain(*melds), *laid_off}
    loose = by_rank(card for card in hand if card not in used)
    return Arrangement(tuple(map(by_rank, melds)), loose, by_rank(laid_off))


def meld_kind(cards: Cards) -> MeldKind | None:
    mask = sum(cards)
    # A repeated card carries into the next bit, and so leaves fewer bits than cards.
    if not 3 <= len(cards) == mask.bit_count():
        return None
    lowest = mask & -mask
    if not mask & ~(lowest * ACES):
        return MeldKind.SET
    return MeldKind.RUN if mask + lowest == lowest << len(cards) else None


def check_meld(cards: Cards) -> None:
    if meld_kind(cards):
        return
    if len(cards) < 3:
        raise IllegalMove(Refusal.MELD_TOO_SHORT, cards=cards)
    ranks = {card.rank for card in cards}
    wraps_around = {1, 13} <= ranks and sum(rank % 13 + 1 not in ranks for rank in ranks) == 1
    if wraps_around and len({card.suit for card in cards}) == 1:
        raise IllegalMove(Refusal.ACE_IS_LOW, cards=cards)
    raise IllegalMove(Refusal.NOT_A_MELD, cards=cards)


def extends(meld: Cards, card: Card) -> bool:
    return meld_kind((*meld, card)) is not None


def place_layoffs(melds: Melds, cards: Iterable[Card]) -> Melds:
    """For each meld, those of `cards` that go on it, placing as many as can be placed.

    Runs go first: a card on a run may make room for another, and a card on a set never does.
    """
    waiting = sorted(cards)
    placed: list[Cards] = [() for _ in melds]
    for index in sorted(range(len(melds)), key=lambda index: meld_kind(melds[index]) is MeldKind.SET):
        while card := next((card for card in waiting if extends(melds[index] + placed[index], card)), None):
            placed[index] += (card,)
            waiting.remove(card)
    return tuple(placed)


def layable(melds: Melds, cards: Iterable[Card]) -> Cards:
    """Those of `cards` that can be laid off, one on another."""
    return tuple(chain(*place_layoffs(melds, cards)))
