"""Self-play as plain Python, so that it needs neither torch nor numba."""

import random
from random import Random

import numpy as np
import pytest

from gintui.bots.network import belief, features
from gintui.bots.network.weights import shipped_network
from gintui.bots.simulation.turns import Refine
from gintui.bots.training.opponents import Exploration, Mix
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.self_play import SelfPlay
from tests.support.simulation import CARD_AT, plain

HELD = [belief.output_of(place) + belief.HELD for place in CARD_AT]


@pytest.fixture(scope="module")
def experience():
    play = SelfPlay(8, sample_scenarios(40, Random(1)), Mix(), Exploration(), plain)
    return play.play(shipped_network(), Refine.NEVER, with_grids=True, cycles=16, seed=1)


@pytest.mark.slow
def test_the_shipped_value_network_predicts_the_examples_of_new_deals(experience):
    options, payoffs = experience.values
    assert experience.deals > 15
    assert options.shape[1] == features.WIDTH
    assert np.abs(options).max() < 20
    assert np.nanmean((shipped_network().value(options) - payoffs) ** 2) < 0.7 * np.nanvar(payoffs)


def test_both_stages_of_the_shipped_belief_predict_the_true_hands(experience):
    network, (histories, labels) = shipped_network(), experience.beliefs
    grids, chances, grid_labels = map(np.concatenate, zip(*experience.grids, strict=True))
    for predicted, truth in (
        (network.predict_belief(histories), labels),
        (network.refine_belief(grids, chances), grid_labels),
    ):
        assert set(np.nansum(truth[:, HELD], axis=1)) == {10}
        assert np.nanmean((predicted - truth)[:, HELD] ** 2) < 0.85 * np.nanvar(truth[:, HELD])


def test_each_kind_of_opponent_has_its_share_of_the_deals():
    random.seed(1)
    mix = Mix()
    play = SelfPlay(1000, sample_scenarios(1, Random(1)), mix, Exploration(), plain)
    play.redeal_finished()
    styles = play.batch.slots["styles"]
    kinds = styles["is_simple"], styles["knocks_at_once"], styles["noise"] == mix.careless_noise
    assert [kind.sum() / 1000 for kind in kinds] == pytest.approx(mix[:3], abs=0.025)
