"""Master's turn in many slots of the training simulator, in the Python that numba compiles."""

from dataclasses import dataclass
from math import inf
from typing import Annotated

from gintui.bots.masks import NO_CARD
from gintui.bots.network.evaluator import RISK_OF_PLAYING_ON, WEIGHT_OF_EXCESS
from gintui.bots.network.features import DRAW, KEEP, KNOCK
from gintui.bots.network.seen import BOTH_PASSED, Seen
from gintui.bots.training.simulator import Deal, discard, is_last_offer, knock_ending, pass_or_draw, take
from tools.benchmarks.coach.control_variates import CONTROL_VARIATES, add_control_variates

FREE, MUST_TAKE, MUST_REFUSE = range(3)
_LAST_CARD = 51


@dataclass
class Slot:
    """What `list_options` needs of a training slot, and how the last turn went."""

    deal: Deal
    seats: Annotated[list[Seen], 2]
    scenario: int
    simple_seat: int
    has_drawn: bool
    first_option: int
    last_option: int
    forced_discard: int
    number: int
    top_payoffs: Annotated[list[float], 2]
    forced: int
    took: bool
    discarded: int
    knocked: bool
    ending: int
    control_variates: Annotated[list[float], CONTROL_VARIATES]


def pick_up(batch, values, burns):
    for slot in batch.slots:
        deal, seen = slot.deal, slot.seats[slot.deal.turn]
        refusal_value, is_last = 0.0, is_last_offer(seen)
        if not is_last:
            refusal_value = _capped_value(
                slot, values[slot.first_option], KEEP if seen.stage < BOTH_PASSED else DRAW
            )
        option, knocks, worth = _best(batch, slot, values, slot.first_option + 1, is_last)
        wanted = option >= 0 and (worth >= refusal_value or batch.options[option].deadwood == 0)
        slot.took = wanted if slot.forced == FREE else slot.forced == MUST_TAKE
        slot.forced, slot.discarded = FREE, NO_CARD
        if slot.took:
            if burns:
                _burn(deal, seen)
            take(deal, slot.seats)
            _discard_or_knock(batch, slot, option, knocks)
        else:
            if seen.stage >= BOTH_PASSED and not is_last:
                limit = batch.scenarios[slot.scenario][deal.turn].knock_limit
                add_control_variates(deal, slot.seats, limit, refusal_value, slot.control_variates)
            slot.has_drawn = pass_or_draw(deal, slot.seats)


def put_down(batch, values):
    for slot in batch.slots:
        if slot.has_drawn:
            option, knocks, _ = _best(batch, slot, values, slot.first_option, False)
            _discard_or_knock(batch, slot, option, knocks)
            slot.has_drawn = False


def _burn(deal, seen):
    """The top card goes under the stock, so that two playouts which differ by a take still draw alike."""
    for place in range(_LAST_CARD - 1 - seen.draws_left, _LAST_CARD):
        deal.deck[place], deal.deck[place + 1] = deal.deck[place + 1], deal.deck[place]


def _capped_value(slot, heads, head):
    most = slot.top_payoffs[slot.deal.turn] - (0.0 if head == KNOCK else RISK_OF_PLAYING_ON)
    return heads[head] - (1 - WEIGHT_OF_EXCESS) * max(heads[head] - most, 0.0)


def _best(batch, slot, values, first, only_knocks):
    seen, stakes = slot.seats[slot.deal.turn], batch.scenarios[slot.scenario][slot.deal.turn]
    is_drawn = seen.draws_left == 0 and not stakes.fiftieth_card
    chosen, knocks, best = -1, False, -inf
    for index in range(first, slot.last_option):
        deadwood = batch.options[index].deadwood
        knock = _capped_value(slot, values[index], KNOCK) if deadwood <= stakes.knock_limit else -inf
        keep = 0.0 if is_drawn else _capped_value(slot, values[index], KEEP)
        if only_knocks or deadwood == 0:
            keep = -inf
        if max(knock, keep) > best:
            chosen, knocks, best = index, knock >= keep, max(knock, keep)
    return chosen, knocks, best


def _discard_or_knock(batch, slot, option, knocks):
    seat = slot.deal.turn
    slot.discarded, slot.knocked = batch.options[option].discard, knocks
    if knocks:
        slot.ending = knock_ending(slot.seats[seat].hand ^ 1 << slot.discarded, slot.seats[1 - seat].hand)
        slot.deal.over = True
    else:
        discard(slot.deal, slot.seats, batch.scenarios[slot.scenario][seat], slot.discarded)
