"""The value network's inputs about what a second card could do, after one that improves the melds."""

from functools import lru_cache
from math import sqrt

from gintui.bots.masks import (
    COUNT_BITS,
    COUNT_MASK,
    LANE,
    LOOSE_COST,
    count,
    outs,
    places,
    same_ranks,
    solve,
)
from gintui.bots.network.belief import IN_STOCK, IS_THROWN
from gintui.bots.network.rows import Row
from gintui.engine.cards import ACES
from gintui.engine.solver import in_runs

# Each sums over pairs of cards, weighted by the chance that both are in the stock.
_SUMS = (
    "gin",
    "one_loose",
    "two_loose",
    "three_loose",
    "more_loose",
    "deadwood_to_4",
    "may_knock",
    "deadwood_to_20",
    "saving",
    "melded",
    "one_thrown_next",
)
_MORE_LOOSE, _TO_4, _MAY_KNOCK, _TO_20, _SAVING, _MELDED, _THROWN = range(4, 11)
# The second card is an out already, or becomes one with the first.
TWO_DRAW_NAMES = tuple(f"{kind}.{name}" for kind in ("two_outs", "opened_out") for name in _SUMS)
_GROUP, _WIDTH = len(_SUMS), len(TWO_DRAW_NAMES)
# A hand with no meld has the most pairs to try, and two draws decide the least.
_MOST_LOOSE = 7

_TOP_RANK = [lane.bit_length() - 1 for lane in range(LANE + 1)]


def describe_two_draws(limit: int, odds: Row, hand: int, cost: int, live: int, row: Row, start: int) -> int:
    """`live` are the cards that may be in the stock. Returns the next column."""
    for column in range(start, start + _WIDTH):
        row[column] = 0.0
    deadwood_now, loose_now = cost >> COUNT_BITS, cost & COUNT_MASK
    firsts = outs(hand) & live if loose_now <= _MOST_LOOSE else 0
    tried = 0
    for first in places(firsts):
        eleven = hand | 1 << first
        after_one = solve(eleven, 1)[0]
        if after_one & COUNT_MASK >= loose_now or after_one == 0:
            continue
        tried |= 1 << first
        one, one_thrown = odds[IN_STOCK + first], odds[IS_THROWN + first]
        for second in places(outs(eleven) & live & ~tried):
            after_two = _cost_after_two_discards(eleven | 1 << second)
            loose, deadwood = after_two & COUNT_MASK, after_two >> COUNT_BITS
            if loose >= after_one & COUNT_MASK:
                continue
            at = start if firsts >> second & 1 else start + _GROUP
            two = odds[IN_STOCK + second]
            both = one * two
            row[at + (loose if loose < _MORE_LOOSE else _MORE_LOOSE)] += both
            if deadwood <= 4:
                row[at + _TO_4] += both
            if deadwood <= limit:
                row[at + _MAY_KNOCK] += both
            if deadwood <= 20:
                row[at + _TO_20] += both
            if deadwood < deadwood_now:
                row[at + _SAVING] += both * (deadwood_now - deadwood) / 20
            row[at + _MELDED] += both * (loose_now - loose) / 4
            row[at + _THROWN] += 4 * (one_thrown * two + one * odds[IS_THROWN + second])
    for column in range(start, start + _WIDTH):
        row[column] = sqrt(row[column]) / 2
    return start + _WIDTH


@lru_cache(maxsize=4096)
def _cost_after_two_discards(twelve: int) -> int:
    """Nearly exact: it melds all twelve, and then drops the two highest loose cards."""
    cost, sets = solve(twelve, 0)
    if cost & COUNT_MASK <= 2:
        return 0
    loose = twelve ^ sets ^ in_runs(twelve ^ sets)
    ranks = same_ranks(loose) & LANE
    top = _TOP_RANK[ranks]
    second = top if count(loose & ACES << top) > 1 else _TOP_RANK[ranks ^ 1 << top]
    return cost - LOOSE_COST[top] - LOOSE_COST[second]
