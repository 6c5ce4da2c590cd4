"""From playouts to each move's points, their standard errors, and the shares of the outcomes."""

from collections.abc import Mapping, Sequence
from enum import Enum
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from gintui.bots.network.evaluator import Choice
from gintui.bots.network.stakes import ending_results
from gintui.bots.simulation.simulator import DRAWN
from gintui.engine.rules import Rules
from gintui.engine.scoring import Outcome


class Ending(Enum):
    """The three ways to win a deal, and the two other results."""

    GIN = "gin"
    KNOCK = "knock"
    UNDERCUT = "undercut"
    LOST = "lost"
    DRAWN = "drawn"


_WINS = {
    Outcome.GIN: Ending.GIN,
    Outcome.BIG_GIN: Ending.GIN,
    Outcome.KNOCK: Ending.KNOCK,
    Outcome.UNDERCUT: Ending.UNDERCUT,
}


class MoveEstimate(NamedTuple):
    points: float
    """The deal points to expect, less the opponent's."""
    errors: Mapping[Choice, float]
    """The standard error of its difference in points from each move."""
    outcomes: Mapping[Ending, float]


class Rollout(NamedTuple):
    samples: int
    moves: Mapping[Choice, MoveEstimate]

    @property
    def best(self) -> Choice:
        return max(self.moves, key=lambda move: self.moves[move].points)

    def loss(self, move: Choice) -> float:
        return self.moves[self.best].points - self.moves[move].points

    def error(self, move: Choice) -> float:
        """The standard error of `loss`."""
        return self.moves[move].errors[self.best]

    def spread(self, move: Choice) -> float:
        """The standard deviation of `loss` from one sample to the next."""
        return self.error(move) * sqrt(self.samples)


def estimate(rules: Rules, moves: Sequence[Choice], playouts: Any) -> Rollout:
    """`playouts` are by move and by sample."""
    values = less_luck(playouts)
    covariance = np.atleast_2d(np.cov(values)) / values.shape[1]
    variances = covariance.diagonal()
    errors = np.sqrt(np.maximum(variances + variances[:, None] - 2 * covariance, 0)).tolist()
    found = {
        move: MoveEstimate(
            float(values[index].mean()),
            dict(zip(moves, errors[index], strict=True)),
            _outcomes(rules, playouts[index]),
        )
        for index, move in enumerate(moves)
    }
    return Rollout(values.shape[1], found)


def less_luck(playouts: Any) -> Any:
    """The values, less the multiples of their control variates that leave the least noise."""
    values, luck = playouts["value"], playouts["luck"]
    # What the moves share and how they differ depend on luck in different ways.
    shared, shared_luck = values.mean(axis=0, keepdims=True), luck.mean(axis=0, keepdims=True)
    return _residuals(shared, shared_luck) + _residuals(values - shared, luck - shared_luck)


def _residuals(values: Any, luck: Any) -> Any:
    rows = (luck - luck.mean(axis=1, keepdims=True)).reshape(values.size, -1)
    # The ridge keeps a rare measure, such as a gin, from being fitted to a few samples.
    multiples = np.linalg.solve(rows.T @ rows + np.eye(rows.shape[1]), rows.T @ values.ravel())
    return values - luck @ multiples


def _outcomes(rules: Rules, playouts: Any) -> dict[Ending, float]:
    results, tally = ending_results(rules, False), dict.fromkeys(Ending, 0)
    ends = playouts[["ender", "ending"]][playouts["plays_on"]].tolist()
    for ender, ending in ends:
        if ending == DRAWN:
            tally[Ending.DRAWN] += 1
        else:
            # In these results seat 0 ends the deal.
            result = results[ending]
            tally[_WINS[result.outcome] if result.winner == ender else Ending.LOST] += 1
    return {ending: count / len(ends) for ending, count in tally.items()} if ends else {}
