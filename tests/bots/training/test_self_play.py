"""Self-play as plain Python, so that it needs neither torch nor numba."""

import random
from random import Random

import numpy as np
import pytest

from gintui import Match, Rules
from gintui.bots.levels import LEVELS
from gintui.bots.network import belief, features
from gintui.bots.network.stakes import points_to_go, stakes_of
from gintui.bots.network.weights import shipped_network
from gintui.bots.training import batch as tables
from gintui.bots.training.batch import Habits
from gintui.bots.training.scenarios import as_records, sample_situations
from gintui.bots.training.self_play import SelfPlay
from gintui.bots.training.targets import Lessons
from tests.bots.training.test_simulator import CARD_AT

AT_THEIR_BEST = Habits(noise=0, slips=0, declined_knocks=0, declined_gins=0, simple_opponents=0)


def plain(function):
    return function


@pytest.mark.parametrize(
    "rules", [Rules(), Rules("modern", knock_limit=4, target=40)], ids=["standard", "house"]
)
def test_without_exploring_it_plays_the_deals_that_master_plays(rules):
    random.seed(2)
    stakes = stakes_of(rules, rules.knock_limit, False, points_to_go(Match.new(rules).sheet, 0))
    play = SelfPlay(1, as_records([(stakes, stakes)]), AT_THEIR_BEST, plain)
    (table,), no_lessons = play.room.tables, Lessons([], [], [0])
    for _ in range(4):
        tables.deal_where_needed(play.room)
        match = Match.new(rules).deal([CARD_AT[place] for place in table.deal.deck], dealer=1)
        while not table.deal.over:
            assert [seen.hand for seen in table.seats] == list(map(sum, match.current.hands))
            play.turn(shipped_network(), no_lessons)
            mover = match.turn
            while match.turn == mover:
                match = match.apply(LEVELS["master"].choose(match.view(mover), Random(0)))
        if match.current.knock:
            match = match.apply(match.current.decision.best_defence())
        assert np.sign(table.payoff) == {0: 1, 1: -1, None: 0}[match.current.result.winner]


def test_the_shipped_networks_predict_the_lessons_of_new_deals():
    network = shipped_network()
    harvest = SelfPlay(8, sample_situations(40, Random(1)), Habits(), plain).play(network, cycles=16, seed=1)
    options, payoffs = harvest.values
    assert harvest.deals > 15
    assert options.shape[1] == features.WIDTH
    assert np.abs(options).max() < 20
    assert np.nanmean((network.value(options) - payoffs) ** 2) < 0.7 * np.nanvar(payoffs)
    histories, labels = harvest.beliefs
    held = [belief.output_of(place) + belief.HELD for place in CARD_AT]
    assert set(np.nansum(labels[:, held], axis=1)) == {10}
    assert np.nanmean((network.believe(histories) - labels)[:, held] ** 2) < 0.85 * np.nanvar(labels[:, held])
