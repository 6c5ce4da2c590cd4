"""One likely set of hidden cards for a view, to play on with. It needs no compiler."""

import numpy as np

from gintui.bots.network.evaluator import Evaluator
from gintui.bots.rollouts.sampler import sample_pool
from gintui.engine.cards import DECK, without
from gintui.engine.match import Match
from gintui.engine.position import Position
from gintui.engine.view import View

# Uncompiled, each takes a few milliseconds.
_HANDS = 64


def guessed_match(view: View) -> Match:
    position, rng, theirs = Position.of(view), np.random.default_rng(sum(view.hand)), view.opponent_hand
    if not theirs:
        evaluator = Evaluator.of(view)
        pool = sample_pool(evaluator.seen, evaluator.belief, 0, lambda function: function, _HANDS)
        (hand,) = pool.draw(1, rng).tolist()
        theirs = tuple(card for card in DECK if card & hand)
    rest = without(position.unseen, *theirs)
    order = rng.permutation(len(rest))[: view.stock_count - len(position.shown_stock)]
    return position.match(theirs, [*(rest[index] for index in order), *position.shown_stock])
