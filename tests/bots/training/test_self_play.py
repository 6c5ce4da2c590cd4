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
from gintui.bots.training import batch
from gintui.bots.training.batch import Exploration
from gintui.bots.training.scenarios import as_records, sample_scenarios
from gintui.bots.training.self_play import SelfPlay
from gintui.bots.training.targets import ExampleBuffer
from tests.bots.training.test_simulator import CARD_AT

NO_EXPLORATION = Exploration(noise=0, random_moves=0, declined_knocks=0, declined_gins=0, simple_opponents=0)


def plain(function):
    return function


@pytest.mark.parametrize(
    "rules", [Rules(), Rules("modern", knock_limit=4, target=40)], ids=["standard", "house"]
)
def test_without_exploring_it_plays_the_deals_that_master_plays(rules):
    random.seed(2)
    stakes = stakes_of(rules, rules.knock_limit, False, points_to_go(Match.new(rules).sheet, 0))
    play = SelfPlay(1, as_records([(stakes, stakes)]), NO_EXPLORATION, plain)
    (slot,), no_examples = play.batch.slots, ExampleBuffer([], [], [0])
    for _ in range(4):
        batch.redeal_finished(play.batch)
        match = Match.new(rules).deal([CARD_AT[place] for place in slot.deal.deck], dealer=1)
        while not slot.deal.over:
            assert [seen.hand for seen in slot.seats] == list(map(sum, match.current.hands))
            play.turn(shipped_network(), no_examples)
            mover = match.turn
            while match.turn == mover:
                match = match.apply(LEVELS["master"].choose(match.view(mover), Random(0)))
        if match.current.knock:
            match = match.apply(match.current.decision.best_defence())
        assert np.sign(slot.payoff) == {0: 1, 1: -1, None: 0}[match.current.result.winner]


def test_the_shipped_networks_predict_the_examples_of_new_deals():
    network = shipped_network()
    experience = SelfPlay(8, sample_scenarios(40, Random(1)), Exploration(), plain).play(
        network, cycles=16, seed=1
    )
    options, payoffs = experience.values
    assert experience.deals > 15
    assert options.shape[1] == features.WIDTH
    assert np.abs(options).max() < 20
    assert np.nanmean((network.value(options) - payoffs) ** 2) < 0.7 * np.nanvar(payoffs)
    histories, labels = experience.beliefs
    held = [belief.output_of(place) + belief.HELD for place in CARD_AT]
    assert set(np.nansum(labels[:, held], axis=1)) == {10}
    assert np.nanmean((network.predict_belief(histories) - labels)[:, held] ** 2) < 0.85 * np.nanvar(
        labels[:, held]
    )
