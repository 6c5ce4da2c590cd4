"""The payoff of each way that a deal can end, under these rules and at this score.

Bonuses, doubling and the distance to the target reach the networks only as these payoffs. They are scaled
to one typical size, so that any rules look like rules met in training.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gintui.engine.rules import Rules, big_gin_pays
from gintui.engine.scoring import Pair, Result, score_knock
from gintui.engine.sheet import Sheet
from gintui.engine.view import View

Vector: TypeAlias = NDArray[np.float64]

# A payoff's index is who ends the deal, plus how, plus the defender's deadwood less the knocker's.
_LEADS = np.arange(-10, 101)
BY_KNOCK, BY_GIN, BY_BIG_GIN = (kind * len(_LEADS) - int(_LEADS[0]) for kind in range(3))
I_END, THEY_END = 0, 3 * len(_LEADS)

TYPICAL_PAYOFF = 30.0
# Points still count a little where they cannot change who wins the match.
_WEIGHT_OF_POINTS = 0.02
_MAX_DEALS_WON = 160
# The share of its deadwood that `master` keeps after laying off against gin, in 94 deals of self-play.
_LEFT_AFTER_LAYOFFS = 0.77


@dataclass(slots=True)
class Stakes:
    knock_limit: int
    fiftieth_card: bool
    layoff_on_gin: bool
    big_gin: bool
    """Whether a Big Gin is allowed and pays at least as well as gin."""
    payoffs: Annotated[list[float], 2 * THEY_END]
    highest: float
    """The highest of the payoffs."""
    unit: float
    """Turns a payoff into the size of deal points."""


def big_gin_over_gin(stakes: Stakes, ender: int) -> float:
    """Against a usual deadwood."""
    return stakes.payoffs[ender + BY_BIG_GIN + 10] - stakes.payoffs[ender + BY_GIN + 10]


def gin_payoff(stakes: Stakes, ender: int, deadwood: int) -> float:
    """Against this deadwood before any layoffs, for the networks, which were trained with none."""
    left = int(deadwood * _LEFT_AFTER_LAYOFFS + 0.5) if stakes.layoff_on_gin else deadwood
    return stakes.payoffs[ender + BY_GIN + left]


def knock_index(knocker: int, defender: int) -> int:
    """The ending in which these two deadwoods are shown."""
    return (BY_KNOCK if knocker else BY_GIN) + defender - knocker


@lru_cache(maxsize=64)
def stakes_of(rules: Rules, knock_limit: int, doubled: bool, to_go: tuple[Pair[int], ...]) -> Stakes:
    """`to_go` is from `points_to_go`. With none, the deal is played for its points alone."""
    points = _points_of_endings(rules, doubled)
    size = _size(points, knock_limit)
    payoffs = points / size
    if to_go:
        swing = _swing(rules, doubled, to_go)
        payoffs = (1 - _WEIGHT_OF_POINTS) * swing / _size(swing, knock_limit) + _WEIGHT_OF_POINTS * payoffs
    big_gin = big_gin_pays(rules)
    return Stakes(
        knock_limit=knock_limit,
        fiftieth_card=rules.fiftieth_card,
        layoff_on_gin=rules.layoff_on_gin,
        big_gin=big_gin,
        payoffs=(TYPICAL_PAYOFF * payoffs).tolist(),
        highest=TYPICAL_PAYOFF * float(payoffs.max()),
        unit=size / TYPICAL_PAYOFF,
    )


def stakes_for_the_match(view: View) -> Stakes:
    return stakes_of(view.rules, view.knock_limit, view.doubled, points_to_go(view.sheet, view.seat))


def stakes_for_points(view: View) -> Stakes:
    return stakes_of(view.rules, view.knock_limit, view.doubled, ())


def size_of_stakes(view: View) -> float:
    """How large this deal's results are, beside those of the standard rules."""
    return stakes_for_points(view).unit / stakes_of(Rules(), Rules().knock_limit, False, ()).unit


def win_chance(view: View, points: float, for_match: float) -> float:
    """Of the match, between equal players, after a move with these two values.

    Under Hollywood rules it is the mean over the open games.
    """
    now, for_a_point = _win_chance_scale(
        view.rules, view.knock_limit, view.doubled, points_to_go(view.sheet, view.seat)
    )
    change = for_a_point * (for_match - _WEIGHT_OF_POINTS * points) / (1 - _WEIGHT_OF_POINTS)
    return min(max(now + change, 0.0), 1.0)


