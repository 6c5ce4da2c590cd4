"""The casual player: rules of thumb, and a knock at the first chance."""

from itertools import combinations
from random import Random

from gintui.bots.memory import Memory, recall
from gintui.engine.cards import Card, Cards, without
from gintui.engine.decision import Decision
from gintui.engine.melds import extends
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.engine.solver import best_discard, deadwood
from gintui.engine.view import View

# All in points of deadwood.
CREDIT_FOR_EACH_POINT_SAVED = 0.12
CHARGE_NEAR_A_TAKEN_CARD = 3.0
CHARGE_FOR_COMPLETING_A_MELD = 6.0
CREDIT_NEAR_A_DISCARD = 1.0


def choose(view: View, chance: Random) -> Move:
    decision = view.decision
    assert decision, "a bot is only asked on its turn"
    if decision.allows(Verb.DEFEND):
        return decision.best_defence()
    if decision.allows(Verb.KNOCK):
        return decision.best_knock()
    if decision.allows(Verb.DISCARD):
        return Move(Verb.DISCARD, _cheapest_discard(decision, recall(view), chance))
    if decision.allows(Verb.TAKE) and view.upcard and (view.draws_left == 0 or _wants(view.upcard, decision)):
        return TAKE
    return PASS if decision.allows(Verb.PASS) else DRAW


def _wants(upcard: Card, decision: Decision) -> bool:
    _, after = best_discard((*decision.hand, upcard), keep=upcard)
    melds_or_knocks = upcard not in after.loose or after.deadwood <= decision.knock_limit
    return melds_or_knocks and after.deadwood < deadwood(decision.hand)


def _cheapest_discard(decision: Decision, memory: Memory, chance: Random) -> Card:
    outs = tuple(card for card in memory.live if _melds_with_two(card, decision.hand))
    costs = {
        card: left - _promise(without(decision.hand, card), outs) + _danger(card, memory)
        for card, left in sorted(decision.discards().items())
    }
    # Random.random is the one method whose sequence Python promises to keep.
    return min(costs, key=lambda card: (round(costs[card], 6), chance.random()))


def _promise(hand: Cards, outs: Cards) -> float:
    """Credit for the points that each live card would save by melding, beyond what a mere swap saves."""
    now, best_nine = deadwood(hand), _after_best_discard(hand)
    saved = sum(min(now, best_nine + card.points) - _after_best_discard((*hand, card)) for card in outs)
    return CREDIT_FOR_EACH_POINT_SAVED * saved


def _danger(card: Card, memory: Memory) -> float:
    danger = -CREDIT_NEAR_A_DISCARD if _near(card, memory.opponent_discarded) else 0.0
    if _melds_with_two(card, memory.opponent_holds):
        return danger + CHARGE_FOR_COMPLETING_A_MELD
    return danger + CHARGE_NEAR_A_TAKEN_CARD * _near(card, memory.opponent_holds)


def _after_best_discard(hand: Cards) -> int:
    return min(map(deadwood, combinations(hand, len(hand) - 1)))


def _near(card: Card, others: Cards) -> bool:
    return any(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
        for other in others
    )


def _melds_with_two(card: Card, others: Cards) -> bool:
    related = [other for other in others if other.rank == card.rank or other.suit == card.suit]
    return any(extends(pair, card) for pair in combinations(related, 2))
