"""Hands that `master` could truly hold: with each, it would have made every move that it was seen to make.

They owe nothing to the sampler. Before any move every deal is equally likely, and `master` has no chance of
its own, so all that fit its moves are still equally likely. A chain starts at the true cards, swaps some
at random, and keeps the swap if a replay gives the same moves (Metropolis). As the start is itself a fair
draw, so is every later hand; a chain that moves too little only adds noise.
"""

from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from gintui.bots.masks import lowest, places
from gintui.bots.network.belief import unseen_cards
from gintui.bots.network.evaluator import seen_after
from gintui.bots.network.stakes import Stakes, points_to_go, stakes_of
from gintui.bots.rollouts.pruning import pruned_network
from gintui.bots.simulation.batch import Slot
from gintui.bots.simulation.records import as_record, records, select
from gintui.bots.simulation.turns import Refine, Turns
from gintui.engine.cards import DECK, HAND_SIZE
from gintui.engine.melds import meld_kind
from gintui.engine.moves import Verb

_SHARE_IN_ORDER = 0.15
_MELDS = [cards for cards in combinations(DECK, 3) if meld_kind(cards)]
_PAIRS = {pair for meld in _MELDS for pair in combinations(meld, 2)}
# A swap of single cards seldom gets a chain from one meld to another.
_GROUPS = [np.array(sorted(map(int, each))) for each in (DECK, DECK, map(sum, _PAIRS), map(sum, _MELDS))]


class SeenTurn(NamedTuple):
    slot: np.ndarray
    """As the turn began, but for the hand and the stock."""
    draw: int | None
    """The index of the card drawn, among those received."""
    taken: int
    thrown: int


class Replay:
    """A row of `received` is the opponent's ten cards as dealt and then its draws, as masks."""

    def __init__(self, view, size, prepare):
        self._turns, self._scenarios = Turns(size, prepare), records(Stakes, 1, 2)
        to_go = points_to_go(view.sheet, view.opponent)
        self._scenarios[:] = as_record(stakes_of(view.rules, view.knock_limit, view.doubled, to_go))
        self._seen_turns, self._unseen = list(_seen_turns(view)), unseen_cards(seen_after(view, view.events))

    def hands(self, received):
        """Before each turn, and now."""
        hands = [received[:, :HAND_SIZE].sum(axis=1)]
        for turn in self._seen_turns:
            drawn = 0 if turn.draw is None else received[:, turn.draw]
            hands.append((hands[-1] | drawn | turn.taken) ^ turn.thrown)
        return hands

    def fits(self, received, known=None):
        """For each row. A turn is not played again if it has the same cards as in `known`, which fit."""
        hands, fits = self.hands(received), np.ones(len(received), bool)
        old = np.zeros_like(hands) if known is None else self.hands(known)
        for index, turn in enumerate(self._seen_turns):
            before, after = hands[index : index + 2]
            which = np.flatnonzero(fits & ((before != old[index]) | (after != old[index + 1])))
            if len(which):
                fits[which] = self._makes_the_move(turn, received[which], before[which], after[which])
        return fits

    def step(self, received, rng):
        proposed = np.array([self._swapped(cards, rng) for cards in received.tolist()])
        return np.where(self.fits(proposed, received)[:, None], proposed, received)

    def _swapped(self, cards, rng):
        """Two cards change their order, or a group of hidden cards changes places with one in the stock."""
        if len(cards) > HAND_SIZE and rng.random() < _SHARE_IN_ORDER:
            one, other = rng.integers(len(cards)), rng.integers(HAND_SIZE, len(cards))
            cards[one], cards[other] = cards[other], cards[one]
            return cards
        groups, hidden = _GROUPS[rng.integers(len(_GROUPS))], sum(cards) & self._unseen

        def choices(hidden):
            return groups[groups & ~hidden == 0], groups[groups & ~(self._unseen ^ hidden) == 0]

        held, in_stock = choices(hidden)
        if not len(held) or not len(in_stock):
            return cards
        out, into = (int(each[rng.integers(len(each))]) for each in (held, in_stock))
        # So that a swap is as likely as its undoing (Hastings).
        if rng.random() * prod(map(len, choices(hidden ^ out ^ into))) > len(held) * len(in_stock):
            return cards
        for old, new in zip(places(out), rng.permutation(places(into)).tolist(), strict=True):
            cards[cards.index(1 << old)] = 1 << new
        return cards

    def _makes_the_move(self, turn, received, before, after):
        slots = select(turn.slot, np.zeros(len(before), int))
        slots["seats"]["hand"][:, 0] = before
        if turn.draw is not None:
            slots["deal"]["deck"] = [[lowest(card)] for card in received[:, turn.draw].tolist()]
        list(self._turns.steps(self._turns.batch(slots, self._scenarios), pruned_network(), Refine.ALWAYS))
        mover = slots["seats"][:, 0]
        has_drawn = mover["draws_left"] < turn.slot["seats"]["draws_left"][0, 0]
        return (mover["hand"] == after) & (has_drawn == (turn.draw is not None)) & ~slots["deal"]["over"]


def _seen_turns(view):
    draws = 0
    for index, event in enumerate(view.events):
        if event.seat == view.opponent and event.verb is not Verb.DISCARD:
            slot, is_draw = records(Slot, 1), event.verb is Verb.DRAW
            slot["seats"] = as_record(seen_after(view, view.events[:index], view.opponent))
            taken = event.card if event.verb is Verb.TAKE else 0
            thrown = 0 if event.verb is Verb.PASS else view.events[index + 1].card
            yield SeenTurn(slot, HAND_SIZE + draws if is_draw else None, int(taken), int(thrown))
            draws += is_draw
