"""Rolls out the moves of one position, in batches that run on several threads."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from gintui.bots.network.evaluator import Choice, Evaluator
from gintui.bots.rollouts.estimates import Rollout, estimate
from gintui.bots.rollouts.extra import check_installed
from gintui.bots.rollouts.playouts import Start, play_out, start_from
from gintui.bots.rollouts.pruning import pruned_network
from gintui.bots.rollouts.sampler import Pool, sample_pool
from gintui.bots.simulation.turns import Prepare, Refine, Turns
from gintui.engine.view import View

# Playing further adds noise faster than it removes the network's error.
HORIZON = 2
# More playouts than this at once fall out of the processor's cache.
_PLAYOUTS_A_BATCH = 256
_GROWTH_BETWEEN_ESTIMATES = 1.05


class Plan(NamedTuple):
    """When to stop. A sample is one hidden hand and stock, played on after every move."""

    most_samples: int = 20_000
    error: float = 0.3
    """It stops early once the standard error of every move's loss is this small."""
    least_samples: int = 256
    outcome_samples: int = 256
    """These many are played to the end of the deal, for the shares of the outcomes."""


class Progress(NamedTuple):
    rollout: Rollout
    done: float
    """An estimate, from 0 to 1. It is 1 only for the last."""


def roll_out(
    views: Sequence[View], moves: Sequence[Choice], plan: Plan, seed: int, threads: int
) -> Generator[Progress, None, None]:
    """Yields better and better estimates. Close it to cancel.

    The views are histories that may have led to one position, and the batches take them in turn.
    The same seed gives the same estimates, whatever the threads. Raises `GinError` without the extra.
    """
    prepare = _compiler()
    # With few samples the batches are small, so that every history gets one.
    size = max(2, min(_PLAYOUTS_A_BATCH // len(moves), -(-plan.most_samples // len(views))))

    @cache
    def begun(index: int) -> tuple[Start, Pool]:
        evaluator = Evaluator.of(views[index])
        pool = sample_pool(evaluator.seen, evaluator.belief, (seed + index) % 2**32, prepare)
        return start_from(views[index], evaluator, moves), pool

    # Before the threads start, or each would do it.
    begun(0)

    def play_batch(number: int) -> Any:
        rng, first = np.random.default_rng((seed, number)), number * size
        start, pool = begun(number % len(views))
        hands = pool.draw(max(2, min(size, plan.most_samples - first)), rng)
        turns, plays_on = Turns(size * len(moves), prepare), first < plan.outcome_samples
        return play_out(turns, pruned_network(), Refine.NEVER, start, hands, rng, HORIZON, plays_on)

    batches, done, estimated, total = [], 0.0, 0, -(-plan.most_samples // size)
    for batch in _in_order(play_batch, total, threads):
        batches.append(batch)
        # An estimate reads every sample. With no error to stop at, it is only for showing progress.
        if not plan.error and len(batches) < min(_GROWTH_BETWEEN_ESTIMATES * estimated, total):
            continue
        estimated = len(batches)
        rollout = estimate(views[0].rules, moves, np.concatenate(batches, axis=1))
        # The error falls with the root of the samples.
        error = max(map(rollout.error, moves))
        needed = rollout.samples * (error / plan.error) ** 2 if plan.error else plan.most_samples
        done = max(done, min(1.0, rollout.samples / min(max(needed, plan.least_samples), plan.most_samples)))
        yield Progress(rollout, done)
        if done == 1:
            return


def _compiler() -> Prepare:
    check_installed()
    from gintui.bots.simulation.compiler import compiled

    return compiled


def _in_order(work: Callable[[int], Any], total: int, threads: int) -> Generator[Any, None, None]:
    """Only `threads` batches are ever under way, so that stopping wastes little."""
    numbers = iter(range(total))
    with ThreadPoolExecutor(threads, "rollout") as pool:
        running: deque[Future[Any]] = deque(pool.submit(work, number) for number in islice(numbers, threads))
        while running:
            yield running.popleft().result()
            running.extend(pool.submit(work, number) for number in islice(numbers, 1))
