"""The beginner: keeps melds and pairs, but ignores the discards and the opponent."""

from functools import partial
from random import Random

from gintui.bots.patterns import deadwood_after_take, melds_once_taken, near
from gintui.bots.rule_based import choose_by_rules
from gintui.engine.cards import Card, without
from gintui.engine.decision import Decision
from gintui.engine.moves import Move
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View

MISSED_TAKE_RATE = 0.25
# A card in a pair counts for this share of its points, even if the cards that would meld it are gone.
PAIRED_CARD_WEIGHT = 0.4


def choose(view: View, rng: Random) -> Move:
    return choose_by_rules(view, rng, partial(_wants, rng), _discard_costs)


def _wants(rng: Random, upcard: Card, decision: Decision) -> bool:
    left = deadwood_after_take(upcard, decision.hand)
    helps = left < deadwood(decision.hand) and melds_once_taken(upcard, decision.hand)
    return left == 0 or (helps and rng.random() >= MISSED_TAKE_RATE)


def _discard_costs(decision: Decision) -> dict[Card, float]:
    loose, left = best_melds(decision.hand).loose, decision.discards()
    costs = {
        card: -card.points * (PAIRED_CARD_WEIGHT if near(card, without(loose, card)) else 1.0)
        for card in loose
        if card in left
    }
    return costs or dict(left)
