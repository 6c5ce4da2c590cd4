import pytest

from gintui import GinError, IllegalMove, Match, Rules
from gintui.engine.cards import DECK
from gintui.engine.match import finished_part, positions
from gintui.engine.rules import house_rules
from gintui.engine.scoring import Outcome, Result, score_knock
from gintui.engine.sheet import Sheet
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt


def knocked(**rules):
    return dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, **rules)


def sheet_of(*wins, **rules):
    sheet = Sheet.blank(Rules(**rules))
    for winner, points in wins:
        sheet = sheet.enter(Result(0, Outcome.KNOCK, winner, points))
    return sheet


@pytest.mark.parametrize(
    ("rules", "deadwood", "expected"),
    [
        ({}, (8, 28), (Outcome.KNOCK, 0, 20)),
        ({}, (8, 5), (Outcome.UNDERCUT, 1, 28)),
        ({}, (8, 8), (Outcome.UNDERCUT, 1, 25)),
        ({}, (0, 0), (Outcome.GIN, 0, 25)),
        ({"undercut_on_tie": False}, (8, 8), (Outcome.KNOCK, 0, 0)),
        ({"undercut_on_tie": False}, (8, 7), (Outcome.UNDERCUT, 1, 26)),
        ({"preset": "classic"}, (0, 12), (Outcome.GIN, 0, 32)),
        ({"preset": "classic"}, (8, 5), (Outcome.UNDERCUT, 1, 13)),
    ],
)
def test_scoring_a_deal(rules, deadwood, expected):
    result = score_knock(Rules(**rules), dealer=1, knocker=0, deadwood=deadwood)
    assert (result.outcome, result.winner, result.points) == expected


@pytest.mark.parametrize(
    ("rules", "wins", "final"),
    [
        ({}, [(0, 60), (0, 50)], (360, 0)),
        ({"shutout": "points"}, [(0, 60), (0, 50)], (370, 0)),
        ({"shutout": "none"}, [(0, 60), (0, 50)], (260, 0)),
        ({"preset": "classic"}, [(1, 9), (0, 110)], (230, 29)),
        ({"preset": "eaai"}, [(0, 110)], (110, 0)),
        # A tie won for no points is a box, and averts the shutout.
        ({"undercut_on_tie": False}, [(1, 0), (0, 110)], (235, 25)),
        ({"target": 1, "game_bonus": 7, "box_bonus": 2}, [(1, 1)], (0, 17)),
    ],
)
def test_closing_bonuses(rules, wins, final):
    assert sheet_of(*wins, **rules).settlement.final == final


@pytest.mark.parametrize(
    ("rule", "winner", "expected"),
    [
        ("loser", 0, 1),
        ("loser", 1, 0),
        ("winner", 0, 0),
        ("winner", 1, 1),
        ("alternate", 0, 1),
        ("alternate", 1, 1),
    ],
)
def test_who_deals_next(rule, winner, expected):
    assert sheet_of((winner, 5), next_dealer=rule).next_dealer == expected


@pytest.mark.parametrize("rule", ["loser", "winner", "alternate"])
def test_a_drawn_deal_keeps_the_dealer(rule):
    assert Sheet.blank(Rules(next_dealer=rule)).enter(Result(1, Outcome.DRAW)).next_dealer == 1


def test_a_deal_cannot_begin_while_another_is_open():
    with pytest.raises(IllegalMove, match="not finished"):
        dealt().deal(DECK)


def test_no_move_comes_before_the_first_deal():
    with pytest.raises(IllegalMove, match="No cards have been dealt"):
        Match.new().apply("pass")


def test_resigning_ends_the_match_with_no_bonuses():
    match = knocked().deal(DECK).resign(0)
    assert (match.winner, match.scores, match.turn, match.sheet.settlement) == (1, (20, 0), None, None)
    assert match.view(0).decision is None
    for act in (lambda: match.apply("pass"), lambda: match.resign(1)):
        with pytest.raises(IllegalMove, match="The match is over"):
            act()


def test_the_finished_part_leaves_out_an_open_deal():
    assert finished_part(knocked().deal(DECK)) == knocked()
    assert finished_part(dealt()).deals == ()


def test_positions_retrace_a_deal_with_the_score_of_the_time():
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, before=knocked())
    assert [position.scores for position in positions(match, 2)] == [(20, 0)] * 3 + [(40, 0)]
    assert positions(match, 1)[-1] == knocked()


def test_a_key_overrides_its_preset():
    rules = Rules("classic", gin_bonus=30)
    assert (rules.gin_bonus, rules.undercut_bonus, house_rules(rules)) == (30, 10, {"gin_bonus": 30})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"target": 0}, "target must be a whole number from 1 to 1000, not 0"),
        ({"target": 1001}, "not 1001"),
        ({"target": True}, "not true"),
        ({"target": "100"}, 'not "100"'),
        ({"knock_limit": 11}, "knock_limit must be a whole number from 0 to 10"),
        ({"gin_bonus": -1}, "gin_bonus"),
        ({"undercut_on_tie": 1}, "undercut_on_tie must be true or false"),
        ({"shutout": []}, "shutout must be one of game_bonus, points, none"),
        ({"preset": "wild"}, 'preset must be one of standard, classic, .*, eaai, not "wild"'),
        ({"jokers": 2}, 'There is no rule "jokers"'),
        ({"cls": 2}, 'There is no rule "cls"'),
    ],
)
def test_a_bad_rule_is_refused_by_name(keys, words):
    with pytest.raises(GinError, match=words):
        Rules(**keys)


def test_a_deck_of_text_is_not_dealt():
    with pytest.raises(TypeError, match="parse_cards"):
        Match.new().deal(map(str, DECK))
