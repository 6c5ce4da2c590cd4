"""Single moves: is the loss shown what the move really costs?"""

from random import Random
from statistics import fmean

import numpy as np
from msgspec.structs import replace

from gintui.review.results import Grade, Kind
from tools.benchmarks.coach.estimates import ratio
from tools.benchmarks.coach.playouts import real_losses, share_unlike_the_engine
from tools.benchmarks.figures import Figure

# The rarer a grade, the more shuffles each of its positions gets.
_DECKS = {Grade.FINE: 16, Grade.INACCURACY: 24, Grade.MISTAKE: 32, Grade.BLUNDER: 32}
_DECKS_AT_RANDOM, _SHARE_AT_RANDOM = 4, 0.04
# A few differ: two moves can tie, and so can two ways to show a knock.
_CHECKED_PLAYOUTS, _MAX_PERCENT_UNLIKE = 200, 2
_MAX_PERCENT_OFF = 25


def single_moves(cases, seed):
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    unlike = share_unlike_the_engine(rng.sample(cases, _CHECKED_PLAYOUTS))
    yield Figure(
        "Playouts unlike master's in the engine",
        100 * unlike,
        "%",
        _MAX_PERCENT_UNLIKE,
        f"of {_CHECKED_PLAYOUTS}",
    )
    by_grade = {}
    for grade, decks in _DECKS.items():
        some = [case for case in cases if _shows_a_loss(case) and case.verdict.grade is grade]
        by_grade[grade] = _played_out(some, decks, shuffler)
        yield _error(grade.name.capitalize(), by_grade[grade], _MAX_PERCENT_OFF)
    mistake, blunder = _real(by_grade[Grade.MISTAKE]), _real(by_grade[Grade.BLUNDER])
    overlap = mistake.mean + mistake.margin - (blunder.mean - blunder.margin)
    yield Figure("Top of a mistake less bottom of a blunder", overlap, "pts", 0, "by their intervals")
    yield from _parts(by_grade)
    # People also make moves that no level would.
    at_random = [_with_any_move(case, rng) for case in cases if rng.random() < _SHARE_AT_RANDOM]
    costly = [case for case in at_random if _shows_a_loss(case)]
    yield _error("Any legal move, at random", _played_out(costly, _DECKS_AT_RANDOM, shuffler))


def _parts(by_grade):
    faults = [pair for grade, pairs in by_grade.items() if grade is not Grade.FINE for pair in pairs]
    for kind in Kind:
        for name, pairs in (("fine", by_grade[Grade.FINE]), ("faulted", faults)):
            yield _error(f"  {kind.value}, {name}", [pair for pair in pairs if pair[0].verdict.kind is kind])
    for level in sorted({case.level for case, _ in faults}):
        yield _error(f"  {level}, faulted", [pair for pair in faults if pair[0].level == level])


def _shows_a_loss(case):
    return round(case.verdict.loss, 1) > 0


def _with_any_move(case, rng):
    return case._replace(verdict=replace(case.verdict, played=rng.choice(case.verdict.advice.options)))


def _played_out(cases, decks, shuffler):
    return list(zip(cases, real_losses(cases, decks, shuffler), strict=True))


def _real(pairs):
    return ratio((case.match, real, 1) for case, real in pairs)


def _error(name, pairs, at_most=None):
    shown, real = fmean(case.verdict.loss for case, _ in pairs), _real(pairs)
    detail = f"shown {shown:.2f}, real {real.mean:.2f} ± {real.margin:.2f}, {len(pairs)} positions"
    return Figure(f"{name}: real cost", 100 * abs(real.mean / shown - 1), "% off", at_most, detail)
