"""Plays a batch of self-play deals and collects training examples."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gintui.bots.network.belief import SUIT_INPUTS, SUIT_OUTPUTS
from gintui.bots.network.features import WIDTH
from gintui.bots.network.heads import DRAW, HEADS
from gintui.bots.network.weights import Matrix
from gintui.bots.simulation import policy
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.luck import MEASURES
from gintui.bots.simulation.records import records
from gintui.bots.simulation.turns import Model, Prepare, Refine, Step, Turns, zeros
from gintui.bots.training import opponents, recorder
from gintui.bots.training.opponents import Exploration, Mix, SlotLog
from gintui.bots.training.targets import ExampleBuffer

# One turn in three is an example for the belief, as consecutive turns are nearly alike.
TURNS_PER_CYCLE = 3
# The first turns of a deal teach the belief's second stage little, so it gets only this share of them.
_FIRST_TURNS, _SHARE_OF_FIRST_TURNS = 4, 0.25

# Inputs, and then targets. NaN means no target.
Examples = tuple[Matrix, ...]


class Experience(NamedTuple):
    deals: int
    beliefs: Examples
    grids: Sequence[Examples]
    values: Examples


class SelfPlay:
    def __init__(
        self, size: int, scenarios: Any, mix: Mix, exploration: Exploration, prepare: Prepare
    ) -> None:
        self._slots, self._logs = records(Slot, size), records(SlotLog, size)
        self._slots["deal"]["over"] = True
        self._turns, self._mix, self._exploration = Turns(size, prepare), mix, exploration
        self.batch = self._turns.batch(self._slots, scenarios)

    def play(self, model: Model, refine: Refine, with_grids: bool, cycles: int, seed: int) -> Experience:
        run, size, rng = self._turns.prepare, len(self._slots), np.random.default_rng(seed)
        run(policy.reseed)(seed)
        # A turn makes two examples at most, but they come in bursts as deals end.
        most = size * (2 * TURNS_PER_CYCLE * cycles + 16)
        options, payoffs = zeros(most, WIDTH), zeros(most, HEADS)
        examples = ExampleBuffer(options, payoffs, np.zeros(1, np.int64))
        histories, labels = zeros(cycles, size, 4 * SUIT_INPUTS), zeros(cycles, size, 4 * SUIT_OUTPUTS)
        labels[:] = np.nan
        before, grids = self._logs["deals_played"].sum(), []
        for cycle in range(cycles):
            self.redeal_finished()
            run(recorder.label_hands)(self.batch, self._logs, labels[cycle])
            # Half of the second stage's examples are from after the draw, if there is one.
            due, inputs = self._choose_grids(rng) * with_grids, []
            for has_drawn, step in enumerate(self.turn(model, refine, examples)):
                histories[cycle] = step.histories
                waits = (self._slots["decision"]["head"] == DRAW) & (cycle % 2 > has_drawn)
                which = np.flatnonzero(due & ~waits & self._slots["is_deciding"])
                inputs.append((which, self._turns.grids(self.batch, which, step.first_stage).copy()))
                due = due & waits
            list(self.turn(model, refine, examples))
            run(recorder.label_replies)(self._logs, labels[cycle])
            list(self.turn(model, refine, examples))
            grids += [(rows, step.first_stage[which], labels[cycle, which]) for which, rows in inputs]
        deals, count = int(self._logs["deals_played"].sum() - before), examples.count[0]
        labelled = ~np.isnan(labels).all(axis=-1)
        return Experience(
            deals, (histories[labelled], labels[labelled]), grids, (options[:count], payoffs[:count])
        )

    def redeal_finished(self) -> None:
        self._turns.prepare(opponents.redeal_finished)(self.batch, self._logs, self._mix, self._exploration)

    def turn(self, model: Model, refine: Refine, examples: ExampleBuffer) -> Iterator[Step]:
        """Plays one turn in every slot, and yields as `Turns.steps` does."""
        run, exploration, luck = self._turns.prepare, self._exploration, zeros(MEASURES)
        self.redeal_finished()
        run(recorder.begin_turn)(self.batch, self._logs, exploration)
        for step in self._turns.steps(self.batch, model, refine):
            run(recorder.record_decisions)(self.batch, self._logs, step.values, exploration, luck, examples)
            yield step
        run(recorder.end_turn)(self.batch, self._logs, examples)

    def _choose_grids(self, rng: np.random.Generator) -> Any:
        shares = np.where(self._logs["turns"] < _FIRST_TURNS, _SHARE_OF_FIRST_TURNS, 1.0)
        return (self._logs["labelled_cards"] != 0) & (rng.random(len(shares)) < shares)
