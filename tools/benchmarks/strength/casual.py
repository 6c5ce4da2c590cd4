"""`casual` in the Python that numba compiles. A test checks that it makes the same moves."""

from math import inf

from gintui.bots.casual import (
    CHARGE_FOR_COMPLETING_A_MELD,
    CHARGE_NEAR_A_TAKEN_CARD,
    CREDIT_NEAR_A_DISCARD,
    potential,
)
from gintui.bots.masks import NO_CARD, least_deadwood, outs, places, related, solve
from gintui.bots.network.belief import unseen_cards
from gintui.bots.network.heads import DRAW, KEEP, KNOCK
from gintui.bots.network.seen import BOTH_PASSED
from gintui.bots.simulation.simulator import is_last_offer, may_take
from gintui.engine.solver import in_runs


def choose_casually(batch):
    """Replaces the moves that the simple style chose."""
    for slot in batch.slots:
        seen, move = slot.seats[slot.deal.turn], slot.decision
        if not slot.is_deciding or (is_last_offer(seen) and not slot.has_drawn):
            continue
        limit = batch.scenarios[slot.scenario][slot.deal.turn].knock_limit
        taken = NO_CARD if slot.has_drawn else seen.upcard
        eleven = seen.hand if slot.has_drawn else seen.hand | 1 << taken
        card, left = _least_deadwood(eleven, taken)
        if not slot.has_drawn and not _wants(seen, eleven ^ 1 << card, left, limit):
            move.takes, move.discard, move.head = False, NO_CARD, KEEP if seen.stage < BOTH_PASSED else DRAW
        elif left <= limit:
            move.takes, move.discard, move.head = not slot.has_drawn, card, KNOCK
        else:
            move.takes, move.discard, move.head = not slot.has_drawn, _cheapest(seen, eleven, taken), KEEP


def _least_deadwood(eleven, taken):
    chosen, least = NO_CARD, 1000
    for card in places(eleven):
        if card != taken and least_deadwood(eleven ^ 1 << card, 0) < least:
            chosen, least = card, least_deadwood(eleven ^ 1 << card, 0)
    return chosen, least


def _wants(seen, kept, left, limit):
    sets = solve(kept, 0)[1]
    melds = (sets | in_runs(kept ^ sets)) >> seen.upcard & 1 == 1
    return may_take(seen) and left < least_deadwood(seen.hand, 0) and (left <= limit or melds)


def _cheapest(seen, eleven, taken):
    chosen, least = NO_CARD, inf
    for card in places(eleven):
        left = least_deadwood(eleven ^ 1 << card, 0)
        cost = left - potential(eleven ^ 1 << card, left, unseen_cards(seen))
        cost -= CREDIT_NEAR_A_DISCARD * ((related(1 << card) & seen.their_discards) != 0)
        if outs(seen.their_takes) >> card & 1:
            cost += CHARGE_FOR_COMPLETING_A_MELD
        elif related(1 << card) & seen.their_takes:
            cost += CHARGE_NEAR_A_TAKEN_CARD
        # The hash of the hand breaks ties, as chance does for `casual`.
        cost += 1e-9 * ((eleven % 1009 + 1) * (card + 1) % 67)
        if card != taken and cost < least:
            chosen, least = card, cost
    return chosen
