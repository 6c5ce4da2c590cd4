"""The simple player of the EAAI gin rummy challenge, against which published results are measured."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from random import Random

from gintui.bots.patterns import melding_pairs
from gintui.bots.rule_based import choose_by_rules
from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.moves import Move, Verb
from gintui.engine.view import View


def choose(view: View, rng: Random) -> Move:
    return choose_by_rules(view, rng, _wants, partial(_discard_costs, view))


def _wants(upcard: Card, decision: Decision) -> bool:
    return bool(melding_pairs(upcard, decision.hand))


def _discard_costs(view: View, decision: Decision) -> Mapping[Card, int]:
    """The deadwood left. It never repeats a swap, or two such players could loop for ever."""
    repeats = {
        then.card
        for first, then in pairwise(view.events)
        if (then.seat, then.verb, first.card) == (view.seat, Verb.DISCARD, view.new_card)
    }
    left = decision.discards()
    return {card: deadwood for card, deadwood in left.items() if card not in repeats} or left
