"""Plays one turn in every slot of a batch, running each network once for all the slots."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

import numpy as np

from gintui.bots.network.belief import ODDS, SUIT_INPUTS
from gintui.bots.network.features import WIDTH
from gintui.bots.network.grid import GRID_INPUTS
from gintui.bots.network.weights import Matrix
from gintui.bots.simulation import batch, policy
from gintui.bots.simulation.batch import MAX_OPTIONS, Batch, Option
from gintui.bots.simulation.records import records

# Makes a function ready to run: it compiles it, or leaves it as it is.
Prepare = Callable[[Any], Any]


class Model(Protocol):
    def predict_belief(self, histories: Matrix) -> Matrix: ...

    def refine_belief(self, grids: Matrix, chances: Matrix) -> Matrix: ...

    def value(self, options: Matrix) -> Matrix: ...


class Refine(Enum):
    """When the belief's second stage runs. Each run costs about as much as the rest of the turn."""

    NEVER = auto()
    ONCE_A_TURN = auto()
    ALWAYS = auto()
    """As in play."""


class Step(NamedTuple):
    """The networks' inputs and outputs for one decision of every slot."""

    histories: Matrix
    first_stage: Matrix
    beliefs: Matrix
    values: Matrix


def zeros(*shape: int) -> Any:
    return np.zeros(shape, np.float32)


class Turns:
    """Its buffers serve up to `size` slots, in one thread."""

    def __init__(self, size: int, prepare: Prepare) -> None:
        self.prepare = prepare
        self._options, self._rows = records(Option, size * MAX_OPTIONS), zeros(size * MAX_OPTIONS, WIDTH)
        self._grids, self._odds = zeros(size, GRID_INPUTS), zeros(ODDS)

    def batch(self, slots: Any, scenarios: Any) -> Batch:
        return Batch(slots, scenarios, self._options, self._rows, self._odds)

    def steps(self, deals: Batch, model: Model, refine: Refine) -> Iterator[Step]:
        """Yields twice, when the moves are chosen and not yet played: the pick-ups, then the discards."""
        run, histories = self.prepare, zeros(len(deals.slots), 4 * SUIT_INPUTS)
        run(batch.start_turn)(deals, histories)
        first_stage = model.predict_belief(histories)
        beliefs = first_stage if refine is Refine.NEVER else first_stage.copy()
        for refines in (refine is not Refine.NEVER, refine is Refine.ALWAYS):
            if refines and len(which := self.deciding(deals)):
                beliefs[which] = model.refine_belief(
                    self.grids(deals, which, first_stage), first_stage[which]
                )
            values = model.value(self._rows[: run(batch.list_options)(deals, beliefs)])
            run(policy.choose)(deals, values)
            yield Step(histories, first_stage, beliefs, values)
            run(policy.play)(deals)

    def grids(self, deals: Batch, which: Any, first_stage: Matrix) -> Matrix:
        """The next call overwrites them."""
        self.prepare(batch.describe_grids)(deals, which, first_stage, self._grids)
        grids: Matrix = self._grids[: len(which)]
        return grids

    @staticmethod
    def deciding(deals: Batch) -> Any:
        """The numbers of the slots in which a network has to decide."""
        slots: Any = deals.slots
        is_simple = slots["styles"]["is_simple"][np.arange(len(slots)), slots["deal"]["turn"]]
        return np.flatnonzero(slots["is_deciding"] & ~is_simple)
