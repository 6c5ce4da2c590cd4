"""Single verdicts: how far off is one, how many marks are wrong, and how many faults are missed?"""

from itertools import pairwise
from math import nan
from operator import attrgetter
from statistics import median

from gintui.review.results import THRESHOLDS, Grade
from tools.benchmarks.coach.cases import choice_of
from tools.benchmarks.coach.moves import true_costs
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure

_REVIEWS = {"Quick": (attrgetter("verdict"), 10), "Deep": (attrgetter("deep"), 5)}
_STAGES = (30, 22, 15, 8, 0)
_CLOSE = 5


def single_verdicts(cases):
    cases = [case for case in cases if case.reference]
    yield _reference_against_truth(cases)
    for name, (verdict_of, most_wrong) in _REVIEWS.items():
        judged = [(case, verdict_of(case)) for case in cases]
        yield from _errors(name, judged)
        marked = [pair for pair in judged if pair[1].grade]
        wrong = [(case, _reference(case, verdict.advice.best)[0] <= 0) for case, verdict in marked]
        yield _share(f"{name}: marked, and no worse", wrong, most_wrong)
        real = true_costs(marked)
        yield _share("  no worse against the one true hand", zip(cases_of(marked), real <= 0, strict=True))
        yield from _on_replayed_hands([pair for pair in marked if pair[0].on_replayed_hands], most_wrong)
        for grade in (Grade.INACCURACY, Grade.MISTAKE):
            faults = [
                (case, not each.grade) for case, each in judged if _real_loss(case) >= THRESHOLDS[grade]
            ]
            yield _share(f"  unmarked, of losses from {THRESHOLDS[grade]}", faults)


def _on_replayed_hands(marked, most_wrong):
    """Noise counts against the coach: it turns more true losses into gains than the reverse."""
    found = []
    for case, verdict in marked:
        gaps = case.on_replayed_hands[verdict.advice.best] - case.on_replayed_hands[verdict.played.move]
        found.append((case, verdict, gaps.mean()))
    yield _share(
        "  no worse against replayed hands", [(case, gap <= 0) for case, _, gap in found], most_wrong
    )
    for name, is_early in (("early", True), ("later", False)):
        some = [each for each in found if (each[1].advice.view.draws_left >= _STAGES[1]) == is_early]
        yield _share(f"    {name} in the deal", [(case, gap <= 0) for case, _, gap in some])
        misses = [abs(gap - verdict.loss) for _, verdict, gap in some]
        yield Figure("      median error of the loss", median(misses) if misses else nan, "pts")
    shown = ratio((case.match, case.weight * verdict.loss, case.weight) for case, verdict, _ in found).mean
    real = ratio((case.match, case.weight * gap, case.weight) for case, _, gap in found)
    yield Figure("    their mean cost", real.mean, "pts", None, f"± {real.margin:.2f}, shown {shown:.2f}")


def cases_of(judged):
    return [case for case, _ in judged]


def _reference(case, better):
    """The reference's gap from the played move to this one, and its standard error."""
    moves, played = case.reference.moves, choice_of(case.verdict.played.move)
    return moves[choice_of(better)].points - moves[played].points, moves[played].errors[choice_of(better)]


def _rival(case):
    """The move that a review prefers, the deep one first."""
    best = case.deep.advice.best
    return case.verdict.advice.best if best == case.verdict.played.move else best


def _real_loss(case):
    return _reference(case, _rival(case))[0]


def _errors(name, judged):
    """Of the gap in points from the played move to the network's choice, less the noise of the reference."""
    for high, low in pairwise(_STAGES):
        misses, stated = [], []
        for case, verdict in judged:
            choice = case.verdict.advice.best
            is_close = choice != case.verdict.played.move and case.verdict.loss < _CLOSE
            if is_close and low <= verdict.advice.view.draws_left < high:
                real, error = _reference(case, choice)
                miss = verdict.advice.option(choice).expected - verdict.played.expected - real
                misses.append((case.match, case.weight * (miss**2 - error**2), case.weight))
                stated.append((case.match, verdict.played.error, 1))
        square = ratio(misses)
        least, error, most = (max(square.mean + side * square.margin, 0) ** 0.5 for side in (-1, 0, 1))
        detail = f"{least:.1f} to {most:.1f}; stated {ratio(stated).mean:.1f}; {len(misses)} positions"
        yield Figure(f"{name}: error, {high - 1} to {low} draws left", error, "pts", None, detail)


def _reference_against_truth(cases):
    """Where the reference and the network disagree, the true hands say which is right: 1 is the reference."""
    judged = [(case, case.verdict) for case in cases if case.verdict.advice.best != case.verdict.played.move]
    parts = []
    for (case, verdict), truth in zip(judged, true_costs(judged), strict=True):
        gap = verdict.advice.options[0].expected - verdict.played.expected
        real, error = _reference(case, verdict.advice.best)
        parts.append((case.match, (truth - gap) * (real - gap), (real - gap) ** 2 - error**2))
    slope = ratio(parts)
    return Figure("True hands bear out the reference by", slope.mean, "", None, f"± {slope.margin:.2f}")


def _share(name, found, at_most=None):
    parts = [(case.match, 100 * case.weight * holds, case.weight) for case, holds in found]
    share = ratio(parts)
    return Figure(name, share.mean, "%", at_most, f"± {share.margin:.1f}, of {len(parts)} positions")
