"""The rows of a table of moves, from the network's values and any rollout. Quick to import."""

from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from gintui.engine.moves import Move, Verb
from gintui.engine.view import View
from gintui.review.grading import gap, shown_points
from gintui.review.results import Advice, Option, Rolled
from gintui.study.positions import Described, Recorded

STANDARD_ERRORS_IN_95 = 1.96


class Evaluation(NamedTuple):
    position: Described | Recorded
    """With likely values for what was left out."""
    views: Sequence[View]
    """One for each history that was tried."""
    advice: Advice


class Candidate(NamedTuple):
    move: Move
    points: float
    loss: float
    win_chance: float | None
    """Of the match. A defence has none."""
    error: float | None = None
    outcomes: Mapping[str, float] | None = None


def candidates(advice: Advice, rolled: Rolled | None = None) -> list[Candidate]:
    """With a rollout, `advice` is from `with_rollout`."""
    from gintui.bots.network.stakes import win_chance

    best = advice.options[0]

    def candidate(option: Option) -> Candidate:
        name, points, chance = str(option.move), shown_points(best, option), None
        if option.move.verb is not Verb.DEFEND:
            chance = win_chance(advice.view, points, option.for_match + points - option.expected)
        found = Candidate(option.move, points, option.cost, chance)
        if rolled and name in rolled.points:
            return found._replace(error=rolled.errors[name][str(best.move)], outcomes=rolled.outcomes[name])
        return found

    return list(map(candidate, advice.options))


def with_rollout(advice: Advice, rolled: Rolled) -> Advice:
    """The moves that were not rolled out come last, with their points shifted as the others' were."""
    misses = {
        each.move: rolled.points[str(each.move)] - each.expected
        for each in advice.options
        if str(each.move) in rolled.points
    }
    options = [
        each._replace(expected=each.expected + miss, for_match=each.for_match + miss)
        for each in advice.options
        for miss in [misses.get(each.move, fmean(misses.values()))]
    ]
    best = max((each for each in options if each.move in misses), key=lambda option: option.for_match)
    costed = (each._replace(cost=gap(best, each)) for each in options)
    in_order = sorted(costed, key=lambda each: (each.move not in misses, each.cost, -each.for_match))
    return replace(advice, options=tuple(in_order), is_rolled_out=True)


def pooled(batches: Sequence[Rolled]) -> Rolled:
    """The mean of independent batches of equal size."""
    names, count = list(batches[0].points), len(batches)

    def error(name: str, other: str) -> float:
        """Batches with different made-up histories differ by more than their own errors."""
        between = stdev(each.points[name] - each.points[other] for each in batches) if count > 1 else 0.0
        return max(hypot(*(each.errors[name][other] for each in batches)) / count, between / sqrt(count))

    points = {name: fmean(each.points[name] for each in batches) for name in names}
    errors = {name: {other: error(name, other) for other in names} for name in names}
    outcomes = {
        name: {end: fmean(each.outcomes[name][end] for each in batches) for end in batches[0].outcomes[name]}
        for name in names
    }
    return Rolled(points, max(errors[max(points, key=points.__getitem__)].values()), errors, outcomes)
