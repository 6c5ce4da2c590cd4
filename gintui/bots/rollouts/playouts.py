"""Plays on from a position after each of its moves, with `master` on both sides, for the deal's points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gintui.bots.masks import ALL_CARDS, NO_CARD, count, lowest, places
from gintui.bots.network.belief import unseen_cards
from gintui.bots.network.evaluator import Choice, Evaluator, after_taking, seen_after
from gintui.bots.network.heads import BIG_GIN, KEEP, KNOCK
from gintui.bots.network.rows import Row
from gintui.bots.network.stakes import Stakes, stakes_for_points
from gintui.bots.simulation.batch import FREE, MUST_REFUSE, Batch, ChosenMove, Slot
from gintui.bots.simulation.luck import MEASURES, measure_luck
from gintui.bots.simulation.policy import is_drawing, play
from gintui.bots.simulation.records import as_record, records, select
from gintui.bots.simulation.simulator import DRAWN, bury_top_card, payoff, top_of_stock
from gintui.bots.simulation.turns import Model, Refine, Turns, zeros
from gintui.engine.cards import DECK, HAND_SIZE
from gintui.engine.decision import Phase
from gintui.engine.moves import Verb
from gintui.engine.view import View, takes_in_a_row

TO_THE_END = 1000
_HEADS = {Verb.DISCARD: KEEP, Verb.KNOCK: KNOCK, Verb.BIG_GIN: BIG_GIN}
_DECK_SIZE = len(DECK)


@dataclass
class Playout:
    """The seat whose moves are compared is seat 0."""

    number: int
    turns_left: int
    """Seat 0's turns until the network's value stands for the result."""
    plays_on: bool
    """After that, to find how the deal ends."""
    value: float
    luck: Annotated[list[float], 2 * MEASURES]
    """Of each seat's draws, until the value was taken."""
    ender: int
    ending: int


class Start(NamedTuple):
    """A slot for each move, in which the hidden cards are yet to be placed."""

    slots: Any
    scenarios: Any
    unit: float


def start_from(view: View, evaluator: Evaluator, moves: Sequence[Choice]) -> Start:
    stakes, slots, scenarios = stakes_for_points(view), records(Slot, len(moves)), records(Stakes, 1, 2)
    scenarios[:] = as_record(stakes)
    slots["seats"] = [as_record(seen_after(view, view.events, seat)) for seat in (view.seat, view.opponent)]
    slots["deal"]["takes_in_a_row"] = takes_in_a_row(view)
    slots["deal"]["ending"], slots["has_drawn"] = DRAWN, view.phase is Phase.DISCARD
    for slot, move in zip(slots, moves, strict=True):
        takes = move.verb is Verb.TAKE
        if takes:
            assert view.decision
            values = evaluator.with_stakes(stakes).plausible_moves(after_taking(view.decision))
            move = max(values, key=values.__getitem__)
        card = lowest(move.card) if move.card else NO_CARD
        if move.verb is Verb.BIG_GIN:
            card = evaluator.seen.upcard  # Any card but NO_CARD, which refuses.
        slot["decision"] = as_record(ChosenMove(0, takes, card, _HEADS.get(move.verb, KEEP), 0.0, 0.0))
        # A draw is left to the first turn of the playout, which also has to choose the discard.
        slot["is_deciding"] = move.verb is not Verb.DRAW
        slot["forced_pick_up"] = MUST_REFUSE if move.verb is Verb.DRAW else FREE
    return Start(slots, scenarios, stakes.unit)


def play_out(
    turns: Turns,
    model: Model,
    refine: Refine,
    start: Start,
    hands: NDArray[np.int64],
    rng: np.random.Generator,
    horizon: int,
    plays_on: bool = False,
) -> Any:
    """Records of `Playout`, by move and by hand. Every move meets the same hands and the same stocks."""
    run, moves, size = turns.prepare, len(start.slots), len(hands)
    slots, playouts = select(start.slots, np.arange(moves).repeat(size)), records(Playout, moves * size)
    orders = rng.permuted(np.tile(places(ALL_CARDS), (size, 1)), axis=1)
    playouts["number"], playouts["plays_on"] = range(len(playouts)), plays_on
    playouts["turns_left"] = horizon + ~slots["is_deciding"]
    run(_place_hidden_cards)(slots, hands, orders)
    batch, luck, finished = turns.batch(slots, start.scenarios), zeros(MEASURES), []
    run(_before_moves)(batch, playouts, luck, False)
    run(play)(batch)
    while True:
        run(_after_turn)(batch, playouts)
        is_over = slots["deal"]["over"]
        finished.append(select(playouts, is_over))
        slots, playouts = select(slots, ~is_over), select(playouts, ~is_over)
        if not len(slots):
            break
        batch = turns.batch(slots, start.scenarios)
        for has_drawn, _step in enumerate(turns.steps(batch, model, refine)):
            run(_before_moves)(batch, playouts, luck, not has_drawn)
    results = np.concatenate(finished)
    results["value"] *= start.unit
    return select(results, results["number"].argsort()).reshape(moves, size)


def _place_hidden_cards(slots: Sequence[Slot], hands: Sequence[int], orders: Sequence[Sequence[int]]) -> None:
    for index, slot in enumerate(slots):
        hand, seen = hands[index % len(hands)], slot.seats[0]
        stock = unseen_cards(seen) & ~hand
        position = top_of_stock(seen) + count(stock)
        assert count(hand) == HAND_SIZE
        # One is missing if the bottom card is shown.
        assert _DECK_SIZE - 1 <= position <= _DECK_SIZE
        slot.seats[1].hand = hand
        for card in orders[index % len(hands)]:
            if stock >> card & 1:
                position -= 1
                slot.deal.deck[position] = card


def _before_moves(batch: Batch, playouts: Sequence[Playout], luck: Row, is_turn_start: bool) -> None:
    for index, slot in enumerate(batch.slots):
        playout, deal = playouts[index], slot.deal
        if not slot.is_deciding:
            continue
        if is_turn_start and deal.turn == 0:
            playout.turns_left -= 1
            if playout.turns_left == 0:
                playout.value = slot.decision.best
                slot.is_deciding, deal.over = playout.plays_on, not playout.plays_on
        if slot.decision.takes:
            # So that two playouts that differ by a take still draw the same cards on the same turns.
            bury_top_card(deal, slot.seats)
        elif is_drawing(slot) and playout.turns_left > 0:
            measure_luck(deal, slot.seats, batch.scenarios[0][0].knock_limit, luck)
            for measure in range(MEASURES):
                playout.luck[deal.turn * MEASURES + measure] += luck[measure]


def _after_turn(batch: Batch, playouts: Sequence[Playout]) -> None:
    for index, slot in enumerate(batch.slots):
        playout = playouts[index]
        if slot.deal.over:
            playout.ender, playout.ending = slot.deal.turn, slot.deal.ending
            if playout.turns_left > 0:
                playout.value = payoff(slot.deal, batch.scenarios[0][0], 0)
