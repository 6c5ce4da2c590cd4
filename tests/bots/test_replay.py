"""The benchmark's hands that `master` could truly hold, against `master` in the engine."""

from random import Random

import numpy as np
import pytest

from gintui import Match, Rules
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK
from gintui.engine.moves import Verb
from gintui.engine.view import dealt_hand
from tests.support.simulation import plain
from tools.benchmarks.coach.replay import Replay


def masters_move(match):
    return LEVELS["master"].choose(match.view(match.turn), Random(0))


def played_by_masters(deck):
    match = Match.new(Rules()).deal(deck, dealer=1)
    while len(match.current.events) < 9 or match.turn == 1:
        match = match.apply(masters_move(match))
    return match


def places_in_the_deck(match):
    """Of the cards that seat 1 received."""
    view = match.view(1)
    drawn = (each.card for each in view.events if (each.seat, each.verb) == (1, Verb.DRAW))
    return [match.current.deck.index(card) for card in (*dealt_hand(1, view.hand, view.events), *drawn)]


def makes_the_same_moves(match, received):
    deck = list(match.current.deck)
    for place, card in zip(places_in_the_deck(match), received, strict=True):
        other = deck.index(card)
        deck[place], deck[other] = deck[other], deck[place]
    again = Match.new(Rules()).deal(deck, dealer=1)
    for move in match.deals[0].moves:
        if again.turn == 1 and masters_move(again) != move:
            return False
        again = again.apply(move)
    return True


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_a_chain_leaves_the_true_hand_and_keeps_to_those_that_fit_masters_moves(seed):
    match, rng = played_by_masters(Random(seed).sample(DECK, len(DECK))), np.random.default_rng(1)
    truth = [match.current.deck[place] for place in places_in_the_deck(match)]
    replay, received = Replay(match.view(0), 3, plain), np.tile(truth, (3, 1))
    assert replay.fits(received).all()
    for _ in range(25):
        received = replay.step(received, rng)
    assert sum(match.current.hands[1]) not in replay.hands(received)[-1]
    assert all(makes_the_same_moves(match, cards) for cards in received.tolist())


def test_it_refuses_the_hands_that_the_engine_refuses():
    match, rng = played_by_masters(Random(1).sample(DECK, len(DECK))), Random(1)
    truth = [match.current.deck[place] for place in places_in_the_deck(match)]
    hidden = [card for card in match.current.hands[1] if card in truth]
    rows = []
    for _ in range(12):
        swaps = dict(zip(rng.sample(hidden, 2), rng.sample(match.current.stock, 2), strict=True))
        rows.append([swaps.get(card, card) for card in truth])
    fits = Replay(match.view(0), len(rows), plain).fits(np.array(rows)).tolist()
    assert fits == [makes_the_same_moves(match, cards) for cards in rows]
    assert set(fits) == {True, False}
