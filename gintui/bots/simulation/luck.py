"""Control variates: measures of the luck of a draw, to subtract from results.

Each is a measure of the card drawn, less its mean over the true stock. That averages exactly zero, so
subtracting any multiple of it lowers the noise and adds no bias.
"""

from collections.abc import Sequence

from gintui.bots.masks import COUNT_BITS, COUNT_MASK, LOOSE_COST, count, least_deadwood, outs, solve
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.bots.simulation.simulator import Deal, hidden_stock_size, stock_card

# For the seat that draws. All but the first two count only cards that do not give gin.
GIN, GIN_POINTS, MAY_KNOCK, KNOCK_POINTS, SAVED, MELDED, NEW_OUTS, DENIED = range(8)
MEASURES = 8


def measure_luck(deal: Deal, seats: Sequence[Seen], knock_limit: int, luck: Row) -> None:
    """Call it just before the mover draws."""
    seen, their_hand = seats[deal.turn], seats[1 - deal.turn].hand
    cost, best_nine, melding = solve(seen.hand, 0)[0], solve(seen.hand, 1)[0], outs(seen.hand)
    stock, theirs = hidden_stock_size(seats), least_deadwood(their_hand, 0)
    for measure in range(MEASURES):
        luck[measure] = 0.0
    for depth in range(stock):
        card = stock_card(deal, seen, depth)
        after = min(cost, best_nine + LOOSE_COST[card])
        if melding >> card & 1:
            after = solve(seen.hand | 1 << card, 1)[0]
        weight, deadwood = (depth == 0) - 1 / stock, after >> COUNT_BITS
        if after == 0:
            luck[GIN] += weight
            luck[GIN_POINTS] += weight * theirs
            continue
        if deadwood <= knock_limit:
            luck[MAY_KNOCK] += weight
            luck[KNOCK_POINTS] += weight * (theirs - deadwood)
        luck[SAVED] += weight * ((cost >> COUNT_BITS) - deadwood)
        luck[MELDED] += weight * ((cost & COUNT_MASK) - (after & COUNT_MASK))
        luck[NEW_OUTS] += weight * count(outs(seen.hand | 1 << card) & ~melding & ~seen.pile)
        luck[DENIED] += weight * (outs(their_hand) >> card & 1)
