"""The casual player: rules of thumb, and a knock at the first chance."""

from itertools import combinations
from random import Random

from gintui.bots.habits import move_by_habit
from gintui.bots.memory import Memory, recall
from gintui.bots.patterns import melds_with_two, near
from gintui.engine.cards import Card, Cards, without
from gintui.engine.decision import Decision
from gintui.engine.moves import Move
from gintui.engine.solver import best_discard, deadwood
from gintui.engine.view import View

# All in points of deadwood.
CREDIT_FOR_EACH_POINT_SAVED = 0.12
CHARGE_NEAR_A_TAKEN_CARD = 3.0
CHARGE_FOR_COMPLETING_A_MELD = 6.0
CREDIT_NEAR_A_DISCARD = 1.0


def choose(view: View, chance: Random) -> Move:
    return move_by_habit(view, chance, _wants, lambda decision: _discard_costs(decision, recall(view)))


def _wants(upcard: Card, decision: Decision) -> bool:
    _, after = best_discard((*decision.hand, upcard), keep=upcard)
    melds_or_knocks = upcard not in after.loose or after.deadwood <= decision.knock_limit
    return melds_or_knocks and after.deadwood < deadwood(decision.hand)


def _discard_costs(decision: Decision, memory: Memory) -> dict[Card, float]:
    outs = tuple(card for card in memory.live if melds_with_two(card, decision.hand))
    return {
        card: left - _promise(without(decision.hand, card), outs) + _danger(card, memory)
        for card, left in decision.discards().items()
    }


def _promise(hand: Cards, outs: Cards) -> float:
    """Credit for the points that each live card would save by melding, beyond what a mere swap saves."""
    now, best_nine = deadwood(hand), _after_best_discard(hand)
    saved = sum(min(now, best_nine + card.points) - _after_best_discard((*hand, card)) for card in outs)
    return CREDIT_FOR_EACH_POINT_SAVED * saved


def _danger(card: Card, memory: Memory) -> float:
    danger = -CREDIT_NEAR_A_DISCARD if near(card, memory.opponent_discarded) else 0.0
    if melds_with_two(card, memory.opponent_holds):
        return danger + CHARGE_FOR_COMPLETING_A_MELD
    return danger + CHARGE_NEAR_A_TAKEN_CARD * near(card, memory.opponent_holds)


def _after_best_discard(hand: Cards) -> int:
    return min(map(deadwood, combinations(hand, len(hand) - 1)))