@lru_cache(maxsize=16)
def _win_chance_scale(rules: Rules, limit: int, doubled: bool, to_go: tuple[Pair[int], ...]) -> Pair[float]:
    needed, swing = _wins_needed(rules), _swing(rules, doubled, to_go)
    now = sum(float(needed[mine] @ _race_table() @ needed[theirs]) for mine, theirs in to_go)
    scale = _size(swing, limit) / _size(_points_of_endings(rules, doubled), limit)
    return now / len(to_go), scale / len(to_go)


def points_to_go(sheet: Sheet, seat: int) -> tuple[Pair[int], ...]:
    """For each open game, what this seat and its opponent still need."""
    return tuple((game.to_go[seat], game.to_go[1 - seat]) for game in sheet.games if game.winner is None)


@lru_cache(maxsize=16)
def ending_results(rules: Rules, doubled: bool) -> tuple[Result, ...]:
    """What the engine makes of each ending, when seat 0 ends the deal."""
    leads = _LEADS.tolist()
    results = [score_knock(rules, 0, 0, (10, 10 + lead), doubled=doubled) for lead in leads]
    for big_gin in (False, rules.big_gin_bonus is not None):
        results += [score_knock(rules, 0, 0, (0, max(lead, 0)), big_gin, doubled) for lead in leads]
    return tuple(results)


@lru_cache(maxsize=16)
def ending_points(rules: Rules, doubled: bool) -> NDArray[np.int64]:
    """For the player who ends the deal."""
    return np.array([each.points_for(0) for each in ending_results(rules, doubled)])


def usual_endings(knock_limit: int) -> Vector:
    """Roughly how often each ending comes between good players."""

    def spread(possible: NDArray[np.bool_], mean: float) -> Vector:
        shape: Vector = np.where(possible, np.exp(-np.abs(_LEADS) / mean), 0.0)
        return shape / float(shape.sum())

    knocks = 0.55 * (knock_limit / 10) ** 0.5
    by_knock = knocks * (0.85 * spread(_LEADS > 0, 15) + 0.15 * spread(_LEADS <= 0, 2))
    return np.concatenate([by_knock, (1 - knocks) * spread(_LEADS > 0, 12), np.zeros(len(_LEADS))])


def _points_of_endings(rules: Rules, doubled: bool) -> NDArray[np.int64]:
    own = ending_points(rules, doubled)
    return np.concatenate([own, -own])


def _size(payoffs: Vector | NDArray[np.int64], knock_limit: int) -> float:
    return float(np.sqrt(np.tile(usual_endings(knock_limit), 2) / 2 @ payoffs**2))


def _swing(rules: Rules, doubled: bool, to_go: tuple[Pair[int], ...]) -> Vector:
    points = _points_of_endings(rules, doubled)
    return np.asarray(np.sum([_win_chance_change(rules, game, points) for game in to_go], axis=0))


def _win_chance_change(rules: Rules, to_go: Pair[int], points: NDArray[np.int64]) -> Vector:
    """How each of these results changes the chance of winning one game, between equal players."""
    mine, theirs = to_go
    if mine < theirs:
        # A chance near 0 keeps its precision, and one near 1 does not.
        return -_win_chance_change(rules, (theirs, mine), -points)
    needed, race = _wins_needed(rules), _race_table()
    after_winning, after_losing = needed @ (race @ needed[theirs]), needed @ (needed[mine] @ race)
    after = np.where(
        points > 0,
        after_winning[np.clip(mine - points, 0, mine)],
        after_losing[np.clip(theirs + points, 0, theirs)],
    )
    return np.asarray(after - after_losing[theirs])


@lru_cache(maxsize=16)
def _wins_needed(rules: Rules) -> Vector:
    """At [p, n], the chance that p points take exactly n won deals."""
    size = rules.target + 1
    weights = usual_endings(7 if rules.oklahoma else rules.knock_limit)
    scored = np.zeros(size)
    for doubled, share in ((False, 0.75), (rules.spades_double, 0.25)):
        points = np.clip(np.abs(ending_points(rules, doubled)), 1, rules.target)
        scored += share * np.bincount(points, weights, size)
    needed = np.zeros((size, _MAX_DEALS_WON))
    needed[0, 0] = 1
    needed[1:, 1] = scored[::-1].cumsum()[::-1][1:]
    for wins in range(2, min(size, _MAX_DEALS_WON)):
        needed[:, wins] = np.convolve(needed[:, wins - 1], scored)[:size]
    return needed


@lru_cache(maxsize=1)
def _race_table() -> Vector:
    """At [n, m], the chance of winning n even deals before losing m."""
    rows = [[1.0] * _MAX_DEALS_WON]
    while len(rows) < _MAX_DEALS_WON:
        row = [0.0]
        for after_a_win in rows[-1][1:]:
            row.append((after_a_win + row[-1]) / 2)
        rows.append(row)
    return np.array(rows)
