"""The value network's inputs about how the next card could improve a hand."""

from math import sqrt

from gintui.bots.masks import (
    ALL_CARDS,
    COUNT_BITS,
    COUNT_MASK,
    LOOSE_COST,
    POINTS,
    outs,
    places,
    related,
    solve,
)
from gintui.bots.network.belief import DRAWN_NEXT, IN_STOCK, IS_LOOSE, IS_THROWN, IS_WANTED
from gintui.bots.network.rows import Features, Row
from gintui.bots.network.seen import Seen


class NextDraw(Features):
    """The deadwood after one card from the stock and the best discard."""

    expected_deadwood: float
    expected_saving: float
    chance_of_gin: float
    chance_of_2: float
    chance_of_4: float
    chance_of_7: float
    chance_of_knock: float
    chance_of_15: float
    chance_of_22: float
    chance_of_gin_by_the_end: float


class Outs(Features):
    """The cards that would improve the melds, each counted by its chance of being where the name says."""

    in_stock: float
    drawn_saving: float
    drawn_saving_squared: float
    drawn_melding_one: float
    drawn_melding_more: float
    drawn_leaving_one_loose: float
    drawn_leaving_two_loose: float
    drawn_leaving_three_loose: float
    stock_points: float
    stock_wanted_by_them: float
    stock_near_my_takes: float
    stock_near_my_discards: float
    loose_with_them: float
    loose_with_them_saving: float
    thrown_next: float
    thrown_next_saving: float
    thrown_next_for_knock: float
    gin_in_stock: float
    gin_in_stock_unwanted: float
    gin_loose_with_them: float
    gin_thrown_next: float


def look_ahead(seen: Seen, limit: int, odds: Row, hand: int, cost: int) -> tuple[NextDraw, Outs]:
    """For ten cards of this cost."""
    deadwood, best_nine, melding = cost >> COUNT_BITS, solve(hand, 1)[0], outs(hand)
    near_takes = related((seen.my_takes | ~seen.hand) & hand)
    near_discards = related(seen.my_discards | seen.hand & ~hand)
    expected = gin = to_2 = to_4 = to_7 = to_knock = to_15 = to_22 = 0.0
    in_stock = saving = squared = melds_one = melds_more = one_loose = two_loose = three_loose = 0.0
    points = wanted = by_takes = by_discards = theirs = theirs_saving = thrown = thrown_saving = (
        thrown_knock
    ) = 0.0
    gin_stock = gin_unwanted = gin_theirs = gin_thrown = 0.0
    for card in places(ALL_CARDS & ~(seen.hand | seen.pile)):
        swapped = best_nine + LOOSE_COST[card]
        if swapped > cost:  # Quicker than a call of `min`, in the busiest loop.
            swapped = cost
        after = solve(hand | 1 << card, 1)[0] if melding >> card & 1 else swapped
        drawn, left = odds[DRAWN_NEXT + card], after >> COUNT_BITS
        expected += drawn * left
        if left <= 22:
            to_22 += drawn
            to_15 += drawn * (left <= 15)
            to_knock += drawn * (left <= limit)
            to_7 += drawn * (left <= 7)
            to_4 += drawn * (left <= 4)
            to_2 += drawn * (left <= 2)
        if after == swapped:
            continue
        stock, loose, offered = odds[IN_STOCK + card], odds[IS_LOOSE + card], odds[IS_THROWN + card]
        saved, still_loose = (deadwood - left) / 15, after & COUNT_MASK
        in_stock += stock
        saving += drawn * saved
        squared += drawn * saved * saved
        melds_one += drawn * ((cost & COUNT_MASK) - still_loose == 1)
        melds_more += drawn * ((cost & COUNT_MASK) - still_loose > 1)
        one_loose += drawn * (still_loose == 1)
        two_loose += drawn * (still_loose == 2)
        three_loose += drawn * (still_loose == 3)
        points += stock * POINTS[card]
        wanted += stock * odds[IS_WANTED + card]
        by_takes += stock * (near_takes >> card & 1)
        by_discards += stock * (near_discards >> card & 1)
        theirs += loose
        theirs_saving += loose * saved
        thrown += offered
        thrown_saving += offered * saved
        thrown_knock += offered * (left <= limit)
        if left == 0:
            gin += drawn
            gin_stock += stock
            gin_unwanted += drawn * (1 - odds[IS_WANTED + card])
            gin_theirs += loose
            gin_thrown += offered
    next_draw = NextDraw(
        expected_deadwood=expected / 30,
        expected_saving=(deadwood - expected) / 5,
        chance_of_gin=8 * gin,
        chance_of_2=sqrt(to_2),
        chance_of_4=sqrt(to_4),
        chance_of_7=sqrt(to_7),
        chance_of_knock=sqrt(to_knock),
        chance_of_15=to_15,
        chance_of_22=to_22,
        chance_of_gin_by_the_end=1 - max(0.0, 1 - gin) ** (seen.draws_left // 2),
    )
    found = Outs(
        in_stock=in_stock / 4,
        drawn_saving=5 * saving,
        drawn_saving_squared=4 * squared,
        drawn_melding_one=8 * melds_one,
        drawn_melding_more=8 * melds_more,
        drawn_leaving_one_loose=6 * one_loose,
        drawn_leaving_two_loose=6 * two_loose,
        drawn_leaving_three_loose=6 * three_loose,
        stock_points=points / 25,
        stock_wanted_by_them=wanted,
        stock_near_my_takes=by_takes / 3,
        stock_near_my_discards=by_discards / 3,
        loose_with_them=2 * theirs,
        loose_with_them_saving=2 * theirs_saving,
        thrown_next=6 * thrown,
        thrown_next_saving=6 * thrown_saving,
        thrown_next_for_knock=8 * thrown_knock,
        gin_in_stock=gin_stock / 2,
        gin_in_stock_unwanted=8 * gin_unwanted,
        gin_loose_with_them=3 * gin_theirs,
        gin_thrown_next=12 * gin_thrown,
    )
    return next_draw, found
