"""The value network's row for one option: the ten cards kept, and the discard."""

from gintui.bots.masks import (
    COUNT_BITS,
    COUNT_MASK,
    NO_CARD,
    POINTS,
    beside,
    count,
    least_deadwood,
    outs,
    places,
    related,
    same_ranks,
    solve,
)
from gintui.bots.network.belief import (
    DEADWOOD_STEPS,
    IN_STOCK,
    IS_GIN_CARD,
    IS_HELD,
    IS_LAID_OFF,
    IS_LOOSE,
    IS_WANTED,
    THEIR_HAND,
    unseen_cards,
)
from gintui.bots.network.context import CONTEXT_NAMES, CONTEXT_WIDTH
from gintui.bots.network.lookahead import NextDraw, Outs, look_ahead
from gintui.bots.network.loose_cards import LOOSE_NAMES, describe_loose_cards
from gintui.bots.network.neighbours import NEIGHBOUR_NAMES, describe_neighbours
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.network.seen import BOTH_PASSED, FIRST_OFFER, SECOND_OFFER, Seen
from gintui.bots.network.stakes import (
    BY_KNOCK,
    I_END,
    THEY_END,
    TYPICAL_PAYOFF,
    Stakes,
    gin_payoff,
    knock_index,
)
from gintui.bots.network.two_draws import TWO_DRAW_NAMES, describe_two_draws
from gintui.engine.solver import in_runs


class Action(Features):
    drawing: float
    passing_first: float
    passing_second: float
    discard_points: float
    discard_is_low: float
    discard_wanted: float
    discard_laid_off: float
    discard_gives_gin: float
    discard_makes_a_meld: float
    discard_near_my_loose_cards: float


class Holding(Features):
    deadwood: float
    deadwood_up_to_20: float
    best_nine: float
    best_nine_up_to_10: float
    may_knock: float
    over_the_limit: float
    knock_pays: float
    chance_of_undercut: float
    their_gin_costs: float
    their_knock_costs: float


class Melds(Features):
    meld_count: float
    cards_in_sets: float
    cards_in_runs: float
    takes_melded: float
    takes_loose: float
    layoffs_held: float
    layoff_points: float
    run_ends_in_stock: float
    run_ends_two_deep: float
    set_ends_in_stock: float


_DEADWOOD_MARKS, _LOOSE_MARKS = 11, 8
INPUT_NAMES = (
    *CONTEXT_NAMES,
    *Action.names(),
    *Holding.names(),
    *Melds.names(),
    *NextDraw.names(),
    *Outs.names(),
    *(f"deadwood_at_most_{mark}" for mark in range(_DEADWOOD_MARKS)),
    *(f"{mark}_loose_cards" for mark in range(_LOOSE_MARKS)),
    *NEIGHBOUR_NAMES,
    *TWO_DRAW_NAMES,
    *LOOSE_NAMES,
)
WIDTH = len(INPUT_NAMES)
# The inputs that say what a discard would give the opponent.
DANGER_COLUMNS = [
    index
    for index, name in enumerate(INPUT_NAMES)
    if name in ("discard_wanted", "discard_laid_off", "discard_gives_gin", "discard_makes_a_meld")
    or (
        name in NEIGHBOUR_NAMES
        and name.endswith(("wanted", "gives_gin", "deadwood", "held", "loose", "taken", "down"))
    )
]
_HOLDING_START = INPUT_NAMES.index(Holding.names()[0])

# The middle of each band between the belief's steps, and of the band above them.
_THEIR_DEADWOODS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 17, 24, 33, 44, 58)
# How much more than the least deadwood a plausible discard may leave.
_MARGIN, _MARGIN_FOR_A_LOOSE_TAKE = 12, 3


def plausible_discards(eleven: int, taken: int) -> int:
    """The discards that a good player might make: only gin, if there is one."""
    legal = eleven if taken == NO_CARD else eleven ^ 1 << taken
    least = 100
    for card in places(legal):
        least = min(least, least_deadwood(eleven ^ 1 << card, 0))
    melds = taken == NO_CARD or outs(legal) >> taken & 1 == 1
    most = 0 if least == 0 else least + (_MARGIN if melds else _MARGIN_FOR_A_LOOSE_TAKE)
    plausible = 0
    for card in places(legal):
        if least_deadwood(eleven ^ 1 << card, 0) <= most:
            plausible |= 1 << card
    return plausible


