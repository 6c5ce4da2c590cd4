"""Whole matches in the compiled simulator, scored by the engine. Each shuffle is played from both seats."""

from functools import cache

import numpy as np

from gintui import Match
from gintui.bots.masks import ALL_CARDS, lowest, places
from gintui.bots.network.stakes import Stakes, ending_points, points_to_go, stakes_of
from gintui.bots.simulation import policy
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.records import as_record, records, select
from gintui.bots.simulation.simulator import DRAWN, start_deal
from gintui.bots.simulation.turns import Turns
from gintui.engine.cards import DECK, HAND_SIZE
from gintui.engine.scoring import SEATS, Outcome, Result
from gintui.engine.sheet import Sheet
from tools.benchmarks.strength.casual import choose_casually

SHUFFLES_AT_ONCE = 500


def play_matches(players, rules, seed, shuffles):
    """The sheets of `shuffles` matches in which player 0 deals first, then of as many in which 1 does."""
    compiled(policy.reseed)(hash(seed) % 2**32)
    turns, rng = Turns(2 * shuffles, compiled), np.random.default_rng(seed)
    sheets = [Sheet.blank(rules)] * (2 * shuffles)
    while waiting := [index for index, sheet in enumerate(sheets) if sheet.winner is None]:
        decks = rng.permuted(np.tile(places(ALL_CARDS), (shuffles, 1)), axis=1)
        dealers = {
            index: sheets[index].next_dealer if sheets[index].results else index // shuffles
            for index in waiting
        }
        for dealer in SEATS:
            if some := [index for index in waiting if dealers[index] == dealer]:
                their_decks = decks[np.array(some) % shuffles]
                results = play_deals(turns, players, dealer, [sheets[index] for index in some], their_decks)
                for index, result in zip(some, results, strict=True):
                    sheets[index] = sheets[index].enter(result)
    return sheets


def play_deals(turns, players, dealer, sheets, decks):
    """One deal on each sheet."""
    rules, order = sheets[0].rules, (1 - dealer, dealer)
    terms = [_terms(rules)[upcard] for upcard in decks[:, 2 * HAND_SIZE].tolist()]
    slots, scenarios = records(Slot, len(sheets)), records(Stakes, len(sheets), 2)
    scenarios[:] = [
        [as_record(stakes_of(rules, *term, points_to_go(sheet, seat))) for seat in order]
        for sheet, term in zip(sheets, terms, strict=True)
    ]
    slots["deal"]["deck"], slots["scenario"] = decks, range(len(slots))
    slots["styles"] = [as_record(players[seat].style) for seat in order]
    turns.prepare(start_deals)(slots)
    results, turn = [None] * len(slots), 0
    while len(slots):
        mover, batch = players[order[turn]], turns.batch(slots, scenarios)
        for _step in turns.steps(batch, mover.model, mover.refine):
            if mover.is_casual:
                turns.prepare(choose_casually)(batch)
        is_over = slots["deal"]["over"]
        for index, ending in zip(slots["scenario"][is_over], slots["deal"]["ending"][is_over], strict=True):
            results[index] = _result(rules, dealer, order[turn], ending, terms[index][1])
        slots, turn = select(slots, ~is_over), 1 - turn
    return results


def start_deals(slots):
    for slot in slots:
        start_deal(slot.deal, slot.seats)


@cache
def _terms(rules):
    """The knock limit and the doubling, for each first upcard."""
    deals = (Match.new(rules).deal(DECK[cut:] + DECK[:cut], dealer=0).current for cut in range(len(DECK)))
    return {lowest(deal.first_upcard): (deal.knock_limit, deal.doubled) for deal in deals}


def _result(rules, dealer, knocker, ending, doubled):
    """Only the winner and the points count on a sheet."""
    if ending == DRAWN:
        return Result(dealer, Outcome.DRAW)
    points = int(ending_points(rules, doubled)[ending])
    return Result(dealer, Outcome.KNOCK, knocker if points >= 0 else 1 - knocker, abs(points))
