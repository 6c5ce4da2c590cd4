"""Decisions of `master` against itself, with the true hands. Training never saw these deals."""

from random import Random
from typing import NamedTuple

import numpy as np

from gintui import Rules
from gintui.bots.masks import ALL_CARDS, least_deadwood, places
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes, stakes_of
from gintui.bots.network.weights import shipped_network
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.records import as_record, records, select
from gintui.bots.simulation.turns import Refine, Turns
from tools.benchmarks.strength.matches import start_deals

RULES = Rules()
STAKES = stakes_of(RULES, RULES.knock_limit, False, ())


class Decision(NamedTuple):
    deal: int
    seen: Seen
    belief: np.ndarray
    truth: int
    """The opponent's hand."""
    kept: int
    """The ten cards of the best knock, or 0."""


def decisions(seed, wanted):
    """`wanted` at random, and twice as many in which a knock is legal."""
    rng, anywhere, knocks, size = np.random.default_rng(seed), [], [], 256
    turns, scenarios, first = Turns(size, compiled), records(Stakes, 1, 2), 0
    scenarios[:] = as_record(STAKES)
    while first < 2 * wanted:
        slots, numbers, first = records(Slot, size), np.arange(first, first + size), first + size
        slots["deal"]["deck"] = rng.permuted(np.tile(places(ALL_CARDS), (size, 1)), axis=1)
        compiled(start_deals)(slots)
        while len(slots):
            for step in turns.steps(turns.batch(slots, scenarios), shipped_network(), Refine.ALWAYS):
                for index in np.flatnonzero(slots["is_deciding"]):
                    seats, turn = slots["seats"][index], slots["deal"]["turn"][index]
                    hand = int(seats["hand"][turn])
                    may_knock = hand.bit_count() > 10 and 0 < least_deadwood(hand, 1) <= RULES.knock_limit
                    is_picked = rng.random() < 0.05
                    if may_knock or is_picked:
                        *counts, turn_of = seats[turn].tolist()
                        seen, truth = Seen(*counts, turn_of.tolist()), int(seats["hand"][1 - turn])
                        found = numbers[index], seen, step.beliefs[index].copy(), truth
                        anywhere += [Decision(*found, 0)] * is_picked
                        knocks += [Decision(*found, _best_ten(hand))] if may_knock else []
            going = ~slots["deal"]["over"]
            slots, numbers = select(slots, going), numbers[going]
    picker = Random(seed)
    return picker.sample(anywhere, wanted), picker.sample(knocks, 2 * wanted)


def _best_ten(eleven):
    return min((eleven ^ 1 << card for card in places(eleven)), key=lambda ten: least_deadwood(ten, 0))
