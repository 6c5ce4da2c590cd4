"""From the values of a decision's moves to their costs and errors. docs/coach-accuracy.md has the fits."""

from collections.abc import Container, Sequence
from itertools import pairwise
from math import hypot
from statistics import fmean

from msgspec.structs import replace

from gintui.engine.moves import Move
from gintui.review.results import Advice, Option, Rolled

# By the draws left: the root mean square error of the network's gap between two moves.
_NETWORK_ERRORS = ((0, 4.0), (8, 4.0), (14, 3.2), (20, 2.0), (29, 1.0))
# A rollout has this share of it too, since its sampler and its last turn rely on the networks.
_SHARE_IN_A_ROLLOUT = 0.6
# By the draws left: the share of it that a verdict keeps after a rollout. Late in a deal most of the error
# on true hands is the belief's, so a rollout gives a better value but no surer mark.
_SHARES_KEPT = ((0, 1.0), (20, 1.0), (24, _SHARE_IN_A_ROLLOUT), (29, _SHARE_IN_A_ROLLOUT))
# Choosing the best of noisy estimates overrates it, so a small gap is mostly error. At a gap of this many
# errors, the real cost is half the gap.
_HALF_REAL_GAP = 0.5


def network_error(draws_left: int) -> float:
    """Under the standard rules."""
    return _interpolated(_NETWORK_ERRORS, draws_left)


def _interpolated(points: Sequence[tuple[int, float]], draws_left: int) -> float:
    (low, at_low), (high, at_high) = next(pair for pair in pairwise(points) if draws_left <= pair[1][0])
    return at_low + (at_high - at_low) * (draws_left - low) / (high - low)


def ranked(options: Sequence[Option], among: Container[Move] | None = None) -> tuple[Option, ...]:
    """With their costs, against the best for the match of all, or of those `among` these."""
    candidates = (option for option in options if among is None or option.move in among)
    best = max(candidates, key=lambda option: option.for_match)

    def with_cost(option: Option) -> Option:
        behind = gap(best, option)
        return option._replace(cost=behind**2 / (behind + _HALF_REAL_GAP * option.error))

    costed = map(with_cost, options)
    return tuple(
        sorted(costed, key=lambda option: (option.move != best.move, option.cost, -option.for_match))
    )


def corrected(advice: Advice, rolled: Rolled) -> Advice:
    """Moves the network's values towards the rollout's, by as much as the rollout is the more exact."""
    prior = advice.options[0].error
    # The part of the error that they share is not reduced by any number of samples.
    reducible = (1 - _SHARE_IN_A_ROLLOUT**2) * prior**2
    weight = reducible / (reducible + rolled.error**2)
    kept = _interpolated(_SHARES_KEPT, advice.view.draws_left) * prior
    error = min(prior, hypot(weight**0.5 * rolled.error, kept))
    tried = [option for option in advice.options if str(option.move) in rolled.points]
    misses = {option.move: rolled.points[str(option.move)] - option.expected for option in tried}
    shared = fmean(misses.values())

    def moved(option: Option) -> Option:
        change = shared + weight * (misses.get(option.move, shared) - shared)
        option = option._replace(expected=option.expected + change, for_match=option.for_match + change)
        return option._replace(error=error) if option.move in misses else option

    return replace(advice, options=ranked(list(map(moved, advice.options)), misses), is_rolled_out=True)


def gap(best: Option, option: Option) -> float:
    """The smaller of two gaps: in the deal's points, and in value for the match.

    Points that are won by putting off a knock that would end the match do not excuse the risk.
    """
    if best.wins_match:
        return max(best.for_match - option.for_match, 0.0)
    return max(min(best.expected - option.expected, best.for_match - option.for_match), 0.0)


def shown_points(best: Option, option: Option) -> float:
    """A cost allows for the best of several estimates being overrated, so the points beside it do too."""
    return option.expected + gap(best, option) - option.cost
