"""Samples the opponent's hidden hand, from one seat's view alone.

The belief gives some 200 separate chances: that each card is held, loose, wanted and so on, and that the
deadwood is at most each step. The sampler proposes whole hands, and weights them as evenly as it can so
that together they have those chances (maximum entropy, or raking), as corrected for an opponent like
`master`. The critic then adjusts the weights.
"""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from gintui.bots.masks import ALL_CARDS, PLACES, places
from gintui.bots.network.belief import HAND_START, HELD, LOOSE, SUIT_OUTPUTS, output_of
from gintui.bots.network.calibration import DEADWOOD_OUTPUTS, against_master, deadwood_steps
from gintui.bots.network.seen import Seen
from gintui.bots.network.weights import Matrix
from gintui.bots.rollouts import critic, proposals
from gintui.bots.simulation import policy
from gintui.bots.simulation.records import as_record, records
from gintui.bots.simulation.turns import Prepare, zeros

POOL = 2048
# Small pools come first, each to adjust the weights with which the next is proposed.
_TRIAL_SHARES = (8, 8, 4)
_NEWTON_STEPS, _CLOSE_ENOUGH = 12, 0.002
# The chances are estimates and may contradict each other, so each is matched only nearly (a ridge penalty).
_RIDGE, _LEAST_RIDGE, _DEADWOOD_RIDGE = 0.3, 0.005, 0.05
_CARDS = np.array(places(ALL_CARDS))
_FACTS = np.array([output_of(card) for card in places(ALL_CARDS)])


class Pool(NamedTuple):
    hands: NDArray[np.int64]
    chances: NDArray[np.float64]

    def draw(self, size: int, rng: np.random.Generator) -> NDArray[np.int64]:
        return rng.choice(self.hands, size, p=self.chances)


def sample_pool(seen: Seen, belief: Matrix, seed: int, prepare: Prepare, size: int = POOL) -> Pool:
    """`belief` is the row of outputs for `seen`."""
    hands, chances = raked_pool(seen, belief, seed, prepare, size)
    chances = chances * np.exp(shapes_of(seen, hands, prepare) @ astuple(critic.WEIGHTS))
    return Pool(hands, chances / chances.sum())


def shapes_of(seen: Seen, hands: NDArray[np.int64], prepare: Prepare) -> Matrix:
    rows: Matrix = zeros(len(hands), len(critic.Shape.names()))
    prepare(critic.describe_shapes)(seen.hand, hands, rows)
    return rows


def raked_pool(seen: Seen, belief: Matrix, seed: int, prepare: Prepare, size: int = POOL) -> Pool:
    """Before the critic."""
    record = records(Seen, 1)
    record[0], belief = as_record(seen), against_master(belief)
    belief[DEADWOOD_OUTPUTS] = deadwood_steps(belief)
    prepare(policy.reseed)(seed)

    def propose(count: int) -> tuple[NDArray[np.int64], NDArray[np.int64], Matrix]:
        hands, kinds = np.zeros((2, count), np.int64)
        labels = np.full((count, 4 * SUIT_OUTPUTS), np.nan, np.float32)
        prepare(proposals.propose_hands)(
            record[0], proposals.Weights(*weights), zeros(proposals.TRIPLES), hands, kinds
        )
        prepare(proposals.label_hands)(record[0], hands, labels)
        return hands, kinds, labels

    wanted, kind_weights = _melded_and_loose(belief), zeros(proposals.KINDS) + 1
    weights: list[Any] = [*(share.copy() for share in wanted), kind_weights]
    for share in _TRIAL_SHARES:
        _, kinds, labels = propose(size // share)
        chances = _matching_the_deadwood(labels, belief)
        kind_weights[:] = np.bincount(kinds, chances, proposals.KINDS) + 0.003
        for weight, target, found in zip(weights, wanted, _melded_and_loose(chances @ labels), strict=False):
            weight *= ((target + 0.01) / (found + 0.01)) ** 0.5
    hands, _, labels = propose(size)
    return Pool(hands, _raked(labels, belief))


def _melded_and_loose(chances: Matrix) -> tuple[Matrix, Matrix]:
    """By place. Never zero, as the opponent may hold anything."""
    melded, loose, known = zeros(PLACES), zeros(PLACES), np.nan_to_num(chances)
    loose[_CARDS] = np.maximum(known[_FACTS + LOOSE], 0.002)
    melded[_CARDS] = np.maximum(known[_FACTS + HELD] - loose[_CARDS], 0.002)
    return melded, loose


def _matching_the_deadwood(labels: Matrix, belief: Matrix) -> Matrix:
    """Chances for the hands, under which each band of deadwood is as likely as the belief says."""
    bands = len(DEADWOOD_OUTPUTS) - labels[:, DEADWOOD_OUTPUTS].sum(axis=1).astype(int)
    chances = (np.diff(belief[DEADWOOD_OUTPUTS], prepend=0, append=1) + 1e-5)[bands] / np.bincount(bands)[
        bands
    ]
    return np.asarray(chances / chances.sum(), np.float32)


def _raked(labels: Matrix, belief: Matrix) -> NDArray[np.float64]:
    """Chances for the hands under which each label averages its belief, by Newton's method."""
    start = np.log(_matching_the_deadwood(labels, belief))
    # The other suits only repeat the deadwood's steps.
    labels.reshape(len(labels), 4, -1)[:, 1:, HAND_START:] = np.nan
    used = np.flatnonzero(np.fmax.reduce(labels) > np.fmin.reduce(labels))
    target = belief[used]
    residuals = np.nan_to_num(labels[:, used] - target, copy=False)
    ridge, multipliers = _RIDGE * target * (1 - target) + _LEAST_RIDGE, zeros(len(used))
    ridge[np.isin(used, DEADWOOD_OUTPUTS)] *= _DEADWOOD_RIDGE

    def chances_and_loss(multipliers: Matrix) -> tuple[Matrix, float]:
        scores = start + residuals @ multipliers
        weights = np.exp(scores - scores.max())
        return weights / weights.sum(), float(
            scores.max() + np.log(weights.sum()) + ridge @ multipliers**2 / 2
        )

    chances, loss = chances_and_loss(multipliers)
    for _ in range(_NEWTON_STEPS):
        mean = chances @ residuals
        spread, gradient = (residuals - mean) * np.sqrt(chances)[:, None], mean + ridge * multipliers
        step = np.linalg.solve(spread.T @ spread + np.diag(ridge), gradient)
        if gradient @ step < _CLOSE_ENOUGH:
            break
        while (tried := chances_and_loss(multipliers - step))[1] > loss and np.abs(step).max() > 1e-3:
            step /= 2
        multipliers, (chances, loss) = multipliers - step, tried
    exact = chances.astype(np.float64)
    return exact / float(exact.sum())
