"""How the players in training choose their moves, and record them for the value targets."""

import random
from collections.abc import Sequence
from math import inf, log

from gintui.bots.masks import NO_CARD, least_deadwood, outs, places
from gintui.bots.network.features import BIG_GIN, DRAW, KEEP, KNOCK
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import BOTH_PASSED, Seen
from gintui.bots.network.stakes import I_END, Stakes
from gintui.bots.training.batch import Batch, Slot
from gintui.bots.training.labels import KNOCKED, NO_REPLY, WENT_GIN
from gintui.bots.training.luck import record_luck
from gintui.bots.training.simulator import (
    big_gin_ending,
    discard,
    is_last_offer,
    knock_ending,
    may_take,
    must_knock,
    pass_or_draw,
    take,
)
from gintui.bots.training.targets import ExampleBuffer, add_step, emit_examples


def pick_up(batch: Batch, values: Sequence[Row], examples: ExampleBuffer) -> None:
    """Every slot takes, passes or draws. One that takes finishes its turn as well."""
    for slot in batch.slots:
        deal, seat = slot.deal, slot.deal.turn
        seen, stakes = slot.seats[seat], batch.scenarios[slot.scenario][seat]
        slot.turns, slot.reply = slot.turns + 1, NO_REPLY
        if seat == slot.simple_seat:
            if _simple_takes(seen, stakes):
                take(deal, slot.seats)
                slot.has_drawn = True
                continue
        else:
            refusal, head = slot.first_option, KEEP if seen.stage < BOTH_PASSED else DRAW
            refusal_value = 0.0 if is_last_offer(seen) else values[refusal][head]
            eleven = seen.hand | 1 << seen.upcard
            chosen, noisy, best = _choose(batch, slot, values, refusal + 1, eleven, is_last_offer(seen))
            best = max(best, refusal_value)
            takes = noisy > refusal_value + _noise(batch)
            if slot.forced_discard != NO_CARD:
                takes = random.random() < 0.3
            if takes:
                take(deal, slot.seats)
                _finish_turn(batch, slot, values, chosen, best, examples)
                continue
            add_step(slot.trajectories[seat], batch.rows[refusal], head, refusal_value, best)
        if seen.stage >= BOTH_PASSED and not is_last_offer(seen):
            record_luck(deal, slot.seats, stakes, slot.trajectories)
        slot.has_drawn = pass_or_draw(deal, slot.seats)
        if deal.over:
            _end_deal(slot, seat, 0.0, examples)


def put_down(batch: Batch, values: Sequence[Row], examples: ExampleBuffer) -> None:
    """Every slot that still holds eleven cards discards or knocks."""
    for slot in batch.slots:
        if slot.has_drawn and slot.deal.turn == slot.simple_seat:
            _finish_simple_turn(batch, slot, examples)
        elif slot.has_drawn:
            eleven = slot.seats[slot.deal.turn].hand
            chosen, _, best = _choose(batch, slot, values, slot.first_option, eleven, False)
            _finish_turn(batch, slot, values, chosen, best, examples)
        slot.has_drawn = False


def _noise(batch: Batch) -> float:
    return -batch.exploration.noise * log(1e-12 - log(1 - random.random()))


def _head(stakes: Stakes, values: Row, eleven: int, deadwood: int, only_knocks: bool) -> int:
    if deadwood == 0:
        return BIG_GIN if stakes.big_gin and least_deadwood(eleven, 0) == 0 else KNOCK
    knocks = only_knocks or (deadwood <= stakes.knock_limit and values[KNOCK] > values[KEEP])
    return KNOCK if knocks else KEEP


def _choose(
    batch: Batch, slot: Slot, values: Sequence[Row], first: int, eleven: int, only_knocks: bool
) -> tuple[int, float, float]:
    """The option chosen, its value with noise, and the best value."""
    stakes = batch.scenarios[slot.scenario][slot.deal.turn]
    chosen, top, best = -1, -inf, -inf
    for index in range(first, slot.last_option):
        option = batch.options[index]
        value = values[index][_head(stakes, values[index], eleven, option.deadwood, only_knocks)]
        noisy = inf if option.discard == slot.forced_discard else value + _noise(batch)
        best = max(best, value)
        if noisy > top:
            chosen, top = index, noisy
    return chosen, top, best


def _finish_turn(
    batch: Batch, slot: Slot, values: Sequence[Row], chosen: int, best: float, examples: ExampleBuffer
) -> None:
    seat, option, row, value = slot.deal.turn, batch.options[chosen], batch.rows[chosen], values[chosen]
    seen, stakes = slot.seats[seat], batch.scenarios[slot.scenario][seat]
    theirs = slot.seats[1 - seat].hand
    head = _head(stakes, value, seen.hand, option.deadwood, must_knock(seen))
    step = add_step(slot.trajectories[seat], row, head, value[head], best)
    # What a knock would score is known whether or not it is made.
    if option.deadwood <= stakes.knock_limit:
        step.targets[KNOCK] = stakes.payoffs[I_END + knock_ending(seen.hand ^ 1 << option.discard, theirs)]
    if option.deadwood == 0 and stakes.big_gin:
        step.targets[BIG_GIN] = stakes.payoffs[I_END + big_gin_ending(theirs)]
    slot.reply = option.discard
    if head != KEEP:
        slot.reply = KNOCKED if option.deadwood else WENT_GIN
        declines = batch.exploration.declined_knocks if option.deadwood else batch.exploration.declined_gins
        if must_knock(seen) or random.random() >= declines:
            _end_deal(slot, seat, step.targets[head], examples)
            return
        # The earlier steps are scored as if it had knocked. Play goes on, to learn the value of waiting.
        _emit_for_both(slot, seat, step.targets[head], examples)
        add_step(slot.trajectories[seat], row, KEEP, value[KEEP], best)
    _discard(slot, stakes, option.discard, examples)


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


def _finish_simple_turn(batch: Batch, slot: Slot, examples: ExampleBuffer) -> None:
    seat = slot.deal.turn
    seen, stakes = slot.seats[seat], batch.scenarios[slot.scenario][seat]
    card, deadwood = _simple_discard(seen.hand, seen.just_taken)
    if deadwood <= stakes.knock_limit:
        slot.reply = KNOCKED if deadwood else WENT_GIN
        ending = knock_ending(seen.hand ^ 1 << card, slot.seats[1 - seat].hand)
        _end_deal(slot, seat, stakes.payoffs[I_END + ending], examples)
    else:
        slot.reply = card
        _discard(slot, stakes, card, examples)


def _discard(slot: Slot, stakes: Stakes, card: int, examples: ExampleBuffer) -> None:
    discard(slot.deal, slot.seats, stakes, card)
    if slot.deal.over:
        _end_deal(slot, 0, 0.0, examples)


def _end_deal(slot: Slot, seat: int, payoff: float, examples: ExampleBuffer) -> None:
    _emit_for_both(slot, seat, payoff, examples)
    slot.deal.over, slot.payoff = True, -payoff if seat else payoff
    slot.deals_played += 1


def _emit_for_both(slot: Slot, seat: int, payoff: float, examples: ExampleBuffer) -> None:
    emit_examples(slot.trajectories[seat], payoff, examples)
    emit_examples(slot.trajectories[1 - seat], -payoff, examples)
