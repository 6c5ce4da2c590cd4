"""The turn that the rule-based players share: knock as soon as possible, and make the best defence."""

from collections.abc import Callable, Mapping
from random import Random

from gintui.engine.cards import Card
from gintui.engine.decision import Decision
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.engine.view import View


def choose_by_rules(
    view: View,
    rng: Random,
    wants: Callable[[Card, Decision], bool],
    discard_costs: Callable[[Decision], Mapping[Card, float]],
) -> Move:
    """Takes an upcard that it `wants`, and makes the cheapest discard, with ties broken at random."""
    decision = view.decision
    assert decision, "a bot is only asked on its turn"
    if decision.allows(Verb.DEFEND):
        return decision.best_defence()
    if decision.allows(Verb.KNOCK):
        return decision.best_knock()
    if decision.allows(Verb.DISCARD):
        costs = discard_costs(decision)
        # Random.random is the one method whose sequence Python promises to keep.
        return Move(Verb.DISCARD, min(sorted(costs), key=lambda card: (round(costs[card], 6), rng.random())))
    if decision.allows(Verb.TAKE) and view.upcard and (view.draws_left == 0 or wants(view.upcard, decision)):
        return TAKE
    return PASS if decision.allows(Verb.PASS) else DRAW
