"""How the players in training choose their moves, and what they note down for the lessons."""

import random
from collections.abc import Sequence
from math import inf, log

from gintui.bots.masks import NO_CARD, least_deadwood, outs, places
from gintui.bots.network.features import BIG_GIN, DRAW, KEEP, KNOCK
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import BOTH_PASSED, Seen
from gintui.bots.network.stakes import I_END, Stakes
from gintui.bots.training.batch import LobbyState, Table
from gintui.bots.training.labels import KNOCKED, NO_REPLY, WENT_GIN
from gintui.bots.training.luck import discount_luck
from gintui.bots.training.simulator import (
    big_gin_ending,
    discard,
    is_last_offer,
    knock_ending,
    may_take,
    must_knock,
    refuse,
    take,
)
from gintui.bots.training.targets import Lessons, add_step, settle


def pick_up(room: LobbyState, values: Sequence[Row], lessons: Lessons) -> None:
    """Every table takes, passes or draws. One that takes finishes its turn as well."""
    for table in room.tables:
        deal, seat = table.deal, table.deal.turn
        seen, stakes = table.seats[seat], room.situations[table.situation][seat]
        table.turns, table.reply = table.turns + 1, NO_REPLY
        if seat == table.simple_seat:
            if _simple_takes(seen, stakes):
                take(deal, table.seats)
                table.has_drawn = True
                continue
        else:
            refusal, head = table.first_option, KEEP if seen.stage < BOTH_PASSED else DRAW
            staying = 0.0 if is_last_offer(seen) else values[refusal][head]
            eleven = seen.hand | 1 << seen.upcard
            chosen, appeal, best = _choose(room, table, values, refusal + 1, eleven, is_last_offer(seen))
            best = max(best, staying)
            takes = appeal > staying + _noise(room)
            if table.slip != NO_CARD:
                takes = random.random() < 0.3
            if takes:
                take(deal, table.seats)
                _finish_turn(room, table, values, chosen, best, lessons)
                continue
            add_step(table.trails[seat], room.rows[refusal], head, staying, best)
        if seen.stage >= BOTH_PASSED and not is_last_offer(seen):
            discount_luck(deal, table.seats, stakes, table.trails)
        table.has_drawn = refuse(deal, table.seats)
        if deal.over:
            _end_deal(table, seat, 0.0, lessons)


def put_down(room: LobbyState, values: Sequence[Row], lessons: Lessons) -> None:
    """Every table that still holds eleven cards discards or knocks."""
    for table in room.tables:
        if table.has_drawn and table.deal.turn == table.simple_seat:
            _finish_simple_turn(room, table, lessons)
        elif table.has_drawn:
            eleven = table.seats[table.deal.turn].hand
            chosen, _, best = _choose(room, table, values, table.first_option, eleven, False)
            _finish_turn(room, table, values, chosen, best, lessons)
        table.has_drawn = False


def _noise(room: LobbyState) -> float:
    return -room.habits.noise * log(1e-12 - log(1 - random.random()))


def _head(stakes: Stakes, values: Row, eleven: int, deadwood: int, only_knocks: bool) -> int:
    if deadwood == 0:
        return BIG_GIN if stakes.big_gin and least_deadwood(eleven, 0) == 0 else KNOCK
    knocks = only_knocks or (deadwood <= stakes.knock_limit and values[KNOCK] > values[KEEP])
    return KNOCK if knocks else KEEP


def _choose(
    room: LobbyState, table: Table, values: Sequence[Row], first: int, eleven: int, only_knocks: bool
) -> tuple[int, float, float]:
    """The option chosen, its value with noise, and the best value."""
    stakes = room.situations[table.situation][table.deal.turn]
    chosen, top, best = -1, -inf, -inf
    for index in range(first, table.last_option):
        option = room.options[index]
        value = values[index][_head(stakes, values[index], eleven, option.deadwood, only_knocks)]
        appeal = inf if option.discard == table.slip else value + _noise(room)
        best = max(best, value)
        if appeal > top:
            chosen, top = index, appeal
    return chosen, top, best


def _finish_turn(
    room: LobbyState, table: Table, values: Sequence[Row], chosen: int, best: float, lessons: Lessons
) -> None:
    seat, option, row, value = table.deal.turn, room.options[chosen], room.rows[chosen], values[chosen]
    seen, stakes = table.seats[seat], room.situations[table.situation][seat]
    theirs = table.seats[1 - seat].hand
    head = _head(stakes, value, seen.hand, option.deadwood, must_knock(seen))
    step = add_step(table.trails[seat], row, head, value[head], best)
    # What a knock would score is known whether or not it is made.
    if option.deadwood <= stakes.knock_limit:
        step.targets[KNOCK] = stakes.payoffs[I_END + knock_ending(seen.hand ^ 1 << option.discard, theirs)]
    if option.deadwood == 0 and stakes.big_gin:
        step.targets[BIG_GIN] = stakes.payoffs[I_END + big_gin_ending(theirs)]
    table.reply = option.discard
    if head != KEEP:
        table.reply = KNOCKED if option.deadwood else WENT_GIN
        declines = room.habits.declined_knocks if option.deadwood else room.habits.declined_gins
        if must_knock(seen) or random.random() >= declines:
            _end_deal(table, seat, step.targets[head], lessons)
            return
        # The past is scored as if the knock stood. Play goes on, to learn what waiting is worth.
        _settle_both(table, seat, step.targets[head], lessons)
        add_step(table.trails[seat], row, KEEP, value[KEEP], best)
    _discard(table, stakes, option.discard, lessons)


def _simple_takes(seen: Seen, stakes: Stakes) -> bool:
    if is_last_offer(seen):
        return _simple_discard(seen.hand | 1 << seen.upcard, seen.upcard)[1] <= stakes.knock_limit
    return may_take(seen) and outs(seen.hand) >> seen.upcard & 1 == 1


def _simple_discard(eleven: int, taken: int) -> tuple[int, int]:
    """Any discard that leaves the least deadwood, and that deadwood."""
    chosen, least = NO_CARD, inf
    for card in places(eleven):
        left = least_deadwood(eleven ^ 1 << card, 0) + random.random()
        if left < least and card != taken:
            chosen, least = card, left
    return chosen, int(least)


def _finish_simple_turn(room: LobbyState, table: Table, lessons: Lessons) -> None:
    seat = table.deal.turn
    seen, stakes = table.seats[seat], room.situations[table.situation][seat]
    card, deadwood = _simple_discard(seen.hand, seen.just_taken)
    if deadwood <= stakes.knock_limit:
        table.reply = KNOCKED if deadwood else WENT_GIN
        ending = knock_ending(seen.hand ^ 1 << card, table.seats[1 - seat].hand)
        _end_deal(table, seat, stakes.payoffs[I_END + ending], lessons)
    else:
        table.reply = card
        _discard(table, stakes, card, lessons)


def _discard(table: Table, stakes: Stakes, card: int, lessons: Lessons) -> None:
    discard(table.deal, table.seats, stakes, card)
    if table.deal.over:
        _end_deal(table, 0, 0.0, lessons)


def _end_deal(table: Table, seat: int, payoff: float, lessons: Lessons) -> None:
    _settle_both(table, seat, payoff, lessons)
    table.deal.over, table.payoff = True, -payoff if seat else payoff
    table.deals_played += 1


def _settle_both(table: Table, seat: int, payoff: float, lessons: Lessons) -> None:
    settle(table.trails[seat], payoff, lessons)
    settle(table.trails[1 - seat], -payoff, lessons)
