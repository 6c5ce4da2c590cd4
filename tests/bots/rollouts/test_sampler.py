"""The sampler of hidden hands, as plain Python."""

from random import Random

import numpy as np
import pytest

from gintui import Match, Rules
from gintui.bots.levels import LEVELS
from gintui.bots.masks import ALL_CARDS, least_deadwood, places
from gintui.bots.network import belief
from gintui.bots.network.evaluator import Evaluator
from gintui.bots.rollouts.sampler import sample_pool
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import TAKE, Move, Verb
from tests.support.matches import with_hidden_cards_moved
from tests.support.simulation import plain


def pool_of(match, size):
    evaluator = Evaluator.of(match.view(match.turn))
    return evaluator, sample_pool(evaluator.seen, evaluator.belief, 1, plain, size)


def position_after(moves, choose=lambda view: LEVELS["casual"].choose(view, Random(0))):
    match = Match.new(Rules("straight")).deal(Random(3).sample(DECK, len(DECK)))
    for _ in range(moves):
        match = match.apply(choose(match.view(match.turn)))
    return match


def only_takes(view):
    return Move(Verb.DISCARD, view.hand[0]) if view.phase is Phase.DISCARD else TAKE


@pytest.mark.parametrize("match", [position_after(0), position_after(25), position_after(44, only_takes)])
def test_every_hand_is_one_that_the_opponent_could_hold(match):
    evaluator, pool = pool_of(match, 64)
    seen = evaluator.seen
    for hand in pool.hands.tolist():
        assert (hand.bit_count(), hand & seen.their_takes, hand & (seen.hand | seen.pile)) == (
            10,
            seen.their_takes,
            0,
        )
    assert (pool.chances.sum(), pool.chances.min() >= 0) == (pytest.approx(1), True)


def test_together_the_hands_have_the_chances_of_the_belief():
    evaluator, pool = pool_of(position_after(25), 1024)
    held = [pool.chances @ (pool.hands >> card & 1) - evaluator.odds[card] for card in places(ALL_CARDS)]
    deadwoods = np.array([least_deadwood(hand, 0) for hand in pool.hands.tolist()])
    steps = [pool.chances @ (deadwoods <= step) for step in belief.DEADWOOD_STEPS]
    assert np.abs(held).mean() < 0.015
    assert steps == pytest.approx(evaluator.odds[belief.THEIR_HAND :][: len(steps)], abs=0.04)


def test_no_hidden_card_reaches_it():
    match = position_after(25)
    other = with_hidden_cards_moved(match, match.turn, Random(1))
    assert other.current.hands != match.current.hands
    assert np.array_equal(pool_of(match, 64)[1], pool_of(other, 64)[1])
