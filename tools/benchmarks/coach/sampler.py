"""Are sampled hands like the true ones, and are the odds quoted for a knock right?"""

import numpy as np

from gintui import Match, best_melds
from gintui.bots.masks import least_deadwood
from gintui.bots.network.analysis import deadwood_and_loose
from gintui.bots.network.stakes import ending_points
from gintui.bots.rollouts.sampler import sample_pool
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.simulator import knock_ending
from gintui.engine.cards import DECK
from gintui.review.knock_odds import knock_odds
from tools.benchmarks.coach.self_play import RULES, decisions
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure

_POINTS = ending_points(RULES, False)
# The odds of a knock read only the rules and the score from it.
_VIEW = Match.new(RULES).deal(DECK).view(0)


def sampler_bias(seed, positions):
    """`positions` at random, and twice as many in which a knock is legal."""
    anywhere, knocks = decisions(seed, positions)
    deadwood = [_sampled_less_true(seed, each)[0] for each in anywhere]
    yield _figure("Sampler's bias in deadwood", anywhere, deadwood, "pts", 1)
    deadwood, points, undercuts = np.transpose([_sampled_less_true(seed, each) for each in knocks])
    yield _figure("Sampler's bias in deadwood at a knock", knocks, deadwood, "pts", 1)
    yield _figure("Sampler's bias in a knock's value", knocks, points, "pts", 1)
    yield _figure("Sampler's bias in undercuts", knocks, 100 * undercuts, "%", 3)
    points, undercuts = np.transpose([_quoted_less_true(each) for each in knocks])
    yield _figure("Quoted odds' bias in a knock's value", knocks, points, "pts", 1)
    yield _figure("Quoted odds' bias in undercuts", knocks, 100 * undercuts, "%", 3)


def _figure(name, positions, misses, unit, at_most):
    bias = ratio((each.deal, miss, 1) for each, miss in zip(positions, misses, strict=True))
    detail = f"{bias.mean:+.2f} ± {bias.margin:.2f}, {len(misses)} positions"
    return Figure(name, abs(bias.mean), unit, at_most, detail)


def _sampled_less_true(seed, decision):
    """The mean over the pool, less the true hand's: deadwood, a knock's points, and an undercut."""
    pool = sample_pool(decision.seen, decision.belief, seed + decision.truth % 2**31, compiled)
    hands = np.append(pool.hands, decision.truth)
    deadwoods, endings = np.zeros((2, len(hands)), np.int64)
    compiled(_score)(decision.kept, hands, deadwoods, endings)
    facts = np.array([deadwoods, _POINTS[endings], _POINTS[endings] < 0])
    return facts[:, :-1] @ pool.chances - facts[:, -1]


def _score(kept, hands, deadwoods, endings):
    for index, hand in enumerate(hands):
        deadwoods[index] = least_deadwood(hand, 0)
        endings[index] = knock_ending(kept, hand, False) if kept else 0


def _quoted_less_true(decision):
    """A knock's points and an undercut, as the coach's reasons give them."""
    shown = best_melds([card for card in DECK if card & decision.kept])
    odds = knock_odds(_VIEW, shown, *deadwood_and_loose(decision.seen, decision.belief))
    points = _POINTS[knock_ending(decision.kept, decision.truth, False)]
    return odds.points - points, odds.undercut - (points < 0)
