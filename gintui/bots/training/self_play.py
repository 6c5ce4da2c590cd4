"""Runs a room of tables with the networks, and gathers what they have to teach."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from gintui.bots.network.belief import ODDS, SUIT_INPUTS, SUIT_OUTPUTS
from gintui.bots.network.features import HEADS, WIDTH
from gintui.bots.network.weights import Matrix
from gintui.bots.training import batch as tables
from gintui.bots.training import policy as turns
from gintui.bots.training.batch import MOST_OPTIONS, Habits, LobbyState, Option, Table
from gintui.bots.training.records import records
from gintui.bots.training.targets import Lessons

# One turn in three teaches the belief network: turns close together say much the same.
TURNS_A_CYCLE = 3
# torch prepares a kernel for each shape that it meets, so the options are valued in few batch sizes.
_BATCH_STEP = 64


class Judge(Protocol):
    def believe(self, histories: Matrix) -> Matrix: ...

    def value(self, options: Matrix) -> Matrix: ...


class Examples(NamedTuple):
    inputs: Matrix
    answers: Matrix


class Harvest(NamedTuple):
    deals: int
    beliefs: Examples
    values: Examples


def _zeros(*shape: int) -> Any:
    return np.zeros(shape, np.float32)


class SelfPlay:
    def __init__(self, size: int, situations: Any, habits: Habits, prepare: Callable[[Any], Any]) -> None:
        """`prepare` makes a function ready to run: it compiles it, or leaves it as it is."""
        self._tables = records(Table, size)
        self._tables["deal"]["over"] = True
        most = size * MOST_OPTIONS
        self._rows, self._size, self._prepare = _zeros(most, WIDTH), size, prepare
        self.room = LobbyState(
            self._tables, situations, habits, records(Option, most), self._rows, _zeros(ODDS)
        )

    def play(self, network: Judge, cycles: int, seed: int) -> Harvest:
        run, size = self._prepare, self._size
        run(tables.reseed)(seed)
        # A turn makes two lessons at most, but they come in bursts as deals end.
        most = size * (2 * TURNS_A_CYCLE * cycles + 16)
        options, payoffs = _zeros(most, WIDTH), _zeros(most, HEADS)
        lessons = Lessons(options, payoffs, np.zeros(1, np.int64))
        histories, labels = _zeros(cycles, size, 4 * SUIT_INPUTS), _zeros(cycles, size, 4 * SUIT_OUTPUTS)
        labels[:] = np.nan
        before = self._tables["deals_played"].sum()
        for cycle in range(cycles):
            run(tables.deal_where_needed)(self.room)
            run(tables.label_hands)(self.room, labels[cycle])
            histories[cycle] = self.turn(network, lessons)
            self.turn(network, lessons)
            run(tables.label_replies)(self.room, labels[cycle])
            self.turn(network, lessons)
        deals, count = int(self._tables["deals_played"].sum() - before), lessons.count[0]
        labelled = ~np.isnan(labels).all(axis=-1)
        return Harvest(
            deals, Examples(histories[labelled], labels[labelled]), Examples(options[:count], payoffs[:count])
        )

    def turn(self, network: Judge, lessons: Lessons) -> Matrix:
        """Plays one turn at every table, and returns what each mover had seen before it."""
        run, histories = self._prepare, _zeros(self._size, 4 * SUIT_INPUTS)
        run(tables.deal_where_needed)(self.room)
        run(tables.describe_histories)(self.room, histories)
        beliefs = network.believe(histories)
        for after_drawing, move in ((False, turns.pick_up), (True, turns.put_down)):
            count = run(tables.list_options)(self.room, beliefs, after_drawing)
            run(move)(self.room, network.value(self._rows[: count + -count % _BATCH_STEP]), lessons)
        return np.asarray(histories)
