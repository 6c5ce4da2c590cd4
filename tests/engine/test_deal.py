import pytest

from gintui import IllegalMove, Match, parse_cards
from gintui.engine.cards import DECK, spell
from gintui.engine.decision import Phase
from gintui.engine.errors import NotationError, Refusal
from gintui.engine.moves import Verb
from gintui.engine.scoring import Outcome
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, drawing_on, played


def test_cards_go_one_at_a_time_to_the_non_dealer_first():
    deal = Match.new().deal(DECK, dealer=0).current
    assert spell(deal.hands[1]) == "AS 3S 5S 7S 9S JS KS 2H 4H 6H"
    assert spell(deal.hands[0]) == "2S 4S 6S 8S TS QS AH 3H 5H 7H"
    assert (spell(deal.pile), len(deal.stock), deal.turn) == ("8H", 31, 1)


def test_a_short_deck_is_refused():
    with pytest.raises(NotationError, match="51 cards"):
        Match.new().deal(DECK[1:])


@pytest.mark.parametrize(
    ("before", "move", "refusal"),
    [
        ((), "draw", Refusal.UPCARD_ON_OFFER),
        ((), "discard QH", Refusal.UPCARD_ON_OFFER),
        ((), "defend", Refusal.NOBODY_KNOCKED),
        (("pass", "pass"), "pass", Refusal.MUST_DRAW_STOCK),
        (("take",), "draw", Refusal.ALREADY_DREW),
        (("take",), "knock 7D: 9S 9H 9D / 4D 5D 6D", Refusal.JUST_TAKEN),
        (("take",), "knock 4D: 9S 9H 9D / 4D 5D 6D 7D", Refusal.DISCARD_IN_MELD),
        (("take",), "knock QH: 9S 9H 9D 9C / 4D 5D 6D 7D", Refusal.NOT_HELD),
        (("take",), "knock QH: 9S 9H 9D / 4D 5D 6D 7D / 2C 3C", Refusal.MELD_TOO_SHORT),
        (("take",), "knock QH: 9S 9H 9D / 4D 5D 6D 7D / 2C 3C 3H", Refusal.NOT_A_MELD),
        (("take",), "knock QH: 9S 9H 9D / 4D 5D 6D", Refusal.OVER_LIMIT),
        (("take", "discard QH"), "discard KC", Refusal.DRAW_FIRST),
        (("take", "discard QH"), "pass", Refusal.PASSING_IS_OVER),
        (("take", KNOCK), "draw", Refusal.MUST_DEFEND),
        (("take", KNOCK), "defend: + 9C 9C", Refusal.USED_TWICE),
        (("take", KNOCK), "defend: + 8D", Refusal.NOT_HELD),
        (("take", KNOCK, DEFENCE), "defend", Refusal.DEAL_IS_OVER),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(before, move, refusal):
    match = dealt(KNOCKER, DEFENDER, *before)
    with pytest.raises(IllegalMove) as raised:
        match.apply(move)
    assert raised.value.code is refusal
    assert "{" not in str(raised.value)
    assert match == dealt(KNOCKER, DEFENDER, *before)


def test_straight_gin_allows_no_other_knock():
    match = dealt(KNOCKER, DEFENDER, "take", preset="straight")
    assert not match.view(0).decision.allows(Verb.KNOCK)
    with pytest.raises(IllegalMove, match="only gin"):
        match.apply(KNOCK)


def test_a_knock_that_needs_the_taken_card_as_its_discard_is_not_offered():
    match = dealt("9S 9H 9D 4D 5D 6D 7D 2C 3C 3H", DEFENDER, "take", upcard="QH")
    assert not match.view(0).decision.allows(Verb.KNOCK)


def test_a_card_drawn_from_the_stock_may_go_straight_back():
    match = dealt(KNOCKER, DEFENDER, "pass", "pass", "draw", "discard JC", stock="JC")
    assert match.view(1).upcard == parse_cards("JC")[0]


def test_taking_the_upcard_uncovers_the_one_below():
    match = dealt(KNOCKER, DEFENDER, "pass", "pass", "draw", "discard QH", "take")
    assert str(match.view(0).upcard) == "7D"


def taking(match, times):
    for _ in range(times):
        match = played(match, "take", f"discard {match.current.hands[match.turn][0]}")
    return match


def test_the_discard_after_the_fiftieth_take_in_a_row_draws_the_deal():
    match = taking(dealt(), 49)
    assert match.current.phase is Phase.DRAW
    assert taking(match, 1).current.result.outcome is Outcome.DRAW


def test_a_stock_draw_starts_the_count_of_takes_again():
    match = drawing_on(taking(dealt(), 49), until_stock=30)
    assert taking(match, 49).current.phase is Phase.DRAW


def test_the_deal_goes_on_with_three_cards_in_the_stock_and_ends_with_two():
    match = drawing_on(dealt(KNOCKER, DEFENDER, "pass", "pass"), until_stock=3)
    assert (taking(match, 2).current.phase, match.view(0).draws_left) == (Phase.DRAW, 1)
    assert drawing_on(match, until_stock=2).current.result.outcome is Outcome.DRAW


def test_a_knock_opens_both_hands_but_not_the_face_down_card():
    assert dealt(KNOCKER, DEFENDER, "take").view(1).opponent_hand is None
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK)
    assert set(match.view(0).opponent_hand) == set(parse_cards(DEFENDER))
    assert len(match.view(1).opponent_hand) == 10
    assert "QH" in repr(match.view(0))
    assert "QH" not in repr(match.view(1)) + repr(match.apply(DEFENCE).view(1))
