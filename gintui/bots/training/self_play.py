"""Plays a batch of self-play deals and collects training examples."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from gintui.bots.network.belief import ODDS, SUIT_INPUTS, SUIT_OUTPUTS
from gintui.bots.network.features import HEADS, WIDTH
from gintui.bots.network.weights import Matrix
from gintui.bots.training import batch, policy
from gintui.bots.training.batch import MAX_OPTIONS, Batch, Exploration, Option, Slot
from gintui.bots.training.records import records
from gintui.bots.training.targets import ExampleBuffer

# One turn in three is an example for the belief network, as consecutive turns are nearly alike.
TURNS_PER_CYCLE = 3
# torch prepares a kernel for each shape that it meets, so the options are valued in few batch sizes.
_ROW_COUNT_STEP = 64


class Model(Protocol):
    def predict_belief(self, histories: Matrix) -> Matrix: ...

    def value(self, options: Matrix) -> Matrix: ...


class Examples(NamedTuple):
    inputs: Matrix
    targets: Matrix


class Experience(NamedTuple):
    deals: int
    beliefs: Examples
    values: Examples


def _zeros(*shape: int) -> Any:
    return np.zeros(shape, np.float32)


class SelfPlay:
    def __init__(
        self, size: int, scenarios: Any, exploration: Exploration, prepare: Callable[[Any], Any]
    ) -> None:
        """`prepare` makes a function ready to run: it compiles it, or leaves it as it is."""
        self._slots = records(Slot, size)
        self._slots["deal"]["over"] = True
        most = size * MAX_OPTIONS
        self._rows, self._size, self._prepare = _zeros(most, WIDTH), size, prepare
        self.batch = Batch(
            self._slots, scenarios, exploration, records(Option, most), self._rows, _zeros(ODDS)
        )

    def play(self, network: Model, cycles: int, seed: int) -> Experience:
        run, size = self._prepare, self._size
        run(batch.reseed)(seed)
        # A turn makes two examples at most, but they come in bursts as deals end.
        most = size * (2 * TURNS_PER_CYCLE * cycles + 16)
        options, payoffs = _zeros(most, WIDTH), _zeros(most, HEADS)
        examples = ExampleBuffer(options, payoffs, np.zeros(1, np.int64))
        histories, labels = _zeros(cycles, size, 4 * SUIT_INPUTS), _zeros(cycles, size, 4 * SUIT_OUTPUTS)
        labels[:] = np.nan
        before = self._slots["deals_played"].sum()
        for cycle in range(cycles):
            run(batch.redeal_finished)(self.batch)
            run(batch.label_hands)(self.batch, labels[cycle])
            histories[cycle] = self.turn(network, examples)
            self.turn(network, examples)
            run(batch.label_replies)(self.batch, labels[cycle])
            self.turn(network, examples)
        deals, count = int(self._slots["deals_played"].sum() - before), examples.count[0]
        labelled = ~np.isnan(labels).all(axis=-1)
        return Experience(
            deals, Examples(histories[labelled], labels[labelled]), Examples(options[:count], payoffs[:count])
        )

    def turn(self, network: Model, examples: ExampleBuffer) -> Matrix:
        """Plays one turn in every slot, and returns what each mover had seen before it."""
        run, histories = self._prepare, _zeros(self._size, 4 * SUIT_INPUTS)
        run(batch.redeal_finished)(self.batch)
        run(batch.describe_histories)(self.batch, histories)
        beliefs = network.predict_belief(histories)
        for after_drawing, move in ((False, policy.pick_up), (True, policy.put_down)):
            count = run(batch.list_options)(self.batch, beliefs, after_drawing)
            run(move)(self.batch, network.value(self._rows[: count + -count % _ROW_COUNT_STEP]), examples)
        return np.asarray(histories)
