"""Recomputes every number in a reason from the true hands and stock, rather than from a view."""

import re
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from gintui import Match, Rules, best_melds, deadwood, load
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK, by_rank, without
from gintui.engine.match import positions
from gintui.engine.moves import Verb, parse_move
from gintui.engine.solver import best_discard
from gintui.review.move_costs import advise
from gintui.review.reasons import reason
from gintui.study.analysis import evaluate
from gintui.study.notation import parse_position
from gintui.text.phrases import card_name, plain
from tests.support import brute_force
from tests.support.matches import CASES, dealt

BY_NAME = {card_name(card): card for card in DECK}
MELDS_OF_THREE = {frozenset(cards) for cards in combinations(DECK, 3) if brute_force.is_meld(cards)}
C, N = r"(\w+[♠♥♦♣])", r"([\d.]+)"
LIVE = r"((?:\w+[♠♥♦♣] ?)+|any of \d+ live cards)"


def is_meld(*cards):
    return frozenset(cards) in MELDS_OF_THREE


class Truth:
    def __init__(self, match, advice):
        deal, self.advice = match.current, advice
        self.hand, self.draws, self.upcard = frozenset(deal.hands[deal.turn]), deal.draws_left, deal.upcard
        taken = {event.card for event in deal.events if event.verb is Verb.TAKE}
        self.taken = taken & {*deal.hands[1 - deal.turn]}
        self.thrown = {event.card for event in deal.events if event[:2] == (1 - deal.turn, Verb.DISCARD)}
        self.live = {*deal.stock, *deal.hands[1 - deal.turn]} - self.taken
        self.loose, self.best = best_melds(deal.hands[deal.turn]).loose, advice.best.card
        self.best_discard = (advice.best_of(Verb.DISCARD) or advice.options[0]).move.card

    def left(self, card):
        return deadwood(self.hand - {card})

    def after(self, new, discard=None):
        kept = self.hand - {discard}
        return min(deadwood(kept - {card} | {new}) for card in kept)

    def melding(self, discard=None):
        kept = self.hand - {discard}
        now = best_melds(kept)
        afters = {
            new: best_discard((*kept, new), keep=new)[1]
            for new in self.live
            if self.after(new, discard) < now.deadwood
        }
        return {
            new
            for new, after in afters.items()
            if new not in after.loose and len(after.loose) < len(now.loose)
        }

    def gin(self, discard=None):
        return {new for new in self.live if not self.after(new, discard)}

    def is_near(self, taken, *cards):
        hidden = self.live | self.taken
        return all(
            each in self.taken and any(is_meld(each, card, third) for card in cards for third in hidden)
            for each in taken
        )

    def helps(self, card, percent):
        return percent == min(max(round(100 * self.advice.wants[card]), 1), 99)

    def knocks(self, left, cost=None):
        knocks = [each for each in self.advice.options if each.move.verb is Verb.KNOCK]
        costs = [each.cost for each in knocks if self.left(each.move.card) == left]
        return any(cost is None or abs(each - cost) <= (0.5 if cost >= 10 else 0.05) for each in costs)


def are(cards, said):
    """A list of live cards, or their number."""
    return said in (len(cards), tuple(by_rank(cards)))


