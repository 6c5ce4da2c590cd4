"""The networks that rollouts use, against the whole ones."""

from random import Random

import pytest

from gintui import Rules
from gintui.bots.network import evaluator
from gintui.bots.network.analysis import analyse
from gintui.bots.network.weights import Network, shipped_network
from gintui.bots.rollouts import pruning
from gintui.bots.rollouts.pruning import pruned_network
from gintui.engine.rules import PRESETS
from tests.bots.network.test_analysis import decisions


def test_the_units_were_measured_for_the_shipped_weights():
    pruned, whole = (
        sum(each.size for each in network.arrays.values())
        for network in (pruned_network(), shipped_network())
    )
    assert pruned < 0.7 * whole


@pytest.mark.parametrize("preset", PRESETS)
def test_they_give_the_same_values(preset, monkeypatch):
    rng = Random(preset)
    views = [each.view(each.turn) for each in decisions(Rules(preset), rng, most_deals=1)][::4]

    def values():
        return [value.points for view in views for value in analyse(view).moves.values()]

    whole = values()
    monkeypatch.setattr(evaluator, "shipped_network", pruned_network)
    assert values() == pytest.approx(whole, abs=0.01)


def test_other_weights_are_left_whole(monkeypatch):
    other = Network({name: 2 * array for name, array in shipped_network().arrays.items()})
    monkeypatch.setattr(pruning, "shipped_network", lambda: other)
    assert pruned_network.__wrapped__() is other
