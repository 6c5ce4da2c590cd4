"""Matches for tests: stacked decks, the reference cases, and random legal play."""

import json
from dataclasses import replace
from itertools import chain
from pathlib import Path

from hypothesis import strategies as st

from gintui import Match, Player, Rules, SavedMatch, parse_cards
from gintui.engine.cards import DECK, without
from gintui.engine.deal import Deal
from gintui.engine.match import positions
from gintui.engine.melds import layable
from gintui.engine.moves import Move, Verb
from gintui.engine.rules import RULE_KEYS, OrNone
from gintui.engine.solver import best_melds
from gintui.storage.saved_match import Details

TESTS = Path(__file__).parent.parent
ROOT = TESTS.parent
CASES = TESTS / "cases"
NORTH, SOUTH, CASUAL = Player("North"), Player("South"), Player("Casual", "casual")
SEED = bytes(range(32))

# The worked example of the manual: the knocker shows 8, and the defender lays off three cards to leave 28.
KNOCKER, DEFENDER = "9S 9H 9D 4D 5D 6D 2C 3C 3H QH", "5S 6S 7S 9C 3D 2D 4C 4H KC KS"
KNOCK = "knock QH: 9S 9H 9D / 4D 5D 6D 7D"
DEFENCE = "defend: 5S 6S 7S + 9C 3D 2D"
NEAR_GIN = "AS AH AD AC 5D 6D 2C 3C 4C KC"
SCATTERED = "2S 4S 6S 9S JH 8H TD QD 7C 9C"


def stacked_deck(first, second, upcard="7D", stock=""):
    """`first` is the non-dealer's hand. The cards not named follow in order."""
    dealt = chain(*zip(parse_cards(first), parse_cards(second), strict=True))
    named = (*dealt, *parse_cards(upcard), *parse_cards(stock))
    return named + without(DECK, *named)


def dealt(first=KNOCKER, second=DEFENDER, *moves, upcard="7D", stock="", dealer=1, before=None, **rules):
    match = (before or Match.new(Rules(**rules))).deal(stacked_deck(first, second, upcard, stock), dealer)
    return played(match, *moves)


def played(match, *moves):
    for move in moves:
        match = match.apply(move)
    return match


def drawing_on(match, until_stock):
    """Both players throw away every card they draw."""
    while len(match.current.stock) > until_stock:
        match = played(match, "draw", f"discard {match.current.stock[0]}")
    return match


def saved(match, players=(NORTH, CASUAL), **details):
    return SavedMatch(match, players, details=replace(Details(seed=SEED), **details))


def case(name):
    return json.loads((CASES / "matches" / f"{name}.json").read_text())


def random_move(view, rng):
    """Any kind of legal move, including poor knocks and defences, but hands tend to improve."""
    decision = view.decision
    if decision.allows(Verb.DEFEND):
        if rng.random() < 0.5:
            return decision.best_defence()
        some = [card for card in decision.possible_layoffs() if rng.random() < 0.7]
        laid_off = layable(view.knock.melds, some)
        melds = best_melds(without(view.hand, *laid_off)).melds
        return Move(Verb.DEFEND, None, melds[rng.randrange(2) :], laid_off)
    if decision.allows(Verb.KNOCK) and (decision.must_knock or rng.random() < 0.7):
        return decision.best_knock(None if decision.big_gin_pays() else rng.choice(decision.knock_discards()))
    if decision.allows(Verb.DISCARD):
        left = decision.discards()
        return Move(Verb.DISCARD, rng.choice(list(left)) if rng.random() < 0.1 else min(left, key=left.get))
    if decision.allows(Verb.TAKE) and view.upcard not in best_melds((*view.hand, view.upcard)).loose:
        return Move(Verb.TAKE)
    verbs = [
        verb for verb in (Verb.PASS, Verb.DRAW, Verb.DRAW, Verb.DRAW, Verb.TAKE) if decision.allows(verb)
    ]
    return Move(rng.choice(verbs))


def random_positions(rules, rng, most_deals=40):
    """Every position of one random match."""
    match = Match.new(rules)
    while match.winner is None and len(match.deals) < most_deals:
        match = match.deal(rng.sample(DECK, 52), None if match.deals else rng.randrange(2))
        yield match
        while match.turn is not None:
            match = match.apply(random_move(match.view(match.turn), rng))
            yield match


def with_hidden_cards_moved(match, seat, rng):
    """The same deal as `seat` has seen it, replayed with all that it has not seen shuffled."""
    deal = match.current
    seen = {*deal.rewound().hands[seat], *filter(None, [deal.first_upcard])}
    for event in deal.events:
        if event.card and (event.seat == seat or event.verb in (Verb.TAKE, Verb.DISCARD)):
            seen.add(event.card)
    shown = deal.hands[1 - seat] if deal.knock or deal.result else ()
    swap = {}
    # An opened hand is known, but not when each of its cards arrived.
    for cards in (without(DECK, *seen, *shown), without(shown, *seen)):
        swap |= dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    moved = Deal.start(deal.rules, deal.dealer, tuple(swap.get(card, card) for card in deal.deck))
    (other,) = positions(replace(match, current=moved), len(match.deals))
    return played(other, *(replace(move, card=swap.get(move.card, move.card)) for move in deal.moves))


def _values(allowed):
    if isinstance(allowed, OrNone):
        return st.none() | _values(allowed.numbers)
    return st.booleans() if allowed is bool else st.sampled_from(allowed)


any_rules = st.builds(Rules, **{key: _values(allowed) for key, (_, allowed) in RULE_KEYS.items()} | {
    "target": st.integers(1, 120),
    "knock_limit": st.sampled_from([0, 1, 5, 9, 10, 10]),
})  # fmt: skip
any_seed = st.integers(0, 2**32)
