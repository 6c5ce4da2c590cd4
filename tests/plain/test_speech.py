import pytest

from gintui import parse_cards
from gintui.engine.cards import DECK
from gintui.engine.errors import IllegalMove, Refusal
from gintui.plain.reader import read_card
from gintui.plain.speech import card_words, duration, spelt, spoken
from gintui.text.i18n import LANGUAGES, using_language
from gintui.text.phrases import Reason, explain, say


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("QD", "queen of diamonds"),
        ("9D TD JD", "9, 10 and jack of diamonds"),
        ("7S 7H 7C", "7 of spades, hearts and clubs"),
        ("AS 2H 3H", "ace of spades; 2 and 3 of hearts"),
    ],
)
def test_cards_are_words(cards, words):
    assert card_words(parse_cards(cards)) == words


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_can_be_typed_as_it_is_said(language):
    with using_language(language):
        assert [read_card(spoken(say("{card}", card=card)).rstrip(".。")) for card in DECK] == list(DECK)


def test_a_refusal_from_a_server_names_its_card_in_words():
    refusal = Reason.of(IllegalMove(Refusal.NOT_HELD, card=parse_cards("TC")[0]))
    assert spoken(explain(refusal)) == "The 10 of clubs is not in the hand."


def test_signs_are_words():
    assert spoken("(9 − 4 + 25) × 2 = 60 · so") == "(9 minus 4 plus 25) times 2 equals 60, so."
    assert spoken("The rules are EAAI") == "The rules are E.A.A.I."


def test_times_and_codes_are_words():
    assert list(map(duration, (0, 0.2, 90, 90061))) == [
        "0 seconds",
        "1 second",
        "1 minute 30 seconds",
        "1 day 1 hour",
    ]
    assert spelt("AB2-34X") == "A, B, 2, 3, 4, X"
