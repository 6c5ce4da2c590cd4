"""Builds hands that the opponent might hold, meld by meld and card by card. `sampler` then weights them.

Cards drawn one by one, each by its own chance, almost never form the three melds of a late hand.
"""

import random
from collections.abc import MutableSequence, Sequence
from itertools import combinations
from math import exp
from typing import NamedTuple

from gintui.bots.masks import NO_CARD, POINTS, RANK_COUNT, count, places
from gintui.bots.network.belief import unseen_cards
from gintui.bots.network.labels import label_hand
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.engine.cards import HAND_SIZE, LANE_WIDTH

_SUITS = range(0, 4 * LANE_WIDTH, LANE_WIDTH)
# The places of every meld of three cards.
_TRIPLES = [
    *((suit + rank, suit + rank + 1, suit + rank + 2) for suit in _SUITS for rank in range(RANK_COUNT - 2)),
    *((a + rank, b + rank, c + rank) for rank in range(RANK_COUNT) for a, b, c in combinations(_SUITS, 3)),
]
TRIPLES = len(_TRIPLES)
# A kind of hand is a number of melded cards, and a leaning of the loose cards to be low or high.
_MELDED_CARDS = [0, 3, 4, 5, 6, 7, 8, 9]
_LEANINGS = (-0.45, -0.12, 0.08)
KINDS = len(_MELDED_CARDS) * len(_LEANINGS)


class Weights(NamedTuple):
    """How often each thing is chosen. Only their proportions matter."""

    melded: Row
    loose: Row
    kinds: Row


def propose_hands(
    seen: Seen, weights: Weights, scratch: Row, hands: MutableSequence[int], kinds: MutableSequence[int]
) -> None:
    """`scratch` has room for TRIPLES numbers."""
    for index in range(len(hands)):
        kind = kinds[index] = _pick(weights.kinds, KINDS)
        melded, leaning = _MELDED_CARDS[kind // len(_LEANINGS)], _LEANINGS[kind % len(_LEANINGS)]
        hands[index] = _propose(seen, weights, melded, leaning, scratch)


def label_hands(seen: Seen, hands: Sequence[int], labels: Sequence[Row]) -> None:
    for index, hand in enumerate(hands):
        label_hand(seen, hand, labels[index])


def _propose(seen: Seen, weights: Weights, melded_cards: int, leaning: float, scratch: Row) -> int:
    hand, unseen, melded = seen.their_takes, unseen_cards(seen), 0
    for meld in range(melded_cards // 3 + melded_cards % 3):
        melded |= _pick_triple(hand, melded, unseen, meld >= melded_cards // 3, weights, scratch)
        hand |= melded
    free = unseen & ~hand
    for index, card in enumerate(places(free)):
        scratch[index] = weights.loose[card] * exp(leaning * POINTS[card])
    while count(hand) < HAND_SIZE:
        index, cards = _pick(scratch, count(free)), free
        for _ in range(index):
            cards &= cards - 1
        hand, scratch[index] = hand | cards & -cards, 0.0
    return hand


def _pick(weights: Row, size: int) -> int:
    """An index, by its weight. NO_CARD if all are zero."""
    total = 0.0
    for index in range(size):
        total += weights[index]
    mark, chosen = random.random() * total, NO_CARD
    for index in range(size):
        if weights[index] > 0:
            chosen = index
            mark -= weights[index]
            if mark <= 0:
                break
    return chosen


def _triple(index: int) -> int:
    return 1 << int(_TRIPLES[index][0]) | 1 << int(_TRIPLES[index][1]) | 1 << int(_TRIPLES[index][2])


def _pick_triple(hand: int, melded: int, unseen: int, extends: bool, weights: Weights, scratch: Row) -> int:
    """A new meld, or one that adds a card to two melded ones. None, if none fits."""
    for index in range(TRIPLES):
        cards, scratch[index] = _triple(index), 0.0
        fits = not cards & ~(hand | unseen) and count(cards | hand) <= HAND_SIZE
        if fits and count(cards & melded) == 2 * extends:
            scratch[index] = 1.0
            for card in places(cards & ~melded):
                # A card that the opponent took is in the hand already, so only its odds of melding count.
                scratch[index] *= weights.melded[card] / (weights.loose[card] if hand >> card & 1 else 1.0)
    chosen = _pick(scratch, TRIPLES)
    return 0 if chosen == NO_CARD else _triple(chosen)
