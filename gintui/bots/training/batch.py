"""A batch of deals, one in each slot, played a turn at a time so that the networks run on all at once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from gintui.bots.masks import ALL_CARDS, NO_CARD, count, least_deadwood, lowest
from gintui.bots.network.belief import describe_history, fill_odds
from gintui.bots.network.context import CONTEXT_WIDTH, describe_context
from gintui.bots.network.features import describe_option, plausible_discards
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes
from gintui.bots.training.labels import label_hand, label_reply
from gintui.bots.training.simulator import Deal, is_last_offer, may_take, start_deal
from gintui.bots.training.targets import Trajectory

NOBODY = -1
# Eleven discards, or ten and the refusal of the upcard.
MAX_OPTIONS = 11


class Exploration(NamedTuple):
    """How often the players depart from the best move, so that the networks learn the other moves too."""

    noise: float = 0.3
    """The scale of the Gumbel noise on each value."""
    random_moves: float = 0.012
    """The share of moves made at random, from all that are legal."""
    declined_knocks: float = 0.15
    declined_gins: float = 0.02
    simple_opponents: float = 0.2
    """The share of deals against a player like the baseline."""


@dataclass
class Slot:
    deal: Deal
    seats: Annotated[list[Seen], 2]
    trajectories: Annotated[list[Trajectory], 2]
    scenario: int
    simple_seat: int
    turns: int
    has_drawn: bool
    first_option: int
    last_option: int
    forced_discard: int
    """The discard to make whatever its value, or NO_CARD."""
    reply: int
    labelled_cards: int
    deals_played: int
    payoff: float
    """Seat 0's, from the last deal that ended."""


@dataclass
class Option:
    discard: int
    deadwood: int


class Batch(NamedTuple):
    slots: Sequence[Slot]
    scenarios: Sequence[Sequence[Stakes]]
    exploration: Exploration
    options: Sequence[Option]
    rows: Sequence[Row]
    odds: Row


def reseed(seed: int) -> None:
    """Compiled code has a generator of its own in each thread."""
    random.seed(seed)


def redeal_finished(batch: Batch) -> None:
    for slot in batch.slots:
        if slot.deal.over:
            start_deal(slot.deal, slot.seats)
            slot.turns, slot.scenario = 0, int(random.random() * len(batch.scenarios))
            is_mixed = random.random() < batch.exploration.simple_opponents
            slot.simple_seat = int(random.random() * 2) if is_mixed else NOBODY


def describe_histories(batch: Batch, histories: Sequence[Row]) -> None:
    for index, slot in enumerate(batch.slots):
        seat = slot.deal.turn
        describe_history(slot.seats[seat], batch.scenarios[slot.scenario][seat], histories[index])


def label_hands(batch: Batch, labels: Sequence[Row]) -> None:
    for index, slot in enumerate(batch.slots):
        seen, slot.labelled_cards = slot.seats[slot.deal.turn], 0
        if slot.deal.turn != slot.simple_seat:
            label_hand(seen, slot.seats[1 - slot.deal.turn].hand, labels[index])
            slot.labelled_cards = ALL_CARDS & ~(seen.hand | seen.pile)


def label_replies(batch: Batch, labels: Sequence[Row]) -> None:
    """Call it two turns after `label_hands`."""
    for index, slot in enumerate(batch.slots):
        if slot.labelled_cards and slot.turns > 1:
            label_reply(slot.labelled_cards, slot.reply, labels[index])


def list_options(batch: Batch, beliefs: Sequence[Row], after_drawing: bool) -> int:
    """Describes the options of every slot's next decision, and returns how many there are."""
    total = 0
    for index, slot in enumerate(batch.slots):
        slot.first_option = total
        if slot.deal.turn != slot.simple_seat and slot.has_drawn == after_drawing:
            total = _list_options(batch, slot, beliefs[index], total)
        slot.last_option = total
    return total


def _list_options(batch: Batch, slot: Slot, belief: Row, first: int) -> int:
    seen, stakes = slot.seats[slot.deal.turn], batch.scenarios[slot.scenario][slot.deal.turn]
    context = batch.rows[first]
    fill_odds(seen, belief, batch.odds)
    describe_context(seen, stakes, batch.odds, context)
    taken = NO_CARD if slot.has_drawn else seen.upcard
    eleven = seen.hand if slot.has_drawn else seen.hand | 1 << taken
    discards = plausible_discards(eleven, taken) if slot.has_drawn or may_take(seen) else 0
    only_knocks = not slot.has_drawn and is_last_offer(seen)
    slot.forced_discard = NO_CARD
    if discards and not only_knocks and random.random() < batch.exploration.random_moves:
        slot.forced_discard = _any_card(seen.hand)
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


def _any_card(cards: int) -> int:
    for _ in range(int(random.random() * count(cards))):
        cards &= cards - 1
    return lowest(cards)
