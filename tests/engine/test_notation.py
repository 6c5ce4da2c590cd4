import pickle

import pytest

from gintui import Card, IllegalMove, parse_cards
from gintui.engine.cards import DECK, spell
from gintui.engine.errors import NotationError, Refusal
from gintui.engine.moves import Move, Verb, parse_move


@pytest.mark.parametrize(
    "typed",
    [
        "7H TD",
        "7h 10d",
        "7♥ 10♦",
        "♥7 ♦10",
        "7♥\ufe0f, T♦\ufe0e",
        "７Ｈ，１０Ｄ",
        " 7H,,\tTD\n",
        "7♡、♢T",
        "7♥10♦",
    ],
)
def test_cards_read_as_people_type_them(typed):
    assert spell(parse_cards(typed)) == "7H TD"


@pytest.mark.parametrize("typed", ["1H", "7", "7X", "11S", "HH", "7HH", "0S"])
def test_a_bad_card_is_named(typed):
    with pytest.raises(NotationError, match=f'"{typed}" is not a card'):
        parse_cards(f"AS {typed} KC")


def test_the_deck():
    assert parse_cards(spell(DECK)) == DECK
    assert len(set(DECK)) == 52
    assert [(card.rank, card.suit, card.points) for card in parse_cards("AS 9H TD KC")] == [
        (1, "S", 1),
        (9, "H", 9),
        (10, "D", 10),
        (13, "C", 10),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        "take",
        "draw",
        "discard KC",
        "knock KC: AS AH AD / 5D 6D 7D 8D",
        "defend",
        "defend: + 9C",
        "defend: 5S 6S 7S",
        "defend: 5S 6S 7S + 9C 2D 3D",
    ],
)
def test_a_move_is_written_as_it_is_read(text):
    assert str(parse_move(text)) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" Draw ", "draw"),
        ("DISCARD ♣k", "discard KC"),
        ("knock 10c：as,ah,ad／5♦ 6♦ 7♦", "knock TC: AS AH AD / 5D 6D 7D"),
        ("defend:", "defend"),
        ("defend + 9C", "defend: + 9C"),
    ],
)
def test_moves_read_as_people_type_them(typed, meant):
    assert str(parse_move(typed)) == meant


@pytest.mark.parametrize(
    "text",
    [
        "",
        "fold",
        "draw 5H",
        "discard",
        "discard KC QC",
        "discard KC: AS",
        "knock: AS AH AD",
        "knock KC: + 2S",
    ],
)
def test_a_malformed_move_is_not_an_illegal_one(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_move(text)


@pytest.mark.parametrize(
    "fields",
    [
        (Verb.KNOCK, DECK[0], (), DECK[1:11]),
        (Verb.DEFEND, DECK[0]),
        (Verb.DRAW, DECK[0]),
        (Verb.DISCARD,),
        (Verb.DISCARD, DECK[0], (DECK[1:4],)),
    ],
)
def test_a_move_that_could_not_be_written_cannot_be_made(fields):
    with pytest.raises(NotationError, match="is not a move"):
        Move(*fields)


def test_a_card_cannot_be_changed():
    card = Card("AS")
    with pytest.raises(AttributeError):
        card.rank = 2
    with pytest.raises(AttributeError):
        del card.suit
    assert (card.rank, card.suit) == (1, "S")


def test_cards_and_errors_format_and_pickle_as_themselves():
    card = Card("10♥")
    assert (f"{card:>3}", pickle.loads(pickle.dumps(card))) == (" TH", card)
    error = pickle.loads(pickle.dumps(IllegalMove(Refusal.NOT_HELD, card=card)))
    assert (error.code, str(error)) == (Refusal.NOT_HELD, "TH is not in the hand")
    with pytest.raises(NotationError, match='"3" is not a card'):
        Card(3)
