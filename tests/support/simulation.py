"""Runs the simulator as plain Python, so that a test needs no numba."""

import numpy as np

from gintui.bots.masks import lowest
from gintui.bots.network.stakes import Stakes, stakes_for_the_match
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.records import as_record, records
from gintui.bots.simulation.simulator import start_deal
from gintui.engine.cards import DECK

CARD_AT = {lowest(card): card for card in DECK}


def plain(function):
    return function


def slots_and_scenarios(matches):
    """For deals that have just been dealt by seat 1."""
    slots, scenarios = records(Slot, len(matches)), records(Stakes, len(matches), 2)
    scenarios[:] = [
        [as_record(stakes_for_the_match(match.view(seat))) for seat in (0, 1)] for match in matches
    ]
    slots["deal"]["deck"] = [list(map(lowest, match.current.deck)) for match in matches]
    slots["scenario"] = np.arange(len(matches))
    for slot in slots:
        start_deal(slot.deal, slot.seats)
    return slots, scenarios