TURNS, WORTH = rf"with {N} turns? left", r"[+−]?\d+"
CLAIMS = {
    rf"{C} leaves deadwood {N}; {C} leaves {N}": lambda t, a, x, b, y: t.left(a) == x < y == t.left(b),
    rf"{C} is in a meld: without it the deadwood is {N}, not {N}": lambda t, a, x, y: (
        (t.left(a), t.left(t.best_discard), a in t.loose) == (x, y, False)
    ),
    rf"Throw {C}, and gin comes with {LIVE}; throw {C}, and it comes with {LIVE}": lambda t, a, x, b, y: (
        are(t.gin(a), x) and are(t.gin(b), y)
    ),
    rf"Throw {C}, and gin comes with {LIVE}; throw {C}, and it does not": lambda t, a, x, b: (
        are(t.gin(a), x) and not t.gin(b)
    ),
    rf"Keep {C}: a draw of {LIVE} would then meld": lambda t, a, x: are(
        t.melding(t.best_discard) - t.melding(a), x
    ),
    rf"{C} could still be in {N} different melds, and {C} in {N}": lambda t, a, x, b, y: (
        [x, y] == [sum(is_meld(card, *pair) for pair in combinations(t.live | t.hand, 2)) for card in (a, b)]
    ),
    rf"{C} allows a knock with {N}, but makes no meld": lambda t, a, x: (
        t.after(a) == x <= t.advice.view.knock_limit
    ),
    rf"{C} and {C} cost {N} and {N}, because X took {LIVE}": lambda t, a, b, _x, _y, taken: t.is_near(
        taken, a, b
    ),
    rf"X took {LIVE}, so {C} helps X about {N}% of the time": lambda t, taken, a, x: (
        t.is_near(taken, a) and t.helps(a, x)
    ),
    rf"{C} fits no meld that X could hold; {C} helps about {N}% of the time": lambda t, a, b, x: (
        not any(is_meld(a, *pair) for pair in combinations(t.live | t.taken, 2)) and t.helps(b, x)
    ),
    rf"X threw {C}, so {C} is safer: it helps {N}% of the time, {C} {N}%": lambda t, thrown, a, x, b, y: (
        thrown in t.thrown and t.helps(a, x) and t.helps(b, y) and x < y
    ),
    rf"{C} is safer: it helps X about {N}% of the time, {C} {N}%": lambda t, a, x, b, y: (
        t.helps(a, x) and t.helps(b, y) and x < y
    ),
    rf"X very likely holds {LIVE}, so {C} helps about {N}% of the time": lambda t, pair, a, x: (
        is_meld(a, *pair) and min(map(t.advice.holds.get, pair)) > 0.75 and t.helps(a, x)
    ),
    rf"{C} makes no meld yet, but a draw of {LIVE} then would": lambda t, a, cards: are(
        {new for new in t.live if any(is_meld(a, new, card) for card in t.loose)}, cards
    ),
    rf"But (?:X needs|you need) only {N} more, .*": lambda t, x: x == min(t.advice.view.sheet.games[0].to_go),
    rf"It knocks with {N} rather than {N}": lambda t, x, y: t.left(t.best) == x < y and t.knocks(y),
    rf"A knock with {N} is worth about {WORTH}.*": lambda t, x: t.left(t.best) == x,
    rf"This knock wins the match at once about {N}% of the time": lambda _t, x: x >= 50,
    rf"Knocking with {N} costs {N}: (?:the chance|it wins|\d+% chance).*": lambda t, x, cost: t.knocks(
        x, cost
    ),
    rf"Knocking with {N} costs {N}: {LIVE} would give gin, {TURNS}": lambda t, x, cost, cards, turns: (
        t.knocks(x, cost) and are(t.gin(t.best), cards) and turns == t.draws // 2
    ),
    rf"Knocking with {N} costs {N}: {LIVE} would meld, {TURNS}": lambda t, x, cost, cards, turns: (
        t.knocks(x, cost) and are(t.melding(t.best), cards) and turns == t.draws // 2
    ),
    rf"{C} (?:melds, but only )?takes the deadwood from {N} to {N}(?:, enough.*)?": lambda t, a, x, y: (
        (t.upcard, deadwood(t.hand), t.after(a)) == (a, x, y)
    ),
    rf"{C} melds with {LIVE}: deadwood {N}, from {N}": lambda t, a, others, x, y: (
        brute_force.is_meld((a, *others)) and (t.after(a), deadwood(t.hand)) == (x, y)
    ),
    rf"{C} does not lower the deadwood": lambda t, a: t.after(a) >= deadwood(t.hand),
    rf"{C} gives gin": lambda t, a: not t.after(a),
    rf"A draw of {LIVE} would give gin": lambda t, cards: are(t.gin(), cards),
    rf"A draw of {LIVE} would meld": lambda t, cards: are(t.melding(), cards),
    rf"A draw of {LIVE} leaves less deadwood if you keep {C}": lambda t, cards, a: (
        isinstance(cards, float) or all(t.after(new, t.best_discard) < t.after(new, a) for new in cards)
    ),
    rf"Passing scores nothing, but a knock with {N} risks more": lambda t, x: t.after(t.upcard) == x,
    r"(?:Laying off .* leaves the least deadwood:|The best melds leave deadwood) (\d+)": lambda t, x: (
        deadwood(frozenset(without(tuple(t.hand), *t.advice.best.laid_off))) == x
    ),
    rf"Only {LIVE} would give gin": lambda t, cards: are(set().union(*map(t.gin, t.hand)), cards),
    "No live card gives gin": lambda t: not any(map(t.gin, t.hand)),
    "That is gin, which cannot be undercut": lambda t: t.left(t.best) == 0,
    "(?:No draw is left, so any|Any) discard ends the deal in a tie": lambda t: t.draws == 0,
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


def read(text, pattern):
    if pattern == LIVE and "live" not in text:
        return tuple(map(BY_NAME.get, text.split()))
    return BY_NAME.get(text) or float(text.removeprefix("any of ").split()[0])


@pytest.mark.slow
def test_every_number_and_card_in_a_reason_is_true_of_the_position():
    met = set()
    for preset in ("standard", "oklahoma"):
        for match, advice, chance in decisions(preset, 8):
            truth = Truth(match, advice)
            for rival in (None, chance.choice(advice.options).move):
                for sentence in plain(reason(advice, "X", rival)).removesuffix(".").split(". "):
                    found = [(claim, said) for claim in CLAIMS if (said := re.fullmatch(claim, sentence))]
                    assert found or not re.search(r"\d", re.sub(C, "", sentence)), sentence
                    for claim, said in found:
                        kinds = re.findall("|".join(map(re.escape, (LIVE, C, N, r"(\d+)"))), claim)
                        assert CLAIMS[claim](truth, *map(read, said.groups(), kinds)), (sentence, truth.hand)
                        met.add(claim)
    assert len(met) >= 16


@pytest.mark.parametrize(
    ("deal", "moves", "point"),
    [
        (5, 43, r"Q♣ and 5♠ cost \d+ and \d+, because Master took Q♦ 5♣\."),
        (4, 55, r"Knocking with 6 costs [\d.]+: the chance of an undercut is about [4-8]\d%\."),
        (6, 17, r"Knocking with 1 costs \d\d: 2♥ 4♣ 6♥ 8♠ 8♣ Q♠ would give gin, with 12 turns left\.$"),
        (
            4,
            67,
            r"Any discard ends .* tie\. Knocking with 8 costs [\d.]+: \d+% chance of an undercut\.$",
        ),
    ],
)
def test_a_reason_leads_with_the_point(deal, moves, point):
    position = positions(load(CASES / "coach-reasons.json").match, deal)[moves]
    assert re.match(point, plain(reason(advise(position.view(0)), "Master")))


@pytest.mark.parametrize(
    ("position", "rival", "words"),
    [
        # A set of eights would only replace the run.
        ("hand 7-8-9C J-Q-KS AD 2S 6H 6D 8H; theirs 3S 3H 4D; stock 22", "8H", r"^(?!.*8♠)"),
        (
            "hand 5SHD 8SHDC AS AC 4C 7D; taken QC; theirs 3S TS QS 3D QD; stock 21",
            "7D",
            r"^(?!.*No live card)",
        ),
        (
            "hand ASDC 2-3-4-5D TS JS JC KS; theirs 7S 6H 7D QH 2C; stock 19",
            "JC",
            r"gin comes with 9♠ J♥ J♦ Q♠",
        ),
        ("hand KSHD AC 2S 3S 5C 7H 8S 8H TC; taken 4C; theirs QH QD; stock 28", None, r"^(?!.*A♣)"),
        (
            "hand 3SHC KSHD AD 2H 2D 7C; upcard 5H; theirs KC 6D 7D TC QC; stock 21",
            None,
            r"allows a knock with 10",
        ),
    ],
)
def test_a_reason_is_true_and_compares_with_what_a_person_would_play(position, rival, words):
    advice = evaluate(parse_position(position)).advice
    assert re.search(words, plain(reason(advice, "X", rival and parse_move(f"discard {rival}"))))


def test_moves_that_differ_only_by_suit_are_called_equal():
    match = dealt(
        "AS 2S 3S AH 2H 3H 7D 7C KS KH",
        "4D 5D 6D 4C 5C 6C 9D 9C JD JC",
        "pass",
        "pass",
        "draw",
        upcard="QD",
        stock="8D",
    )
    advice = advise(match.view(0))
    first, second = (advice.option(parse_move(f"discard {card}")) for card in ("KS", "KH"))
    assert first.cost == pytest.approx(second.cost, abs=0.05)
    twins = replace(advice, options=(first._replace(cost=0), second._replace(cost=0.01)))
    assert plain(reason(twins, "X")) == "Equally good: K♠, or K♥."
