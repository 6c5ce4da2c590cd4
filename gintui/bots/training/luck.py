"""Variance reduction: estimates the luck of each draw, to be subtracted from the value targets.

Each correction is a rough value of the card drawn, less its mean over the true stock. However rough the
value, that averages exactly zero, so it lowers the noise and adds no bias.
"""

from collections.abc import Sequence

from gintui.bots.masks import COUNT_BITS, COUNT_MASK, LOOSE_COST, least_deadwood, outs, solve
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import BY_GIN, I_END, Stakes
from gintui.bots.training.simulator import DEAD_STOCK, Deal, stock_card
from gintui.bots.training.targets import Trajectory

_VALUE_PER_POINT, _VALUE_PER_MELDED_CARD = 0.25, 1.8


def record_luck(
    deal: Deal, seats: Sequence[Seen], stakes: Stakes, trajectories: Sequence[Trajectory]
) -> None:
    """Call it just before the mover draws."""
    seen = seats[deal.turn]
    cost, best_nine, melding = solve(seen.hand, 0)[0], solve(seen.hand, 1)[0], outs(seen.hand)
    stock = seen.draws_left + DEAD_STOCK
    gin_luck = meld_luck = 0.0
    for depth in range(stock):
        card = stock_card(deal, seen, depth)
        after = min(cost, best_nine + LOOSE_COST[card])
        if melding >> card & 1:
            after = solve(seen.hand | 1 << card, 1)[0]
        weight = (depth == 0) - 1 / stock
        if after == 0:
            gin_luck += weight
        else:
            saved, melded = (
                (cost >> COUNT_BITS) - (after >> COUNT_BITS),
                (cost & COUNT_MASK) - (after & COUNT_MASK),
            )
            meld_luck += weight * (_VALUE_PER_POINT * saved + _VALUE_PER_MELDED_CARD * melded)
    gin = stakes.payoffs[I_END + BY_GIN + least_deadwood(seats[1 - deal.turn].hand, 0)]
    for seat in range(2):
        if trajectories[seat].length:
            step = trajectories[seat].steps[trajectories[seat].length - 1]
            if seat == deal.turn:
                step.luck += gin_luck * (gin - step.value) + meld_luck
            else:
                step.luck += gin_luck * (-gin - step.value)
