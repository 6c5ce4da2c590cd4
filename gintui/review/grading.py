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
# A rollout has at least this share of it, since its sampler and its last turn rely on the networks.
_SHARE_IN_A_ROLLOUT = 0.6
# The more a gap depends on the hidden cards, the further an error in the belief moves it. A rollout with
# this spread, which is the median for a costly move, keeps the network's whole error.
_USUAL_SPREAD = 12.0
# Choosing the best of noisy estimates overrates it, so a small gap is mostly error. At a gap of this many
# errors, the real cost is half the gap.
_HALF_REAL_GAP = 0.5


def network_error(draws_left: int) -> float:
    """Under the standard rules."""
    stages = pairwise(_NETWORK_ERRORS)
    (low, at_low), (high, at_high) = next(pair for pair in stages if draws_left <= pair[1][0])
    return at_low + (at_high - at_low) * (draws_left - low) / (high - low)


def ranked(options: Sequence[Option], among: Container[Move] | None = None) -> tuple[Option, ...]:
    """With their costs, against the best for the match of all, or of those `among` these."""
    best = _best(options, among)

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
    tried = [option for option in advice.options if str(option.move) in rolled.points]
    misses = {option.move: rolled.points[str(option.move)] - option.expected for option in tried}
    shared = fmean(misses.values())

    def moved(option: Option) -> Option:
        change = shared + weight * (misses.get(option.move, shared) - shared)
        return option._replace(expected=option.expected + change, for_match=option.for_match + change)

    options = list(map(moved, advice.options))
    best = _best(options, misses)

    def with_error(option: Option) -> Option:
        # The best for the match need not have the most points, and then the spread is its own.
        spread = max(rolled.spreads.get(str(each.move), 0) for each in (option, best))
        # A spread is in the deal's points, so it already grows with the stakes.
        bias = network_error(advice.view.draws_left) * spread / _USUAL_SPREAD
        error = hypot(weight**0.5 * rolled.error, max(bias, _SHARE_IN_A_ROLLOUT * prior))
        return option._replace(error=error) if option.move in misses else option

    return replace(advice, options=ranked(list(map(with_error, options)), misses), is_rolled_out=True)


def _best(options: Sequence[Option], among: Container[Move] | None) -> Option:
    candidates = (option for option in options if among is None or option.move in among)
    return max(candidates, key=lambda option: option.for_match)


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
