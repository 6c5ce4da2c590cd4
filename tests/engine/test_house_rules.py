import pytest

from gintui import IllegalMove, Rules
from gintui.engine.cards import spell
from gintui.engine.decision import Phase
from gintui.engine.errors import Refusal
from gintui.engine.moves import Verb
from gintui.engine.scoring import Outcome, Result
from gintui.engine.sheet import Sheet
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, NEAR_GIN, SCATTERED, dealt, played
from tests.support.positions import BIG_GIN, last_offer

ELEVEN_MELDED = NEAR_GIN.replace("KC", "8D")


def refusal(match, move):
    with pytest.raises(IllegalMove) as raised:
        match.apply(move)
    return raised.value.code


def hollywood(*wins, **rules):
    sheet = Sheet.blank(Rules("hollywood", **rules))
    for winner, points in wins:
        sheet = sheet.enter(Result(0, Outcome.DRAW if winner is None else Outcome.KNOCK, winner, points))
    return sheet


@pytest.mark.parametrize(
    ("upcard", "rules", "limit"),
    [
        ("7H", {}, 7),
        ("KH", {}, 10),
        ("AH", {}, 0),
        ("AH", {"ace_means_gin": False}, 1),
        ("7H", {"knock_limit": 0}, 7),
        ("AH", {"oklahoma": False}, 10),
    ],
)
def test_the_first_upcard_sets_the_limit(upcard, rules, limit):
    match = dealt(KNOCKER, DEFENDER, "take", "discard QH", upcard=upcard, preset="oklahoma", **rules)
    assert match.view(1).knock_limit == limit


def test_a_knock_over_the_oklahoma_limit_is_refused():
    assert refusal(dealt(KNOCKER, DEFENDER, "take", preset="oklahoma"), KNOCK) is Refusal.OVER_LIMIT


@pytest.mark.parametrize(("upcard", "points"), [("KS", 200), ("KH", 100)])
def test_a_spade_doubles_the_deal_with_its_bonus(upcard, points):
    moves = ("pass", "pass", "draw", "knock KC: AS AH AD AC / 5D 6D 7D / 2C 3C 4C", "defend")
    match = dealt(NEAR_GIN, SCATTERED, *moves, upcard=upcard, stock="7D", spades_double=True)
    assert match.current.result.points == points


def test_big_gin_scores_its_own_bonus_and_allows_no_layoff():
    match = dealt(ELEVEN_MELDED, SCATTERED.replace("QD", "9D"), "take", BIG_GIN, preset="modern")
    assert refusal(match, "defend: + 9D") is Refusal.LAYOFF_ON_GIN
    result = match.apply("defend: 9S 9D 9C").current.result
    assert (result.outcome, result.points) == (Outcome.BIG_GIN, 47 + 31)


@pytest.mark.parametrize(
    ("moves", "rules", "move", "expected"),
    [
        (["take"], {}, BIG_GIN, Refusal.NO_BIG_GIN),
        (["take"], {"big_gin_bonus": 0}, BIG_GIN.removesuffix(" 8D"), Refusal.BIG_GIN_NEEDS_ALL),
        ([], {"big_gin_bonus": 0}, BIG_GIN, Refusal.UPCARD_ON_OFFER),
    ],
)
def test_big_gin_is_refused(moves, rules, move, expected):
    assert refusal(dealt(ELEVEN_MELDED, SCATTERED, *moves, **rules), move) is expected


def test_passing_the_fiftieth_card_draws_the_deal():
    match = last_offer("7D")
    assert (match.current.phase, refusal(match, "draw")) == (Phase.LAST_OFFER, Refusal.LAST_CARD_ON_OFFER)
    assert match.apply("pass").current.result.outcome is Outcome.DRAW


def test_the_fiftieth_card_is_taken_only_to_knock_and_then_one_must():
    assert refusal(last_offer("KS"), "take") is Refusal.LAST_CARD_NEEDS_KNOCK
    assert not last_offer("7D", knock_limit=7).view(0).decision.allows(Verb.TAKE)
    taken = last_offer("7D").apply("take")
    assert refusal(taken, "discard QH") is Refusal.MUST_KNOCK
    assert played(taken, KNOCK, DEFENCE).current.result.winner == 0


def test_only_open_discards_put_the_pile_in_a_view():
    moves = ("pass", "pass", "draw", "discard QH")
    assert dealt(KNOCKER, DEFENDER, *moves).view(1).pile is None
    assert spell(dealt(KNOCKER, DEFENDER, *moves, open_discards=True).view(1).pile) == "7D QH"


def test_each_player_enters_one_more_hollywood_game_with_each_win():
    sheet = hollywood((0, 10), (1, 7), (None, 0), (0, 20), (0, 5), (0, 1), (1, 3))
    assert [game.scores for game in sheet.games] == [(36, 10), (26, 3), (6, 0)]
    assert (sheet.scores, sheet.winner) == ((68, 13), None)


def test_a_closed_game_takes_no_more_and_a_first_win_goes_to_the_first_open_one():
    sheet = hollywood((0, 100), (1, 7), (0, 5))
    assert [game.scores for game in sheet.games] == [(100, 0), (5, 7), (0, 0)]
    assert (sheet.games[0].settlement.final, sheet.settlement) == ((325, 0), None)


def test_the_higher_sum_wins_hollywood_even_with_fewer_games():
    sheet = hollywood((0, 900), (1, 100), (1, 100))
    assert [game.winner for game in sheet.games] == [0, 1, 1]
    assert (sheet.winner, sheet.settlement.final, sheet.settlement.margin) == (0, (1125, 650), 475)


def test_on_equal_sums_whoever_won_more_games_wins():
    sheet = hollywood((0, 425), (1, 100), (1, 100))
    assert (sheet.winner, sheet.settlement.final) == (1, (650, 650))
