"""Turns the moves of self-play into training examples."""

from collections.abc import Sequence

from gintui.bots.masks import ALL_CARDS, NO_CARD, least_deadwood
from gintui.bots.network.heads import BIG_GIN, KEEP, KNOCK, value_of
from gintui.bots.network.labels import KNOCKED, NO_REPLY, WENT_GIN, label_hand, label_reply
from gintui.bots.network.rows import Row
from gintui.bots.network.stakes import BY_GIN, I_END
from gintui.bots.simulation.batch import Batch, Slot
from gintui.bots.simulation.luck import GIN, MELDED, SAVED, measure_luck
from gintui.bots.simulation.policy import is_drawing
from gintui.bots.simulation.simulator import big_gin_ending, knock_ending, payoff
from gintui.bots.training.opponents import Exploration, SlotLog, declines_knock, force_random_move
from gintui.bots.training.targets import ExampleBuffer, add_step, emit_examples

# Rough values, which is all that a control variate needs.
_VALUE_PER_POINT, _VALUE_PER_MELDED_CARD = 0.25, 1.8


def begin_turn(batch: Batch, logs: Sequence[SlotLog], exploration: Exploration) -> None:
    for index, slot in enumerate(batch.slots):
        logs[index].turns += 1
        logs[index].reply = NO_REPLY
        force_random_move(slot, exploration)


def record_decisions(
    batch: Batch,
    logs: Sequence[SlotLog],
    values: Sequence[Row],
    exploration: Exploration,
    luck: Row,
    examples: ExampleBuffer,
) -> None:
    """Call it when the moves are chosen and not yet played."""
    for index, slot in enumerate(batch.slots):
        log, decision, seat = logs[index], slot.decision, slot.deal.turn
        if not slot.is_deciding:
            continue
        if decision.discard != NO_CARD:
            log.reply = decision.discard
            if decision.head != KEEP:
                log.reply = KNOCKED if least_deadwood(_kept(slot), 0) else WENT_GIN
        if log.learns[seat]:
            _add_step(batch, slot, log, values[decision.option], exploration, examples)
        if is_drawing(slot):
            _record_luck(batch, slot, log, luck)
            force_random_move(slot, exploration)


def end_turn(batch: Batch, logs: Sequence[SlotLog], examples: ExampleBuffer) -> None:
    for index, slot in enumerate(batch.slots):
        if slot.deal.over:
            _emit_for_both(logs[index], 0, payoff(slot.deal, batch.scenarios[slot.scenario][0], 0), examples)
            logs[index].deals_played += 1


def label_hands(batch: Batch, logs: Sequence[SlotLog], labels: Sequence[Row]) -> None:
    for index, slot in enumerate(batch.slots):
        seen, log = slot.seats[slot.deal.turn], logs[index]
        log.labelled_cards = 0
        if log.learns[slot.deal.turn]:
            label_hand(seen, slot.seats[1 - slot.deal.turn].hand, labels[index])
            log.labelled_cards = ALL_CARDS & ~(seen.hand | seen.pile)


def label_replies(logs: Sequence[SlotLog], labels: Sequence[Row]) -> None:
    """Call it two turns after `label_hands`."""
    for index, log in enumerate(logs):
        if log.labelled_cards and log.turns > 1:
            label_reply(log.labelled_cards, log.reply, labels[index])


def _kept(slot: Slot) -> int:
    seen = slot.seats[slot.deal.turn]
    return (seen.hand | slot.decision.takes << seen.upcard) ^ 1 << slot.decision.discard


def _add_step(
    batch: Batch, slot: Slot, log: SlotLog, outputs: Row, exploration: Exploration, examples: ExampleBuffer
) -> None:
    seat, decision = slot.deal.turn, slot.decision
    stakes, trajectory = batch.scenarios[slot.scenario][seat], log.trajectories[seat]
    row, deadwood = batch.rows[decision.option], batch.options[decision.option].deadwood
    step = add_step(trajectory, row, decision.head, decision.value, decision.best)
    if decision.discard == NO_CARD or deadwood > stakes.knock_limit:
        return
    # What a knock would score is known whether or not it is made.
    theirs = slot.seats[1 - seat].hand
    step.targets[KNOCK] = stakes.payoffs[I_END + knock_ending(_kept(slot), theirs, stakes.layoff_on_gin)]
    if deadwood == 0 and stakes.big_gin:
        eleven = _kept(slot) | 1 << decision.discard
        step.targets[BIG_GIN] = stakes.payoffs[I_END + big_gin_ending(eleven, theirs, stakes.layoff_on_gin)]
    if declines_knock(slot, deadwood, exploration):
        # The earlier steps are scored as if it had knocked. Play goes on, to learn the value of waiting.
        _emit_for_both(log, seat, step.targets[decision.head], examples)
        add_step(trajectory, row, KEEP, value_of(slot.seats[seat], stakes, outputs, KEEP), decision.best)
        # The opponent would learn to expect hands that in real play have knocked.
        decision.head, log.learns[1 - seat] = KEEP, False


def _record_luck(batch: Batch, slot: Slot, log: SlotLog, luck: Row) -> None:
    mover = slot.deal.turn
    stakes = batch.scenarios[slot.scenario][mover]
    measure_luck(slot.deal, slot.seats, stakes.knock_limit, luck)
    gin = stakes.payoffs[I_END + BY_GIN + least_deadwood(slot.seats[1 - mover].hand, 0)]
    melds = _VALUE_PER_POINT * luck[SAVED] + _VALUE_PER_MELDED_CARD * luck[MELDED]
    for seat in range(2):
        trajectory = log.trajectories[seat]
        if trajectory.length:
            step = trajectory.steps[trajectory.length - 1]
            step.luck += (
                luck[GIN] * (gin - step.value) + melds if seat == mover else luck[GIN] * (-gin - step.value)
            )


def _emit_for_both(log: SlotLog, seat: int, result: float, examples: ExampleBuffer) -> None:
    emit_examples(log.trajectories[seat], result, examples)
    emit_examples(log.trajectories[1 - seat], -result, examples)
