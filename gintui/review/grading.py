"""From the values of a decision's moves to their costs and errors. docs/coach-accuracy.md has the fits."""

from collections.abc import Mapping
from itertools import pairwise
from math import hypot
from statistics import fmean

from msgspec.structs import replace

from gintui.engine.moves import Move
from gintui.engine.view import View
from gintui.review.results import Advice, Option, Rolled

# By the draws left: the root mean square error of the network's gap between two moves.
_NETWORK_ERRORS = ((0, 3.0), (8, 3.0), (14, 2.2), (20, 1.5), (29, 1.0))
# A rollout has this share of it too, since its sampler and its last turn rely on the networks.
_SHARE_IN_A_ROLLOUT = 0.5
# Choosing the best of noisy estimates overrates it, so a small gap is mostly the network's error.
# At this gap the real cost is half the gap.
_HALF_REAL_GAP = 0.9


def network_error(view: View) -> float:
    (low, at_low), (high, at_high) = next(
        pair for pair in pairwise(_NETWORK_ERRORS) if view.draws_left <= pair[1][0]
    )
    return at_low + (at_high - at_low) * (view.draws_left - low) / (high - low)


def ranked(view: View, values: Mapping[Move, tuple[float, float]]) -> tuple[Option, ...]:
    """`values` are the network's, in points and for the match."""
    error = network_error(view)
    options = [Option(move, 0.0, points, for_match, error) for move, (points, for_match) in values.items()]
    best = max(options, key=lambda option: option.for_match)
    return _in_order([option._replace(cost=_likely_cost(gap(best, option))) for option in options])


def corrected(advice: Advice, rolled: Rolled) -> Advice:
    """Moves the network's values towards the rollout's, by as much as the rollout is the more exact."""
    prior = network_error(advice.view)
    # The part of the error that they share is not reduced by any number of samples.
    reducible = (1 - _SHARE_IN_A_ROLLOUT**2) * prior**2
    weight = reducible / (reducible + rolled.error**2)
    error = hypot(weight**0.5 * rolled.error, _SHARE_IN_A_ROLLOUT * prior)
    tried = [option for option in advice.options if str(option.move) in rolled.points]
    misses = {option.move: rolled.points[str(option.move)] - option.expected for option in tried}
    shared = fmean(misses.values())

    def moved(option: Option) -> Option:
        change = shared + weight * (misses.get(option.move, shared) - shared)
        option = option._replace(expected=option.expected + change, for_match=option.for_match + change)
        return option._replace(error=error) if option.move in misses else option

    options = list(map(moved, advice.options))
    best = max((option for option in options if option.move in misses), key=lambda option: option.for_match)
    costs = (gap(best, each) if each.move in misses else _likely_cost(gap(best, each)) for each in options)
    options = [option._replace(cost=cost) for option, cost in zip(options, costs, strict=True)]
    return replace(advice, options=_in_order(options, best.move), is_rolled_out=True)


def gap(best: Option, option: Option) -> float:
    """The smaller of two gaps: in the deal's points, and in value for the match."""
    return max(min(best.expected - option.expected, best.for_match - option.for_match), 0.0)


def _likely_cost(gap: float) -> float:
    return gap * gap / (gap + _HALF_REAL_GAP)


def _in_order(options: list[Option], best: Move | None = None) -> tuple[Option, ...]:
    return tuple(sorted(options, key=lambda option: (option.move != best, option.cost, -option.for_match)))
