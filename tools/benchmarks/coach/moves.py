"""On average, is the loss shown what moves really cost against the opponent's true hand?"""

import numpy as np

from gintui.bots.rollouts.estimates import less_luck
from gintui.review.results import Grade, Kind
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure

_MAX_PERCENT_OFF = 25


def true_costs(judged):
    """For each case and its verdict: the coach's move less the played one, on the true hand."""
    if not judged:
        return np.zeros(0)
    playouts = np.array(
        [[case.on_true_hand[move] for move in (each.advice.best, each.played.move)] for case, each in judged]
    )
    # One case has too few stocks to fit the multiples of its luck, so all share them.
    best, played = less_luck(playouts.swapaxes(0, 1).reshape(2, -1))
    return (best - played).reshape(len(judged), -1).mean(axis=1)


def mean_losses(cases):
    judged = [(case, case.verdict) for case in cases if round(case.verdict.loss, 1) > 0]
    found = [(case, real) for (case, _), real in zip(judged, true_costs(judged), strict=True)]
    for grade in Grade:
        some = [pair for pair in found if pair[0].verdict.grade is grade]
        yield _error(grade.name.capitalize(), some, _MAX_PERCENT_OFF if grade else None)
    for kind in Kind:
        some = [pair for pair in found if pair[0].verdict.grade and pair[0].verdict.kind is kind]
        yield _error(f"  {kind.value}, marked", some)


def _error(name, pairs, at_most=None):
    shown = ratio((case.match, case.verdict.loss, 1) for case, _ in pairs).mean
    real = ratio((case.match, real, 1) for case, real in pairs)
    detail = f"shown {shown:.2f}, real {real.mean:.2f} ± {real.margin:.2f}, {len(pairs)} positions"
    return Figure(f"{name}: real cost", 100 * abs(real.mean / shown - 1), "% off", at_most, detail)