def describe_option(seen: Seen, stakes: Stakes, odds: Row, hand: int, discard: int, row: Row) -> int:
    """Fills the row after its context, and returns the deadwood. With no discard, the upcard is refused."""
    cost, sets = solve(hand, 0)
    runs = in_runs(hand ^ sets)
    loose, deadwood = hand ^ sets ^ runs, cost >> COUNT_BITS
    next_draw, found = look_ahead(seen, stakes.knock_limit, odds, hand, cost)
    put(row, CONTEXT_WIDTH, _action(seen, odds, loose, discard))
    column = describe_holding(stakes, odds, hand, deadwood, row)
    column = put(row, column, _melds(seen, odds, hand, sets, runs))
    column = put(row, column, next_draw)
    column = put(row, column, found)
    for mark in range(_DEADWOOD_MARKS):
        row[column + mark] = 0.5 if deadwood <= mark else 0.0
    column += _DEADWOOD_MARKS
    for mark in range(_LOOSE_MARKS):
        row[column + mark] = 1.0 if cost & COUNT_MASK == mark else 0.0
    ends = beside(runs) | same_ranks(sets)
    column = describe_neighbours(seen, odds, hand, discard, ends, deadwood, row, column + _LOOSE_MARKS)
    column = describe_two_draws(stakes.knock_limit, odds, hand, cost, unseen_cards(seen), row, column)
    describe_loose_cards(odds, hand, loose, row, column)
    return deadwood


def describe_holding(stakes: Stakes, odds: Row, hand: int, deadwood: int, row: Row) -> int:
    """Fills the only part of an option that depends on the payoffs, and returns the next column."""
    return put(row, _HOLDING_START, _holding(stakes, odds, hand, deadwood))


def _action(seen: Seen, odds: Row, loose: int, discard: int) -> Action:
    refusing = discard == NO_CARD
    passing_first = refusing and seen.stage == FIRST_OFFER
    # The first to pass offers the upcard as if it were a discard.
    card, offered = seen.upcard if refusing else discard, flag(passing_first or not refusing)
    wanted, laid_off = offered * odds[IS_WANTED + card], offered * odds[IS_LAID_OFF + card]
    return Action(
        drawing=flag(refusing and seen.stage >= BOTH_PASSED),
        passing_first=flag(passing_first),
        passing_second=flag(refusing and seen.stage == SECOND_OFFER),
        discard_points=offered * POINTS[card] / 10,
        discard_is_low=offered * max(0, 5 - POINTS[card]) / 4,
        discard_wanted=2 * wanted,
        discard_laid_off=2 * laid_off,
        discard_gives_gin=5 * offered * odds[IS_GIN_CARD + card],
        discard_makes_a_meld=(wanted - laid_off) * POINTS[card] / 4,
        discard_near_my_loose_cards=offered * count(related(1 << card) & loose) / 2,
    )


def _holding(stakes: Stakes, odds: Row, hand: int, deadwood: int) -> Holding:
    best_nine, may_knock = least_deadwood(hand, 1), deadwood <= stakes.knock_limit
    knock_pays = undercut = below = 0.0
    if may_knock:
        for band, theirs in enumerate(_THEIR_DEADWOODS):
            at_most = odds[THEIR_HAND + band] if band < len(DEADWOOD_STEPS) else 1.0
            payoff = (
                stakes.payoffs[I_END + knock_index(deadwood, theirs)]
                if deadwood
                else gin_payoff(stakes, I_END, theirs)
            )
            knock_pays += (at_most - below) * payoff
            undercut += (at_most - below) * (payoff < 0)
            below = at_most
    their_knock = stakes.payoffs[THEY_END + BY_KNOCK + deadwood - min(5, stakes.knock_limit)]
    return Holding(
        deadwood=deadwood / 30,
        deadwood_up_to_20=min(deadwood, 20) / 15,
        best_nine=best_nine / 30,
        best_nine_up_to_10=min(best_nine, 10) / 8,
        may_knock=flag(may_knock) / 2,
        over_the_limit=min(max(0, deadwood - stakes.knock_limit), 10) / 10,
        knock_pays=knock_pays / TYPICAL_PAYOFF,
        chance_of_undercut=2 * undercut,
        their_gin_costs=-gin_payoff(stakes, THEY_END, deadwood) / TYPICAL_PAYOFF / 2,
        their_knock_costs=-their_knock / TYPICAL_PAYOFF / 2,
    )


def _melds(seen: Seen, odds: Row, hand: int, sets: int, runs: int) -> Melds:
    held = points = run_ends = two_deep = set_ends = 0.0
    for card in places((beside(runs) | same_ranks(sets)) & ~hand):
        in_stock = odds[IN_STOCK + card]
        held += odds[IS_HELD + card]
        points += odds[IS_LOOSE + card] * POINTS[card]
        if beside(runs) >> card & 1:
            run_ends += in_stock
            two_deep += in_stock * (odds[IN_STOCK + card - 1] + odds[IN_STOCK + card + 1])
        else:
            set_ends += in_stock
    # A card that is not in the seat's hand yet is the upcard, about to be taken.
    takes = (seen.my_takes | ~seen.hand) & hand
    return Melds(
        meld_count=(count(runs & ~(runs << 1)) + count(same_ranks(sets)) / 4) / 2,
        cards_in_sets=count(sets) / 6,
        cards_in_runs=count(runs) / 6,
        takes_melded=count(takes & (sets | runs)) / 2,
        takes_loose=float(count(takes & ~(sets | runs))),
        layoffs_held=held,
        layoff_points=points / 3,
        run_ends_in_stock=run_ends / 2,
        run_ends_two_deep=two_deep / 2,
        set_ends_in_stock=set_ends / 2,
    )
