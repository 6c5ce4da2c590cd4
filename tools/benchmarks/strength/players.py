"""The levels as the simulator plays them, and `master` with other weights."""

from typing import NamedTuple

import numpy as np

from gintui.bots.levels import EXPERT_NOISE
from gintui.bots.network import features, weights
from gintui.bots.simulation.batch import Style
from gintui.bots.simulation.turns import Refine
from gintui.bots.training.torch_model import FastNetwork, fastest_precision


class Player(NamedTuple):
    model: object
    refine: Refine
    style: Style
    is_casual: bool = False


class _NoNetwork:
    def predict_belief(self, histories):
        return histories

    def value(self, options):
        return options


def player(name):
    """A level but `beginner`, or a file of weights."""
    if name in ("baseline", "casual"):
        return Player(_NoNetwork(), Refine.NEVER, Style(0.0, False, True), name == "casual")
    arrays = _arrays(weights.SHIPPED if name in ("master", "expert") else name)
    refine = Refine.ALWAYS if weights.layers_of("grid", arrays) else Refine.NEVER
    style = Style(EXPERT_NOISE if name == "expert" else 0.0, False, False)
    return Player(FastNetwork(arrays, fastest_precision()), refine, style)


def _arrays(path):
    """An earlier release's value network lacks some of today's inputs, so they get weights of zero."""
    with np.load(path) as file:
        arrays = {name: file[name].astype(np.float32) for name in weights.shapes() if name in file}
        first = arrays["value.0.own"]
        rows = dict(zip(file["inputs"].item().decode().split()[-len(first) :], first, strict=True))
    assert rows.keys() <= set(features.INPUT_NAMES), "these weights need an input that is gone"
    unused = np.zeros_like(first[0])
    return arrays | {"value.0.own": np.array([rows.get(name, unused) for name in features.INPUT_NAMES])}
