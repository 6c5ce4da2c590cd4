"""Positions of the engine, played on by master in the compiled simulator. Standard rules only."""

from functools import lru_cache

import numpy as np

from gintui import Rules
from gintui.bots.masks import NO_CARD, lowest
from gintui.bots.network.belief import ODDS, SUIT_INPUTS
from gintui.bots.network.evaluator import seen_after
from gintui.bots.network.features import WIDTH
from gintui.bots.network.stakes import ending_points, points_to_go, stakes_of
from gintui.bots.network.weights import shipped_network
from gintui.bots.training.batch import (
    MAX_OPTIONS,
    NOBODY,
    Batch,
    Exploration,
    Option,
    describe_histories,
    list_options,
)
from gintui.bots.training.compiler import compiled
from gintui.bots.training.records import records
from gintui.bots.training.scenarios import as_records
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.engine.scoring import SEATS
from tools.benchmarks.coach import policy
from tools.benchmarks.coach.compiled_features import as_seen_record
from tools.benchmarks.coach.control_variates import CONTROL_VARIATES

RULES = Rules()
# More slots than this at once fall out of the processor's cache.
_AT_ONCE = 256
_ROWS = np.zeros((_AT_ONCE * MAX_OPTIONS, WIDTH), np.float32)
_OPTIONS, _ODDS = records(Option, len(_ROWS)), np.zeros(ODDS, np.float32)


def with_masters_turn(positions):
    """Each position, which is at the start of a turn, once the whole turn is played."""
    slots, scenarios = slots_for(positions)
    _turn(slots, scenarios, burns=False)
    for match, (took, place, knocked) in zip(
        positions, slots[["took", "discarded", "knocked"]].tolist(), strict=True
    ):
        refusal = DRAW if match.current.phase in (Phase.DRAW, Phase.STOCK_ONLY) else PASS
        after = match.apply(TAKE if took else refusal)
        if place != NO_CARD:
            card = next(card for card in DECK if card == 1 << place)
            after = after.apply(
                after.current.decision.best_knock(card) if knocked else Move(Verb.DISCARD, card)
            )
        yield after


def played_out(slots, scenarios, burns):
    """For each slot, seat 0's deal points and then its control variates."""
    outcomes = np.zeros((len(slots), 1 + CONTROL_VARIATES))
    slots["number"] = range(len(slots))
    while len(slots):
        _turn(slots, scenarios, burns)
        ended = np.flatnonzero(slots["knocked"])
        sign = 1 - 2 * slots["deal"]["turn"][ended]
        outcomes[slots["number"], 1:] = slots["control_variates"]
        outcomes[slots["number"][ended], 0] = sign * ending_points(RULES, False)[slots["ending"][ended]]
        slots = select(slots, ~slots["deal"]["over"])
    return outcomes


def select(slots, which):
    """As `slots[which]`, but whole records at a time: numpy would copy field by field."""
    return slots.view((np.void, slots.itemsize))[which].view(slots.dtype)


def slots_for(positions):
    """A slot for each position, and the stakes that the slots refer to."""
    slots, scores = records(policy.Slot, len(positions)), {}
    slots["seats"] = [[_seen(match.view(seat)) for seat in SEATS] for match in positions]
    slots["deal"] = [
        ([lowest(card) for card in match.current.deck], match.turn, match.current.takes_in_a_row, False)
        for match in positions
    ]
    slots["simple_seat"] = NOBODY
    slots["scenario"] = [
        scores.setdefault(tuple(points_to_go(match.sheet, seat) for seat in SEATS), len(scores))
        for match in positions
    ]
    scenarios = np.concatenate([_scenario(to_go) for to_go in scores])
    slots["top_payoffs"] = scenarios["payoffs"].max(axis=-1)[slots["scenario"]]
    return slots, scenarios


@lru_cache(maxsize=2048)
def _scenario(to_go):
    return as_records([tuple(stakes_of(RULES, RULES.knock_limit, False, needs) for needs in to_go)])


def _seen(view):
    return as_seen_record(seen_after(view, view.events))


def _turn(slots, scenarios, burns):
    network = shipped_network()
    for first in range(0, len(slots), _AT_ONCE):
        batch = Batch(
            slots[first : first + _AT_ONCE], scenarios, Exploration(random_moves=0.0), _OPTIONS, _ROWS, _ODDS
        )
        histories = np.zeros((len(batch.slots), 4 * SUIT_INPUTS), np.float32)
        compiled(describe_histories)(batch, histories)
        beliefs = network.predict_belief(histories)
        count = compiled(list_options)(batch, beliefs, False)
        compiled(policy.pick_up)(batch, network.value(_ROWS[:count]), burns)
        count = compiled(list_options)(batch, beliefs, True)
        compiled(policy.put_down)(batch, network.value(_ROWS[:count]))
