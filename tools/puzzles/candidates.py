"""Finds decisions, in deals of `master` against itself, where the network rejects the natural move."""

from random import Random
from typing import NamedTuple

from gintui import Match, Rules
from gintui.bots.patterns import melds_once_taken
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import DRAW, TAKE, Move, Verb
from gintui.review.move_costs import advise
from gintui.review.reasons.discards import is_less_safe
from gintui.review.reasons.hand_facts import HandFacts
from gintui.study.notation import spell_position
from gintui.study.positions import Recorded
from gintui.study.puzzles.collection import Theme

# By the network. A rollout then has to confirm it.
_LEAST_GAP = 2.5
_LAST_DRAWS = 8
# With this many live cards for gin, waiting for it is as natural as knocking.
_TEMPTING_GIN_CARDS = 2


class Candidate(NamedTuple):
    deal: int
    position: str
    theme: Theme
    natural: str


def candidates_of_deal(seed, number):
    match, found = Match.new(Rules()).deal(Random(f"{seed} {number}").sample(DECK, len(DECK))), []
    while match.turn is not None:
        advice = advise(view := match.view(match.turn))
        if view.phase in (Phase.DRAW, Phase.DISCARD) and not view.decision.has_gin():
            facts = HandFacts(view)
            natural = _natural(advice, facts)
            if advice.options[0].expected - natural.expected >= _LEAST_GAP and natural.cost:
                line = spell_position(Recorded.of(view))
                found.append(Candidate(number, line, _theme(advice, facts, natural), str(natural.move)))
        match = match.apply(advice.playable(advice.options[0]))
    return found


def _natural(advice, facts):
    """Where two moves are natural, it is the one that is not the best."""
    view = advice.view
    if view.phase is Phase.DRAW:
        left, melds = facts.deadwood_with(view.upcard), melds_once_taken(view.upcard, view.hand)
        if advice.best == DRAW:
            return advice.option(TAKE if melds or left <= view.knock_limit else DRAW)
        is_tempted = not melds or len(facts.gin_draws()) >= _TEMPTING_GIN_CARDS
        return advice.option(DRAW if left and is_tempted else TAKE)
    left, verb = view.decision.discards(), Verb.KNOCK if advice.best_of(Verb.KNOCK) else Verb.DISCARD
    if advice.best.verb is Verb.KNOCK and facts.turns_left:
        waiting = advice.best_of(Verb.DISCARD)
        if len(facts.gin_draws(waiting.move.card)) >= _TEMPTING_GIN_CARDS:
            return waiting
    least = (advice.option(Move(verb, card)) for card in left if left[card] == min(left.values()))
    return min(least, key=lambda option: option.cost)


def _theme(advice, facts, natural):
    if advice.view.draws_left <= _LAST_DRAWS:
        return Theme.LAST_CARDS
    if advice.view.phase is Phase.DRAW:
        return Theme.TAKE
    if Verb.KNOCK in (advice.best.verb, natural.move.verb):
        return Theme.KNOCK
    return Theme.SAFE_DISCARD if is_less_safe(advice, facts, natural) else Theme.BUILDING
