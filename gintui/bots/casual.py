"""The casual player: discards by heuristics, and knocks as soon as it can."""

from random import Random

from gintui.bots.known_cards import KnownCards, known_cards
from gintui.bots.masks import POINTS, each_place, least_deadwood, outs
from gintui.bots.patterns import deadwood_after_take, melding_pairs, melds_once_taken, near
from gintui.bots.rule_based import choose_by_rules
from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.moves import Move
from gintui.engine.solver import deadwood
from gintui.engine.view import View

# All in points of deadwood.
CREDIT_FOR_EACH_POINT_SAVED = 0.12
CHARGE_NEAR_A_TAKEN_CARD = 3.0
CHARGE_FOR_COMPLETING_A_MELD = 6.0
CREDIT_NEAR_A_DISCARD = 1.0


def choose(view: View, rng: Random) -> Move:
    return choose_by_rules(view, rng, _wants, lambda decision: _discard_costs(decision, known_cards(view)))


def _wants(upcard: Card, decision: Decision) -> bool:
    left = deadwood_after_take(upcard, decision.hand)
    if left >= deadwood(decision.hand):
        return False
    return left <= decision.knock_limit or melds_once_taken(upcard, decision.hand)


def _discard_costs(decision: Decision, memory: KnownCards) -> dict[Card, float]:
    hand, live = sum(decision.hand), sum(memory.live)
    return {
        card: left - potential(hand ^ card, left, live) + _danger(card, memory)
        for card, left in decision.discards().items()
    }


def potential(kept: int, now: int, live: int) -> float:
    """Credit for the points that each live card would save by melding, beyond what a plain swap saves."""
    best_nine = least_deadwood(kept, 1)
    saved = 0
    for card in each_place(outs(kept) & live):
        saved += min(now, best_nine + POINTS[card]) - least_deadwood(kept | 1 << card, 1)
    return CREDIT_FOR_EACH_POINT_SAVED * saved


def _danger(card: Card, memory: KnownCards) -> float:
    danger = -CREDIT_NEAR_A_DISCARD if near(card, memory.opponent_discarded) else 0.0
    if melding_pairs(card, memory.opponent_holds):
        return danger + CHARGE_FOR_COMPLETING_A_MELD
    return danger + CHARGE_NEAR_A_TAKEN_CARD * near(card, memory.opponent_holds)
