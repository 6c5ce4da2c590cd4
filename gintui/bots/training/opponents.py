"""Who plays each deal of training, and when a learner departs from its best move."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from gintui.bots.masks import count, lowest
from gintui.bots.network.heads import KEEP
from gintui.bots.simulation.batch import MUST_REFUSE, MUST_TAKE, Batch, Slot
from gintui.bots.simulation.simulator import is_last_offer, shuffle, start_deal
from gintui.bots.training.targets import Trajectory


class Mix(NamedTuple):
    """The shares of deals against each kind of opponent. In the rest, both seats learn."""

    simple: float = 0.18
    quick_knocker: float = 0.07
    """The network, but it knocks as soon as it can."""
    careless: float = 0.05
    """The network, with `careless_noise`."""
    careless_noise: float = 1.0


class Exploration(NamedTuple):
    """How often a learner departs from the best move, so that the networks learn the other moves too."""

    noise: float = 0.25
    random_moves: float = 0.012
    """The share of turns with a move at random, from all that are legal."""
    declined_knocks: float = 0.15
    declined_gins: float = 0.02


@dataclass
class SlotLog:
    """What training keeps beside a slot."""

    trajectories: Annotated[list[Trajectory], 2]
    learns: Annotated[list[int], 2]
    """A flag for each seat. numba cannot nest an array of bool."""
    turns: int
    reply: int
    labelled_cards: int
    deals_played: int


def redeal_finished(batch: Batch, logs: Sequence[SlotLog], mix: Mix, exploration: Exploration) -> None:
    for index, slot in enumerate(batch.slots):
        if not slot.deal.over:
            continue
        log = logs[index]
        shuffle(slot.deal)
        start_deal(slot.deal, slot.seats)
        log.turns, slot.scenario = 0, int(random.random() * len(batch.scenarios))
        for seat in range(2):
            style, log.learns[seat] = slot.styles[seat], True
            style.noise, style.knocks_at_once, style.is_simple = exploration.noise, False, False
        seat, kind = int(random.random() * 2), random.random()
        style, log.learns[seat] = slot.styles[seat], kind >= mix.simple + mix.quick_knocker + mix.careless
        if kind < mix.simple:
            style.is_simple = True
        elif kind < mix.simple + mix.quick_knocker:
            style.knocks_at_once = True
        elif not log.learns[seat]:
            style.noise = mix.careless_noise


def force_random_move(slot: Slot, exploration: Exploration) -> None:
    """Now and then, for the slot's next decision."""
    seen = slot.seats[slot.deal.turn]
    if random.random() >= exploration.random_moves or is_last_offer(seen):
        return
    cards = seen.hand
    for _ in range(int(random.random() * count(cards))):
        cards &= cards - 1
    slot.has_forced_discard, slot.forced_discard = True, lowest(cards)
    slot.forced_pick_up = MUST_TAKE if random.random() < 0.3 else MUST_REFUSE


def declines_knock(slot: Slot, deadwood: int, exploration: Exploration) -> bool:
    if slot.decision.head == KEEP or is_last_offer(slot.seats[slot.deal.turn]):
        return False
    return random.random() < (exploration.declined_knocks if deadwood else exploration.declined_gins)
