"""Master's turn at many tables of the training simulator, in the Python that numba compiles."""

from dataclasses import dataclass
from math import inf
from typing import Annotated

from gintui.bots.masks import NO_CARD
from gintui.bots.network.evaluator import RISK_OF_PLAYING_ON, WEIGHT_OF_EXCESS
from gintui.bots.network.features import DRAW, KEEP, KNOCK
from gintui.bots.network.seen import BOTH_PASSED, Seen
from gintui.bots.training.simulator import Deal, discard, is_last_offer, knock_ending, refuse, take
from tools.benchmarks.coach.control_variates import SURPRISES, add_surprises

FREE, MUST_TAKE, MUST_REFUSE = range(3)
_LAST_CARD = 51


@dataclass
class Table:
    """What `list_options` needs of a training table, and how the last turn went."""

    deal: Deal
    seats: Annotated[list[Seen], 2]
    situation: int
    simple_seat: int
    has_drawn: bool
    first_option: int
    last_option: int
    slip: int
    number: int
    top_payoffs: Annotated[list[float], 2]
    forced: int
    took: bool
    let_go: int
    knocked: bool
    ending: int
    surprises: Annotated[list[float], SURPRISES]


def pick_up(room, values, burns):
    for table in room.tables:
        deal, seen = table.deal, table.seats[table.deal.turn]
        staying, is_last = 0.0, is_last_offer(seen)
        if not is_last:
            staying = _valued(table, values[table.first_option], KEEP if seen.stage < BOTH_PASSED else DRAW)
        option, knocks, worth = _best(room, table, values, table.first_option + 1, is_last)
        wanted = option >= 0 and (worth >= staying or room.options[option].deadwood == 0)
        table.took = wanted if table.forced == FREE else table.forced == MUST_TAKE
        table.forced, table.let_go = FREE, NO_CARD
        if table.took:
            if burns:
                _burn(deal, seen)
            take(deal, table.seats)
            _let_go(room, table, option, knocks)
        else:
            if seen.stage >= BOTH_PASSED and not is_last:
                limit = room.situations[table.situation][deal.turn].knock_limit
                add_surprises(deal, table.seats, limit, staying, table.surprises)
            table.has_drawn = refuse(deal, table.seats)


def put_down(room, values):
    for table in room.tables:
        if table.has_drawn:
            option, knocks, _ = _best(room, table, values, table.first_option, False)
            _let_go(room, table, option, knocks)
            table.has_drawn = False


def _burn(deal, seen):
    """The top card goes under the stock, so that two playouts which differ by a take still draw alike."""
    for place in range(_LAST_CARD - 1 - seen.draws_left, _LAST_CARD):
        deal.deck[place], deal.deck[place + 1] = deal.deck[place + 1], deal.deck[place]


def _valued(table, heads, head):
    most = table.top_payoffs[table.deal.turn] - (0.0 if head == KNOCK else RISK_OF_PLAYING_ON)
    return heads[head] - (1 - WEIGHT_OF_EXCESS) * max(heads[head] - most, 0.0)


def _best(room, table, values, first, only_knocks):
    seen, stakes = table.seats[table.deal.turn], room.situations[table.situation][table.deal.turn]
    is_drawn = seen.draws_left == 0 and not stakes.fiftieth_card
    chosen, knocks, best = -1, False, -inf
    for index in range(first, table.last_option):
        deadwood = room.options[index].deadwood
        knock = _valued(table, values[index], KNOCK) if deadwood <= stakes.knock_limit else -inf
        keep = 0.0 if is_drawn else _valued(table, values[index], KEEP)
        if only_knocks or deadwood == 0:
            keep = -inf
        if max(knock, keep) > best:
            chosen, knocks, best = index, knock >= keep, max(knock, keep)
    return chosen, knocks, best


def _let_go(room, table, option, knocks):
    seat = table.deal.turn
    table.let_go, table.knocked = room.options[option].discard, knocks
    if knocks:
        table.ending = knock_ending(table.seats[seat].hand ^ 1 << table.let_go, table.seats[1 - seat].hand)
        table.deal.over = True
    else:
        discard(table.deal, table.seats, room.situations[table.situation][seat], table.let_go)
