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
    MOST_OPTIONS,
    NOBODY,
    Habits,
    LobbyState,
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
from tools.benchmarks.coach import policy as turns
from tools.benchmarks.coach.compiled_features import as_seen_record
from tools.benchmarks.coach.control_variates import SURPRISES

RULES = Rules()
# More tables than this at once fall out of the processor's cache.
_AT_ONCE = 256
_ROWS = np.zeros((_AT_ONCE * MOST_OPTIONS, WIDTH), np.float32)
_OPTIONS, _ODDS = records(Option, len(_ROWS)), np.zeros(ODDS, np.float32)


def with_masters_turn(positions):
    """Each position, which is at the start of a turn, once the whole turn is played."""
    tables, situations = seated(positions)
    _turn(tables, situations, burns=False)
    for match, (took, place, knocked) in zip(
        positions, tables[["took", "let_go", "knocked"]].tolist(), strict=True
    ):
        refusal = DRAW if match.current.phase in (Phase.DRAW, Phase.STOCK_ONLY) else PASS
        after = match.apply(TAKE if took else refusal)
        if place != NO_CARD:
            card = next(card for card in DECK if card == 1 << place)
            after = after.apply(
                after.current.decision.best_knock(card) if knocked else Move(Verb.DISCARD, card)
            )
        yield after


def played_out(tables, situations, burns):
    """For each table, seat 0's deal points and then its surprises."""
    outcomes = np.zeros((len(tables), 1 + SURPRISES))
    tables["number"] = range(len(tables))
    while len(tables):
        _turn(tables, situations, burns)
        ended = np.flatnonzero(tables["knocked"])
        sign = 1 - 2 * tables["deal"]["turn"][ended]
        outcomes[tables["number"], 1:] = tables["surprises"]
        outcomes[tables["number"][ended], 0] = sign * ending_points(RULES, False)[tables["ending"][ended]]
        tables = picked(tables, ~tables["deal"]["over"])
    return outcomes


def picked(tables, which):
    """As `tables[which]`, but whole records at a time: numpy would copy field by field."""
    return tables.view((np.void, tables.itemsize))[which].view(tables.dtype)


def seated(positions):
    """A table for each position, and the stakes that the tables point to."""
    tables, scores = records(turns.Table, len(positions)), {}
    tables["seats"] = [[_seen(match.view(seat)) for seat in SEATS] for match in positions]
    tables["deal"] = [
        ([lowest(card) for card in match.current.deck], match.turn, match.current.takes_in_a_row, False)
        for match in positions
    ]
    tables["simple_seat"] = NOBODY
    tables["situation"] = [
        scores.setdefault(tuple(points_to_go(match.sheet, seat) for seat in SEATS), len(scores))
        for match in positions
    ]
    situations = np.concatenate([_situation(to_go) for to_go in scores])
    tables["top_payoffs"] = situations["payoffs"].max(axis=-1)[tables["situation"]]
    return tables, situations


@lru_cache(maxsize=2048)
def _situation(to_go):
    return as_records([tuple(stakes_of(RULES, RULES.knock_limit, False, needs) for needs in to_go)])


def _seen(view):
    return as_seen_record(seen_after(view, view.events))


def _turn(tables, situations, burns):
    network = shipped_network()
    for first in range(0, len(tables), _AT_ONCE):
        room = LobbyState(
            tables[first : first + _AT_ONCE], situations, Habits(slips=0.0), _OPTIONS, _ROWS, _ODDS
        )
        histories = np.zeros((len(room.tables), 4 * SUIT_INPUTS), np.float32)
        compiled(describe_histories)(room, histories)
        beliefs = network.believe(histories)
        count = compiled(list_options)(room, beliefs, False)
        compiled(turns.pick_up)(room, network.value(_ROWS[:count]), burns)
        count = compiled(list_options)(room, beliefs, True)
        compiled(turns.put_down)(room, network.value(_ROWS[:count]))
