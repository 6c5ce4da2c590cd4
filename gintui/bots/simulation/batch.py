"""A batch of deals, one in each slot, and the networks' inputs for the next decision of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from gintui.bots.masks import NO_CARD, least_deadwood, lowest
from gintui.bots.network.belief import describe_history, fill_odds
from gintui.bots.network.context import CONTEXT_WIDTH, describe_context
from gintui.bots.network.features import describe_option, plausible_discards
from gintui.bots.network.grid import describe_grid
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes
from gintui.bots.simulation.simulator import Deal, is_last_offer, may_take

# Eleven discards, or ten and the refusal of the upcard.
MAX_OPTIONS = 11
FREE, MUST_TAKE, MUST_REFUSE = range(3)


@dataclass
class Style:
    """How a seat plays. With all zeros, it is `master`."""

    noise: float
    """The scale of the Gumbel noise on each value."""
    knocks_at_once: bool
    is_simple: bool
    """It plays like `baseline`, with no network."""


@dataclass
class ChosenMove:
    """What the mover has chosen, before it is played."""

    option: int
    takes: bool
    discard: int
    """NO_CARD if it refuses the upcard."""
    head: int
    value: float
    best: float
    """The value of the best move, which may not be this one."""


@dataclass
class Slot:
    deal: Deal
    seats: Annotated[list[Seen], 2]
    styles: Annotated[list[Style], 2]
    scenario: int
    is_deciding: bool
    has_drawn: bool
    forced_pick_up: int
    has_forced_discard: bool
    forced_discard: int
    first_option: int
    last_option: int
    decision: ChosenMove


@dataclass
class Option:
    discard: int
    deadwood: int


class Batch(NamedTuple):
    slots: Sequence[Slot]
    scenarios: Sequence[Sequence[Stakes]]
    """The stakes of each seat, for each kind of deal."""
    options: Sequence[Option]
    rows: Sequence[Row]
    odds: Row


def start_turn(batch: Batch, histories: Sequence[Row]) -> None:
    """Fills rows of zeros, for the belief's first stage."""
    for index, slot in enumerate(batch.slots):
        seat, slot.is_deciding = slot.deal.turn, not slot.deal.over
        describe_history(slot.seats[seat], batch.scenarios[slot.scenario][seat], histories[index])


def describe_grids(batch: Batch, which: Sequence[int], beliefs: Sequence[Row], grids: Sequence[Row]) -> None:
    """For these slots, from the first stage's beliefs of all."""
    for row, index in enumerate(which):
        slot = batch.slots[index]
        seen = slot.seats[slot.deal.turn]
        fill_odds(seen, beliefs[index], batch.odds)
        describe_grid(seen, batch.scenarios[slot.scenario][slot.deal.turn], batch.odds, grids[row])


def list_options(batch: Batch, beliefs: Sequence[Row]) -> int:
    """Describes the options of every slot that is deciding, and returns how many there are."""
    total = 0
    for index, slot in enumerate(batch.slots):
        slot.first_option = total
        if slot.is_deciding and not slot.styles[slot.deal.turn].is_simple:
            total = _list_options(batch, slot, beliefs[index], total)
        slot.last_option = total
    return total


def _list_options(batch: Batch, slot: Slot, belief: Row, first: int) -> int:
    """Before a card is picked up, the first option refuses the upcard and the others take it."""
    seen, stakes = slot.seats[slot.deal.turn], batch.scenarios[slot.scenario][slot.deal.turn]
    context = batch.rows[first]
    fill_odds(seen, belief, batch.odds)
    describe_context(seen, stakes, batch.odds, context)
    taken = NO_CARD if slot.has_drawn else seen.upcard
    eleven = seen.hand if slot.has_drawn else seen.hand | 1 << taken
    discards = plausible_discards(eleven, taken) if slot.has_drawn or may_take(seen) else 0
    only_knocks = not slot.has_drawn and is_last_offer(seen)
    if discards and slot.has_forced_discard:
        discards |= 1 << slot.forced_discard
    index, refusal_due = first, not slot.has_drawn
    while refusal_due or discards:
        card, kept = NO_CARD, seen.hand
        if not refusal_due:
            card, kept = lowest(discards), eleven ^ discards & -discards
            discards &= discards - 1
            if only_knocks and least_deadwood(kept, 0) > stakes.knock_limit:
                continue
        refusal_due = False
        row, option = batch.rows[index], batch.options[index]
        for column in range(CONTEXT_WIDTH):
            row[column] = context[column]
        option.discard, option.deadwood = card, describe_option(seen, stakes, batch.odds, kept, card, row)
        index += 1
    return index
