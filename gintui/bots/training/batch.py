"""Many tables played in step, a turn at a time, so that the networks can be run on all of them at once."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from gintui.bots.masks import ALL_CARDS, NO_CARD, count, least_deadwood, lowest
from gintui.bots.network.belief import describe_history, weigh
from gintui.bots.network.context import CONTEXT_WIDTH, describe_context
from gintui.bots.network.features import describe_option, plausible_discards
from gintui.bots.network.rows import Row
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes
from gintui.bots.training.labels import label_hand, label_reply
from gintui.bots.training.simulator import Deal, is_last_offer, may_take, start_deal
from gintui.bots.training.targets import Trail

NOBODY = -1
# Eleven discards, or ten and the refusal of the upcard.
MOST_OPTIONS = 11


class Habits(NamedTuple):
    """How the players stray from their best, so that the networks also learn what else is worth."""

    noise: float = 0.3
    """The scale of the Gumbel noise on each value."""
    slips: float = 0.012
    """The share of moves made at random, from all that are legal."""
    declined_knocks: float = 0.15
    declined_gins: float = 0.02
    simple_opponents: float = 0.2
    """The share of deals against a player like the baseline."""


@dataclass
class Table:
    deal: Deal
    seats: Annotated[list[Seen], 2]
    trails: Annotated[list[Trail], 2]
    situation: int
    simple_seat: int
    turns: int
    has_drawn: bool
    first_option: int
    last_option: int
    slip: int
    """The discard to make whatever it is worth, or NO_CARD."""
    reply: int
    labelled_cards: int
    deals_played: int
    payoff: float
    """Seat 0's, from the last deal that ended."""


@dataclass
class Option:
    discard: int
    deadwood: int


class LobbyState(NamedTuple):
    tables: Sequence[Table]
    situations: Sequence[Sequence[Stakes]]
    habits: Habits
    options: Sequence[Option]
    rows: Sequence[Row]
    odds: Row


def reseed(seed: int) -> None:
    """Compiled code has a generator of its own in each thread."""
    random.seed(seed)


def deal_where_needed(room: LobbyState) -> None:
    for table in room.tables:
        if table.deal.over:
            start_deal(table.deal, table.seats)
            table.turns, table.situation = 0, int(random.random() * len(room.situations))
            is_mixed = random.random() < room.habits.simple_opponents
            table.simple_seat = int(random.random() * 2) if is_mixed else NOBODY


def describe_histories(room: LobbyState, histories: Sequence[Row]) -> None:
    for index, table in enumerate(room.tables):
        seat = table.deal.turn
        describe_history(table.seats[seat], room.situations[table.situation][seat], histories[index])


def label_hands(room: LobbyState, labels: Sequence[Row]) -> None:
    for index, table in enumerate(room.tables):
        seen, table.labelled_cards = table.seats[table.deal.turn], 0
        if table.deal.turn != table.simple_seat:
            label_hand(seen, table.seats[1 - table.deal.turn].hand, labels[index])
            table.labelled_cards = ALL_CARDS & ~(seen.hand | seen.pile)


def label_replies(room: LobbyState, labels: Sequence[Row]) -> None:
    """Call it two turns after `label_hands`."""
    for index, table in enumerate(room.tables):
        if table.labelled_cards and table.turns > 1:
            label_reply(table.labelled_cards, table.reply, labels[index])


def list_options(room: LobbyState, beliefs: Sequence[Row], after_drawing: bool) -> int:
    """Describes the options of every table's next decision, and returns how many there are."""
    total = 0
    for index, table in enumerate(room.tables):
        table.first_option = total
        if table.deal.turn != table.simple_seat and table.has_drawn == after_drawing:
            total = _list_options(room, table, beliefs[index], total)
        table.last_option = total
    return total


def _list_options(room: LobbyState, table: Table, belief: Row, first: int) -> int:
    seen, stakes = table.seats[table.deal.turn], room.situations[table.situation][table.deal.turn]
    context = room.rows[first]
    weigh(seen, belief, room.odds)
    describe_context(seen, stakes, room.odds, context)
    taken = NO_CARD if table.has_drawn else seen.upcard
    eleven = seen.hand if table.has_drawn else seen.hand | 1 << taken
    discards = plausible_discards(eleven, taken) if table.has_drawn or may_take(seen) else 0
    only_knocks = not table.has_drawn and is_last_offer(seen)
    table.slip = NO_CARD
    if discards and not only_knocks and random.random() < room.habits.slips:
        table.slip = _any_card(seen.hand)
        discards |= 1 << table.slip
    index, refusal_due = first, not table.has_drawn
    while refusal_due or discards:
        card, kept = NO_CARD, seen.hand
        if not refusal_due:
            card, kept = lowest(discards), eleven ^ discards & -discards
            discards &= discards - 1
            if only_knocks and least_deadwood(kept, 0) > stakes.knock_limit:
                continue
        refusal_due = False
        row, option = room.rows[index], room.options[index]
        for column in range(CONTEXT_WIDTH):
            row[column] = context[column]
        option.discard, option.deadwood = card, describe_option(seen, stakes, room.odds, kept, card, row)
        index += 1
    return index


def _any_card(cards: int) -> int:
    for _ in range(int(random.random() * count(cards))):
        cards &= cards - 1
    return lowest(cards)
