"""The beginner: sees melds and pairs, but remembers nothing and gives no thought to the opponent."""

from functools import partial
from random import Random

from gintui.bots.patterns import deadwood_once_taken, melds_once_taken, near
from gintui.bots.rule_based import move_by_habit
from gintui.engine.cards import Card, without
from gintui.engine.decision import Decision
from gintui.engine.moves import Move
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View

SHARE_OF_TAKES_OVERLOOKED = 0.25
# A card with a partner seems to cost this share of its points, even if the cards that they need are gone.
SHARE_OF_POINTS_FELT_IN_A_PAIR = 0.4


def choose(view: View, chance: Random) -> Move:
    return move_by_habit(view, chance, partial(_wants, chance), _discard_costs)


def _wants(chance: Random, upcard: Card, decision: Decision) -> bool:
    left = deadwood_once_taken(upcard, decision.hand)
    helps = left < deadwood(decision.hand) and melds_once_taken(upcard, decision.hand)
    return left == 0 or (helps and chance.random() >= SHARE_OF_TAKES_OVERLOOKED)


def _discard_costs(decision: Decision) -> dict[Card, float]:
    loose, left = best_melds(decision.hand).loose, decision.discards()
    costs = {
        card: -card.points * (SHARE_OF_POINTS_FELT_IN_A_PAIR if near(card, without(loose, card)) else 1.0)
        for card in loose
        if card in left
    }
    return costs or dict(left)
