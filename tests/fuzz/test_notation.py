from random import Random

from hypothesis import given
from hypothesis import strategies as st

from gintui import GinError, IllegalMove, Rules, parse_cards
from gintui.cli.solve import solve
from gintui.engine import cards as strict
from gintui.engine.cards import DECK, spell
from gintui.engine.errors import NotationError
from gintui.engine.moves import Verb, parse_move
from gintui.engine.rule_text import parse_rules
from gintui.engine.rules import PRESETS, RULE_KEYS, rule_values
from gintui.engine.solver import deadwood
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from tests.fuzz.damage import edited, numbers, retyped, reworded, scraps
from tests.fuzz.outcomes import attempt, fuzz
from tests.support.matches import DEFENDER, KNOCKER, random_move, random_positions, saved

SUIT_SPELLINGS = {"S": "Ss♠♤Ｓ", "H": "Hh♥♡ｈ", "D": "Dd♦♢Ｄ", "C": "Cc♣♧ｃ"}
OPEN = [match for match in random_positions(Rules("modern"), Random(4), 2) if match.turn is not None]
SHOWING = [match for match in OPEN if match.current.knock or match.current.decision.knock_discards()]

cards = st.sampled_from(DECK)
card_scraps = (
    scraps
    | cards.map(" {} ".format)
    | st.sampled_from([*"AT10SH♥-/[]:・🂡", " vs ", "..", " of ", "deadwood "])
)


@st.composite
def typed(draw, card):
    rank = draw(st.sampled_from(["T", "t", "10", "１０"])) if card.rank == 10 else str(card)[0]
    suit = draw(st.sampled_from(SUIT_SPELLINGS[card.suit]))
    return draw(st.sampled_from([rank + suit, suit + rank])) + draw(st.sampled_from(" ,\t、　"))


@fuzz(60)
@given(st.lists(cards, max_size=5), st.data())
def test_cards_mean_the_same_however_they_are_typed(hand, data):
    assert list(parse_cards("".join(data.draw(typed(card)) for card in hand))) == hand


@fuzz(60)
@given(
    st.sampled_from(["4S 5S 6S KC", "4-5-6S / KC", "four to six of spades, king of clubs", "S: 456 C: K"]),
    st.data(),
)
def test_a_hand_means_the_same_however_it_is_typed(text, data):
    assert spell(parse_cards(data.draw(retyped(text)))) == "4S 5S 6S KC"


@fuzz(100)
@given(st.text() | edited("7♥ 10d, AS", card_scraps) | edited("North: A-2-3♣ / ♠4..6 7♠♥", card_scraps))
def test_cards(text):
    if hand := attempt(parse_cards, text, refusal=NotationError):
        assert parse_cards(spell(hand)) == hand


@fuzz(100)
@given(edited("7♥ 10d, AS♣2 ♠K", card_scraps))
def test_the_notation_of_saves_means_the_same_in_a_hand(text):
    if hand := attempt(strict.parse_cards, text, refusal=NotationError):
        assert parse_cards(text) == hand


@fuzz(150)
@given(st.sampled_from(OPEN) | st.sampled_from(SHOWING), st.data())
def test_moves(match, data):
    legal = str(random_move(match.view(match.turn), Random(0)))
    held = st.sampled_from(match.current.hands[match.turn]).map(str)
    words = held | st.sampled_from([*"/+:", *(verb.value for verb in Verb)])
    text = data.draw(reworded(legal, words) | edited(legal, card_scraps) | st.text())
    if move := attempt(parse_move, text, refusal=NotationError):
        assert parse_move(str(move)) == move
        if after := attempt(match.apply, move, refusal=IllegalMove):
            assert decode(encode(saved(after))).match == after


@fuzz(80)
@given(
    st.sampled_from([KNOCKER, f"{DEFENDER} vs 9S 9H 9D / 4D 5D 6D 7D"]).flatmap(
        lambda question: edited(question, card_scraps) | reworded(question, cards.map(str))
    )
)
def test_questions_for_the_solver(question):
    if answer := attempt(solve, question, refusal=GinError):
        _, best = answer
        assert len({*best.loose, *best.laid_off, *(card for meld in best.melds for card in meld)}) == 10
        assert best.deadwood == deadwood(best.loose)


values = numbers.map(str) | st.sampled_from(["true", "No", "off", "null", "none", "points", "winner"])
settings = st.builds("{}={}".format, st.sampled_from([*RULE_KEYS, "preset", "self"]), values)


@fuzz(150)
@given(
    st.sampled_from([*PRESETS, ""]),
    st.lists(settings | settings.flatmap(edited) | st.text(), min_size=1, max_size=2),
)
def test_rule_settings(preset, settings):
    if rules := attempt(parse_rules, preset, settings, refusal=GinError):
        spelled = [f"{key}={value}" for key, value in rule_values(rules).items()]
        assert parse_rules(rules.preset, spelled) == rules
