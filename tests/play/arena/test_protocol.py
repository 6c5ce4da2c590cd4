import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from gintui import GinError, Rules
from gintui.bots.levels import LEVELS
from gintui.engine.decision import Phase
from gintui.play.arena.protocol import read_request, write_request
from tests.support.commands import run_in_subprocess
from tests.support.matches import DEFENDER, KNOCK, KNOCKER, any_rules, any_seed, dealt, random_positions
from tests.support.positions import POSITIONS

REQUEST = {
    "rules": {"preset": "eaai"},
    "seat": 0,
    "dealer": 1,
    "scores": [12, 40],
    "hand": "KC 9S 9H 2D 3D 4D 6C 7C JH QH",
    "upcard": "7D",
    "moves": ["pass", "pass", "draw 5H", "discard KC", "draw", "discard 9D"],
}


def line(**changes):
    return json.dumps(REQUEST | changes).encode() + b"\n"


def test_a_request_hides_the_opponents_draws_and_face_down_card():
    moves = ["pass", "pass", "draw", "discard QH", "draw", "discard 7D", "take", KNOCK.replace("QH", "JH")]
    match = dealt(KNOCKER, DEFENDER, *moves, upcard="KH", stock="JH 7D")
    assert json.loads(write_request(match.view(1)))["moves"] == [
        *("pass", "pass", "draw", "discard QH", "draw 7D", "discard 7D", "take"),
        "knock: 9S 9H 9D / 4D 5D 6D 7D",
    ]


def same_to_a_bot(view):
    """Without what no request tells: the order of the hand, earlier deals, and a knocker's loose cards."""
    knock = view.knock and (view.knock.melds, view.knock.deadwood == 0)
    scores = [game.scores for game in view.sheet.games]
    told = replace(view, sheet=None, deal_number=0, hand=None, decision=None, opponent_hand=None, knock=None)
    return told, view.rules, scores, sorted(view.hand), knock


@settings(max_examples=15)
@given(any_rules, any_seed)
def test_a_request_reads_back_as_the_view_that_it_came_from(rules, seed):
    for match in random_positions(rules, Random(seed), most_deals=2):
        if match.turn is not None:
            view = match.view(match.turn)
            assert same_to_a_bot(read_request(write_request(view))) == same_to_a_bot(view)


def test_master_plays_the_same_through_the_protocol():
    for match in random_positions(Rules("hollywood"), Random(1), most_deals=4):
        if match.turn is not None:
            view = match.view(match.turn)
            moves = {
                LEVELS["master"].choose(each, Random(0)) for each in (view, read_request(write_request(view)))
            }
            assert len(moves) == 1


def test_a_big_gin_is_told_with_its_melds():
    match = POSITIONS["big_gin_in_hand"].match
    view = match.apply(match.current.decision.best_knock()).view(1)
    assert read_request(write_request(view)).knock == view.knock


def test_hollywood_needs_no_more_than_the_sums():
    view = read_request(line(rules={"preset": "hollywood"}, scores=[310, 90]))
    assert (view.phase, view.sheet.winner) == (Phase.DRAW, None)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"take", "Not a request: JSON is malformed"),
        (b'{"hand": "\xff"}', "Not a request"),
        (b'{"more": ' + b"[" * 50_000, "Not a request"),
        (b"{}", "missing required field"),
        (line(seat=2), r"\$\.seat"),
        (line(scores=[-1, 0]), r"\$\.scores"),
        (line(scores=[100, 0]), "The match is over"),
        (line(rules={"preset": "poker"}), "preset must be one of"),
        (line(rules={"jokers": 2}), 'There is no rule "jokers"'),
        (line(hand="AS"), "10 cards dealt, not 1"),
        (line(upcard="KC"), "KC is there twice"),
        (line(upcard="7X"), '"7X" is not a card'),
        (line(moves=["fold"]), '"fold" is not a move'),
        (line(moves=["pass"]), "not the turn of seat 0"),
        (line(moves=["pass", "pass", "draw"]), "move 3: the seat's own draws must name the card"),
        (line(moves=["pass", "pass", "draw 9S"]), "9S is there twice"),
        (line(moves=["take", "discard 7D"]), "move 2: 7D was just taken"),
        (line(moves=["pass", "take", "discard 9S"]), "move 3: 9S is not in the hand"),
        (line(moves=["pass", "take", "knock"]), "move 3: Deadwood of"),
        (line(moves=["pass", *["draw"] * 60]), "move 2: Only the upcard is on offer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused_with_its_cause(bad, cause):
    with pytest.raises(GinError, match=cause):
        read_request(bad)


def test_the_command_answers_each_line_and_reads_on_after_a_bad_one():
    typed = line(hand="k♣,9♠,9♥,2♦,3♦,4♦,6♣,7♣,j♥,q♥", boxes=[1, 2])
    lines = b"\xef\xbb\xbf" + line() + b"\r\n" + b"nonsense\n" + b"x" * 300_000 + b"\n" + typed.strip()
    ran = run_in_subprocess("bot", "master", stdin=lines)
    assert (ran.status, ran.err) == (0, "")
    assert [next(iter(reply)) for reply in ran.objects] == ["move", "error", "error", "move"]
    assert ran.objects[0] == ran.objects[3] == {"move": "take"}
    assert "100000 bytes at most" in ran.objects[2]["error"]
