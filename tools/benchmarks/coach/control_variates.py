"""Control variates for the playouts, in the Python that numba compiles.

Each is a measure of the card drawn, less its mean over the true stock. It averages exactly zero, so
taking any multiple of it off the points narrows an interval and leaves the mean where it is.
"""

from typing import NamedTuple

from gintui.bots.masks import COUNT_BITS, COUNT_MASK, LOOSE_COST, count, least_deadwood, outs, solve
from gintui.bots.network.rows import flag
from gintui.bots.training.simulator import stock_card
from gintui.engine.deal import DEAD_STOCK


class Measures(NamedTuple):
    gin: float
    gin_pays: float
    gin_was_expected: float
    knock_pays: float
    knock_was_expected: float
    deadwood: float
    loose_cards: float
    new_outs: float
    useful_only_to_them: float


CONTROL_VARIATES = len(Measures._fields)


def add_control_variates(deal, seats, knock_limit, expected, control_variates):
    """For seat 0, just before the mover draws. `expected` is the mover's value of drawing."""
    seen, their_hand = seats[deal.turn], seats[1 - deal.turn].hand
    cost, best_nine, melding = solve(seen.hand, 0)[0], solve(seen.hand, 1)[0], outs(seen.hand)
    stock, theirs = seen.draws_left + DEAD_STOCK, least_deadwood(their_hand, 0)
    for depth in range(stock):
        card = stock_card(deal, seen, depth)
        after = min(cost, best_nine + LOOSE_COST[card])
        if melding >> card & 1:
            after = solve(seen.hand | 1 << card, 1)[0]
        deadwood, bit = after >> COUNT_BITS, 1 << card
        is_gin, may_knock = flag(deadwood == 0), flag(0 < deadwood <= knock_limit)
        measures = Measures(
            gin=is_gin,
            gin_pays=is_gin * theirs,
            gin_was_expected=is_gin * expected,
            knock_pays=may_knock * (theirs - deadwood),
            knock_was_expected=may_knock * expected,
            deadwood=float(deadwood),
            loose_cards=float(after & COUNT_MASK),
            new_outs=float(count(outs(seen.hand | bit) & ~melding & ~seen.pile)),
            useful_only_to_them=flag(after == cost and outs(their_hand) & bit != 0),
        )
        weight = ((depth == 0) - 1 / stock) * (1 - 2 * deal.turn)
        for index, measure in enumerate(measures):
            control_variates[index] += weight * measure
