"""Recomputes every number in a reason from the true hands and stock, rather than from a view."""

import re
from itertools import combinations
from random import Random

from gintui import Match, Rules, best_melds, deadwood
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK, without
from gintui.engine.moves import Verb
from gintui.review.move_costs import advise
from gintui.review.reasons import reason
from gintui.text.phrases import card_name, plain
from tests.support import brute_force

BY_NAME = {card_name(card): card for card in DECK}
MELDS_OF_THREE = {frozenset(cards) for cards in combinations(DECK, 3) if brute_force.is_meld(cards)}
C, N = r"(\w+[♠♥♦♣])", r"(\d+)"


def is_meld(*cards):
    return frozenset(cards) in MELDS_OF_THREE


class Truth:
    def __init__(self, match, advice, rival):
        deal, self.advice, self.rival = match.current, advice, rival
        self.hand, self.draws, self.upcard = frozenset(deal.hands[deal.turn]), deal.draws_left, deal.upcard
        taken = {event.card for event in deal.events if event.verb is Verb.TAKE}
        self.taken = taken & {*deal.hands[1 - deal.turn]}
        self.live = {*deal.stock, *deal.hands[1 - deal.turn]} - self.taken
        self.loose = best_melds(deal.hands[deal.turn]).loose

    def left(self, card):
        return deadwood(self.hand - {card})

    def after_taking(self):
        return min(deadwood(self.hand - {card} | {self.upcard}) for card in self.hand)

    def melds(self, card):
        return deadwood(self.hand | {card}) <= deadwood(self.hand)

    def live_for(self, card):
        return sum(any(is_meld(card, other, new) for other in self.loose) for new in self.live)

    def for_gin(self, discard):
        kept = self.hand - {discard}
        return sum(any(deadwood(kept - {card} | {new}) == 0 for card in kept) for new in self.live)

    def uses(self, card):
        return sum(is_meld(card, *pair) for pair in combinations(self.live | self.taken, 2))

    def risk(self, step, percent, knock):
        believed = max(round(100 * self.advice.deadwood_at_most[step]), 1)
        return percent == believed and step == max(self.left(knock.card), 1)


RISK = rf"The chance that X has {N} or less is about {N}%"
CLAIMS = {
    rf"{C} leaves deadwood {N}; {C} leaves {N}": lambda t, a, x, b, y: t.left(a) == x < y == t.left(b),
    rf"{C} is in a meld: without it the deadwood is {N}, not {N}": lambda t, a, x, y: (
        (t.left(a), t.left(t.advice.best.card), a in t.loose) == (x, y, False)
    ),
    rf"{C} has {N} live cards? left; {C} has {N}": lambda t, a, x, b, y: (
        t.live_for(a) == x < y == t.live_for(b)
    ),
    rf"Live cards for gin: {N} if {C} goes, {N} if {C} does": lambda t, x, a, y, b: (
        t.for_gin(a) == x > y == t.for_gin(b)
    ),
    rf"X took {C}, so {C} is dangerous": lambda t, a, b: (
        a in t.taken and any(is_meld(a, b, third) for third in t.live | t.taken)
    ),
    rf"Melds that X could make: {N} with {C}, {N} with {C}": lambda t, x, a, y, b: (
        t.uses(a) == x < y == t.uses(b)
    ),
    rf"It knocks with {N} rather than {N}": lambda t, x, y: (
        t.left(t.advice.best.card) == x < y == t.left(t.rival.card)
    ),
    rf"{RISK}; {N} live cards? gives? gin": lambda t, step, percent, x: (
        t.risk(step, percent, t.advice.best) and x == t.for_gin(t.rival.card)
    ),
    rf"Playing on, {N} live cards? gives? gin. Draws left: {N}": lambda t, x, y: (
        (t.for_gin(t.advice.best.card), t.draws) == (x, y)
    ),
    rf"An undercut threatens. {RISK}": lambda t, step, percent: t.risk(step, percent, t.rival),
    rf"A knock with {N} wins little, and the hand can improve. Draws left: {N}": lambda t, x, y: (
        (t.left(t.rival.card), t.draws) == (x, y)
    ),
    rf"{C} (?:melds, and )?takes the deadwood from {N} to {N}": lambda t, a, x, y: (
        (t.upcard, deadwood(t.hand), t.after_taking()) == (a, x, y)
    ),
    rf"{C} makes no meld; {N} live cards? would meld": lambda t, a, x: (
        not t.melds(a) and sum(map(t.melds, t.live)) == x
    ),
    rf"{C} would leave deadwood {N}; {N} live cards? would meld": lambda t, _, x, y: (
        (t.after_taking(), sum(map(t.melds, t.live))) == (x, y)
    ),
    rf"{C} has {N} live cards?": lambda t, a, x: t.live_for(a) == x,
    rf"Passing scores nothing, but a knock with {N} risks more": lambda t, x: t.after_taking() == x,
    r"(?:Laying off .* leaves the least deadwood:|The best melds leave deadwood) (\d+)": lambda t, x: (
        deadwood(frozenset(without(tuple(t.hand), *t.advice.best.laid_off))) == x
    ),
    "That is gin, which cannot be undercut": lambda t: t.left(t.advice.best.card) == 0,
}


def decisions(preset, deals):
    chance = Random(preset)
    for _ in range(deals):
        match = Match.new(Rules(preset)).deal(chance.sample(DECK, 52), 0)
        while match.turn is not None:
            view = match.view(match.turn)
            yield match, (advice := advise(view)), chance
            # The advice already holds master's move, except for the melds of a knock.
            if match.turn and advice.best.verb not in (Verb.KNOCK, Verb.BIG_GIN):
                match = match.apply(advice.best)
            else:
                match = match.apply(LEVELS[("beginner", "master")[match.turn]].choose(view, chance))


def read(text):
    return BY_NAME.get(text) or int(text)


def test_every_number_in_a_reason_is_true_of_the_position():
    met = set()
    for preset in ("standard", "oklahoma"):
        for match, advice, chance in decisions(preset, 12):
            others = [option.move for option in advice.options[1:]]
            for rival in {*others[:1], *chance.sample(others, min(len(others), 1))} or [None]:
                sentence, truth = plain(reason(advice, "X", rival)), Truth(match, advice, rival)
                found = [(claim, said) for claim in CLAIMS if (said := re.fullmatch(claim + r"\.", sentence))]
                assert found or not re.search(r"\d", re.sub(C, "", sentence)), sentence
                for claim, said in found:
                    assert CLAIMS[claim](truth, *map(read, said.groups())), (sentence, truth.hand)
                    met.add(claim)
    assert len(met) >= 10
