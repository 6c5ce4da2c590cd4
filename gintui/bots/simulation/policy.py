"""How each slot chooses its move from the values of its options, and plays it.

A test checks that the default style plays the deals that `master` plays in the engine.
"""

import random
from collections.abc import Sequence
from math import inf, log

from gintui.bots.masks import NO_CARD, least_deadwood, outs, places
from gintui.bots.network.heads import BIG_GIN, DRAW, KEEP, KNOCK, value_of
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import BOTH_PASSED, Seen
from gintui.bots.network.stakes import Stakes
from gintui.bots.simulation.batch import FREE, MUST_TAKE, Batch, ChosenMove, Slot, Style
from gintui.bots.simulation.simulator import discard, is_last_offer, knock, may_take, pass_or_draw, take


def reseed(seed: int) -> None:
    """Compiled code has a generator of its own in each thread."""
    random.seed(seed)


def choose(batch: Batch, values: Sequence[Row]) -> None:
    """A take is chosen together with the discard or knock that follows it."""
    for slot in batch.slots:
        if slot.is_deciding:
            seen, stakes = slot.seats[slot.deal.turn], batch.scenarios[slot.scenario][slot.deal.turn]
            if slot.styles[slot.deal.turn].is_simple:
                _choose_simply(seen, stakes, slot.has_drawn, slot.decision)
            else:
                _choose_by_value(batch, slot, values)
            slot.forced_pick_up, slot.has_forced_discard = FREE, False


def play(batch: Batch) -> None:
    """A slot that draws is still deciding afterwards."""
    for slot in batch.slots:
        if not slot.is_deciding:
            continue
        deal, decision = slot.deal, slot.decision
        if decision.discard == NO_CARD:
            slot.is_deciding = slot.has_drawn = pass_or_draw(deal, slot.seats)
            continue
        slot.is_deciding = slot.has_drawn = False
        if decision.takes:
            take(deal, slot.seats)
        stakes = batch.scenarios[slot.scenario][deal.turn]
        if decision.head == KEEP:
            discard(deal, slot.seats, stakes, decision.discard)
        else:
            knock(deal, slot.seats, stakes, NO_CARD if decision.head == BIG_GIN else decision.discard)


def is_drawing(slot: Slot) -> bool:
    """Whether the move chosen is a draw from the stock."""
    seen = slot.seats[slot.deal.turn]
    return slot.is_deciding and slot.decision.head == DRAW and not is_last_offer(seen)


def _choose_by_value(batch: Batch, slot: Slot, values: Sequence[Row]) -> None:
    seat, decision, first = slot.deal.turn, slot.decision, slot.first_option
    seen, stakes, style = slot.seats[seat], batch.scenarios[slot.scenario][seat], slot.styles[seat]
    top = decision.best = -inf
    decision.takes = not slot.has_drawn
    for index in range(first + decision.takes, slot.last_option):
        option = batch.options[index]
        head = _head(slot, stakes, values[index], option.deadwood)
        value = value_of(seen, stakes, values[index], head)
        appeal = value + _noise(style)
        if slot.has_forced_discard and option.discard == slot.forced_discard:
            appeal = inf
        elif option.deadwood == 0 or (head == KNOCK and style.knocks_at_once):
            appeal += 1000
        decision.best = max(decision.best, value)
        if appeal > top:
            top, decision.option, decision.discard = appeal, index, option.discard
            decision.head, decision.value = head, value
    if slot.has_drawn:
        return
    head = _refusal_head(seen)
    value = 0.0 if is_last_offer(seen) else value_of(seen, stakes, values[first], head)
    decision.best = max(decision.best, value)
    wants = top >= value + _noise(style) if slot.forced_pick_up == FREE else slot.forced_pick_up == MUST_TAKE
    if top == -inf or not wants:
        decision.option, decision.takes, decision.discard = first, False, NO_CARD
        decision.head, decision.value = head, value


def _noise(style: Style) -> float:
    return -style.noise * log(1e-12 - log(1 - random.random())) if style.noise else 0.0


def _refusal_head(seen: Seen) -> int:
    return KEEP if seen.stage < BOTH_PASSED else DRAW


def _head(slot: Slot, stakes: Stakes, outputs: Row, deadwood: int) -> int:
    """Whether to keep playing, to knock or to show Big Gin with one option."""
    seen = slot.seats[slot.deal.turn]
    if deadwood > stakes.knock_limit:
        return KEEP
    if deadwood == 0:
        eleven = seen.hand if slot.has_drawn else seen.hand | 1 << seen.upcard
        return BIG_GIN if stakes.big_gin and least_deadwood(eleven, 0) == 0 else KNOCK
    if slot.styles[slot.deal.turn].knocks_at_once or (not slot.has_drawn and is_last_offer(seen)):
        return KNOCK
    return KNOCK if value_of(seen, stakes, outputs, KNOCK) >= value_of(seen, stakes, outputs, KEEP) else KEEP


def _choose_simply(seen: Seen, stakes: Stakes, has_drawn: bool, decision: ChosenMove) -> None:
    """Takes a card that melds, discards for the least deadwood, and knocks at once."""
    taken = NO_CARD if has_drawn else seen.upcard
    eleven, least = seen.hand if has_drawn else seen.hand | 1 << taken, inf
    for card in places(eleven):
        # The fraction breaks ties at random.
        left = least_deadwood(eleven ^ 1 << card, 0) + random.random()
        if left < least and card != taken:
            decision.discard, least = card, left
    decision.takes, decision.head = not has_drawn, KNOCK if int(least) <= stakes.knock_limit else KEEP
    if has_drawn:
        return
    melds = may_take(seen) and outs(seen.hand) >> taken & 1 == 1
    if not (decision.head == KNOCK if is_last_offer(seen) else melds):
        decision.takes, decision.discard, decision.head = False, NO_CARD, _refusal_head(seen)
