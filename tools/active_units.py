"""Finds the hidden units that rollouts keep: `python -m tools.active_units`.

It needs the train extra. For new weights, copy what it prints into `gintui/bots/rollouts/pruning.py`.
"""

from collections import defaultdict
from random import Random

import numpy as np

from gintui.bots.network.weights import (
    BELIEF_SIZES,
    VALUE_SIZES,
    Network,
    dense,
    digest_of,
    layers_of,
    shipped_network,
)
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.turns import Refine
from gintui.bots.training.opponents import Exploration, Mix
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.self_play import SelfPlay

_SEED, _SLOTS, _CYCLES = 1, 256, 150
# A unit is kept if it fires for at least this share of the inputs.
_LEAST_SHARE = 1e-5


class Watcher:
    """A model for self-play, which counts how often each unit fires."""

    def __init__(self, network):
        self._network, self.fired, self.inputs = network, defaultdict(int), defaultdict(int)

    def predict_belief(self, histories):
        for layer, units in enumerate(BELIEF_SIZES[1:-1]):
            names = tuple(f"belief.{each}." for each in range(layer + 1))
            cut = Network(
                {name: each for name, each in self._network.arrays.items() if name.startswith(names)}
            )
            # Its last layer ends in a sigmoid.
            self._count(("belief", layer), cut.predict_belief(histories).reshape(-1, units) > 0.5)
        return self._network.predict_belief(histories)

    def value(self, options):
        layers = layers_of("value", self._network.arrays)
        for layer in range(len(VALUE_SIZES[1:-1])):
            self._count(("value", layer), dense(layers[: layer + 1], options) > 0)
        return self._network.value(options)

    def _count(self, layer, fires):
        self.fired[layer] += fires.sum(axis=0)
        self.inputs[layer] += len(fires)


def main():
    """Under the rules, scores, opponents and random moves of training."""
    watcher, scenarios = Watcher(shipped_network()), sample_scenarios(2000, Random(_SEED))
    self_play = SelfPlay(_SLOTS, scenarios, Mix(), Exploration(), compiled)
    self_play.play(watcher, Refine.NEVER, False, _CYCLES, _SEED)
    print(f'_DIGEST = "{digest_of(shipped_network())}"\n_ACTIVE = {{')
    for (part, layer), fired in watcher.fired.items():
        units = np.flatnonzero(fired >= _LEAST_SHARE * watcher.inputs[part, layer]).tolist()
        bits = sum(1 << unit for unit in units)
        print(f'    ("{part}", {layer}): 0x{bits:X},  # {len(units)} of {len(fired)}')
    print("}")


if __name__ == "__main__":
    main()
