"""The sampler of hidden hands, as plain Python."""

from random import Random

import numpy as np
import pytest

from gintui import Match, Rules, parse_cards
from gintui.bots.levels import LEVELS
from gintui.bots.masks import ALL_CARDS, COUNT_MASK, least_deadwood, places, solve
from gintui.bots.network import belief
from gintui.bots.network.calibration import against_master
from gintui.bots.network.evaluator import Evaluator
from gintui.bots.network.seen import Seen
from gintui.bots.rollouts.critic import Shape
from gintui.bots.rollouts.sampler import raked_pool, sample_pool, shapes_of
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


def test_together_the_hands_have_the_chances_of_the_corrected_belief():
    evaluator, pool = pool_of(position_after(25), 1024)
    odds = [0.0] * belief.ODDS
    belief.fill_odds(evaluator.seen, against_master(evaluator.belief).tolist(), odds)
    held = [pool.chances @ (pool.hands >> card & 1) - odds[card] for card in places(ALL_CARDS)]
    deadwoods = np.array([least_deadwood(hand, 0) for hand in pool.hands.tolist()])
    steps = [pool.chances @ (deadwoods <= step) for step in belief.DEADWOOD_STEPS]
    assert np.abs(held).mean() < 0.015
    assert steps == pytest.approx(odds[belief.THEIR_HAND :][: len(steps)], abs=0.04)


def test_the_hands_have_less_deadwood_than_the_belief_expects_of_its_mixed_opponents():
    evaluator = pool_of(position_after(25), 64)[0]
    pool = raked_pool(evaluator.seen, evaluator.belief, 1, plain, 512)
    deadwoods = np.array([least_deadwood(hand, 0) for hand in pool.hands.tolist()])
    believed = evaluator.odds[belief.THEIR_HAND + belief.DEADWOOD_STEPS.index(20)]
    assert pool.chances @ (deadwoods <= 20) > believed + 0.015


def test_the_critic_makes_hands_with_long_melds_rarer():
    evaluator, pool = pool_of(position_after(25), 256)
    raked = raked_pool(evaluator.seen, evaluator.belief, 1, plain, 256)
    is_long = np.array([solve(hand, 0)[0] & COUNT_MASK in (2, 5) for hand in pool.hands.tolist()])
    assert 0 < pool.chances @ is_long < 0.6 * (raked.chances @ is_long)


def test_the_critic_sees_what_a_hand_could_lay_off():
    mine = sum(parse_cards("9S 9H 9D 4D 5D 6D 2C 3C 3H QH 7D"))
    theirs = sum(parse_cards("5S 6S 7S 9C 8D 2H AC KH KC KS"))
    shape = Shape(*shapes_of(Seen(hand=mine), np.array([theirs]), plain)[0])
    assert (shape.deadwood_to_14, shape.deadwood_to_20) == (0, 1)
    assert shape.share_laid_off == pytest.approx(17 / 20)


def test_no_hidden_card_reaches_it():
    match = position_after(25)
    other = with_hidden_cards_moved(match, match.turn, Random(1))
    assert other.current.hands != match.current.hands
    assert np.array_equal(pool_of(match, 64)[1], pool_of(other, 64)[1])
