"""The fast solver of the features, against the engine's."""

from itertools import combinations
from random import Random

import pytest

from gintui import deadwood
from gintui.bots.masks import LANE, least_deadwood, lowest, outs, places
from gintui.bots.patterns import melding_pairs
from gintui.engine.cards import DECK, without


def hands(size):
    """Half of them from a few ranks, where sets and runs compete for the same cards."""
    rng = Random(size)
    crowded = [card for card in DECK if card.rank <= 5]
    return [tuple(rng.sample(cards, size)) for cards in (DECK, crowded) for _ in range(150)]


@pytest.mark.parametrize(("size", "discards"), [(10, 0), (10, 1), (11, 1), (9, 1), (7, 1)])
def test_the_least_deadwood_with_and_without_a_discard(size, discards):
    for hand in hands(size):
        assert least_deadwood(sum(hand), discards) == min(map(deadwood, combinations(hand, size - discards)))


def test_the_best_discard_from_every_holding_of_one_suit():
    for lane in range(1, LANE + 1):
        hand = [card for card in DECK if card & lane]
        assert least_deadwood(lane, 1) == min(map(deadwood, combinations(hand, len(hand) - 1)))


def test_the_places_of_a_hand_come_in_order():
    for hand in hands(10):
        assert places(sum(hand)) == tuple(map(lowest, sorted(hand)))


def test_the_outs_are_the_cards_that_meld():
    for hand in hands(10):
        assert outs(sum(hand)) == sum(card for card in without(DECK, *hand) if melding_pairs(card, hand))
