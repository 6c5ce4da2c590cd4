"""The fast solver of the features, against the engine's."""

from itertools import combinations
from random import Random

import pytest

from gintui import deadwood
from gintui.bots.masks import least_deadwood, outs
from gintui.bots.patterns import melds_with_two
from gintui.engine.cards import DECK, without


def hands(size):
    """Half of them from a few ranks, where sets and runs compete for the same cards."""
    chance = Random(size)
    crowded = [card for card in DECK if card.rank <= 5]
    return [tuple(chance.sample(cards, size)) for cards in (DECK, crowded) for _ in range(150)]


@pytest.mark.parametrize("discards", [0, 1])
def test_the_least_deadwood_with_and_without_a_discard(discards):
    for hand in hands(10 + discards):
        assert least_deadwood(sum(hand), discards) == min(map(deadwood, combinations(hand, 10)))


def test_the_outs_are_the_cards_that_meld():
    for hand in hands(10):
        assert outs(sum(hand)) == sum(card for card in without(DECK, *hand) if melds_with_two(card, hand))
