"""Extra boxes, the eleven-card deal and layoffs against gin."""

import json

import pytest

from gintui import Card, IllegalMove, Rules, load, parse_cards
from gintui.engine.decision import Phase
from gintui.engine.errors import Refusal
from gintui.engine.scoring import Outcome, Result
from gintui.engine.sheet import Sheet
from gintui.engine.spectator import spectator_view
from gintui.play.arena.protocol import write_request
from gintui.storage.encode_match import encode
from tests.support.matches import CASES, DEFENDER, KNOCK, KNOCKER, NEAR_GIN, SCATTERED, dealt, played, saved

GIN = "knock KC: AS AH AD AC / 5D 6D 7D / 2C 3C 4C"
LATER = {"gin_boxes": 2, "undercut_boxes": 1, "eleven_card_deal": True, "layoff_on_gin": True}


@pytest.mark.parametrize(("boxes", "final"), [(0, 217), (2, 267)])
def test_a_gin_earns_its_extra_boxes_at_the_end(tmp_path, boxes, final):
    record = json.loads((CASES / "extra-boxes.json").read_text())
    record["rules"]["gin_boxes"] = boxes
    (path := tmp_path / "match.json").write_text(json.dumps(record))
    match = load(path).match
    assert (match.scores, match.sheet.settlement.final) == ((92, 0), (final, 0))


def test_each_ending_earns_its_own_boxes_in_each_game_that_it_is_entered_in():
    sheet = Sheet.blank(Rules("hollywood", target=30, gin_boxes=2, undercut_boxes=5, box_bonus=1))
    for outcome, winner in (
        (Outcome.UNDERCUT, 1),
        (Outcome.BIG_GIN, 0),
        (Outcome.KNOCK, 0),
        (Outcome.GIN, 0),
    ):
        sheet = sheet.enter(Result(0, outcome, winner, 10))
    assert [game.extra_boxes for game in sheet.games] == [(4, 5), (2, 0), (2, 0)]
    assert sheet.games[0].settlement.boxes == (7, 6)


def test_the_non_dealer_gets_the_21st_card_and_must_discard_or_knock():
    match = dealt(eleven_card_deal=True)
    view = match.view(0)
    assert (view.hand, view.upcard, view.stock_count) == (parse_cards(f"{KNOCKER} 7D"), None, 31)
    assert (view.turn, view.phase, view.first_upcard, match.view(1).opponent_count) == (
        0,
        Phase.DISCARD,
        None,
        11,
    )
    for move in ("pass", "take", "draw"):
        with pytest.raises(IllegalMove):
            match.apply(move)
    assert match.apply(KNOCK).view(1).phase is Phase.DEFEND
    after = match.apply("discard 7D").view(1)
    assert ([str(move) for move in after.decision.legal_moves()], after.upcard) == (
        ["take", "draw"],
        Card("7D"),
    )


@pytest.mark.parametrize(
    ("bottom", "limit", "doubled"), [("8S", 8, True), ("AH", 0, False), ("KH", 10, False)]
)
def test_under_oklahoma_everyone_sees_the_bottom_card_and_it_sets_the_terms(bottom, limit, doubled):
    deck = dealt().current.deck
    deck = (*(card for card in deck if card != Card(bottom)), Card(bottom))
    match = dealt().new(Rules("oklahoma", eleven_card_deal=True)).deal(deck)
    for view in (match.view(0), match.view(1), spectator_view(match)):
        assert (view.bottom_card, view.knock_limit, view.doubled) == (Card(bottom), limit, doubled)
    assert match.new(Rules(eleven_card_deal=True)).deal(deck).view(0).bottom_card is None


def test_layoffs_against_gin_count_only_under_that_rule_and_never_undercut():
    defender, defence = "5C 6C 4D 8D 9S 9H 9C TS TH TD", "defend: 9S 9H 9C / TS TH TD + 5C 6C 4D 8D"
    with pytest.raises(IllegalMove) as raised:
        dealt(NEAR_GIN, defender, "take", GIN, defence)
    assert raised.value.code is Refusal.LAYOFF_ON_GIN
    match = dealt(NEAR_GIN, defender, "take", GIN, layoff_on_gin=True)
    for move in (defence, match.current.decision.best_defence()):
        result = played(match, move).current.result
        assert (result.outcome, result.winner, result.points, result.deadwood) == (Outcome.GIN, 0, 25, (0, 0))


@pytest.mark.parametrize("key", [None, *LATER])
def test_a_save_and_a_request_name_a_later_key_only_if_it_is_set(key):
    keys = {key: LATER[key]} if key else {}
    match = dealt(SCATTERED, DEFENDER.replace("6S", "8S").replace("9C", "JC"), **keys)
    for text in (encode(saved(match)), write_request(match.view(0))):
        assert {name: value for name, value in json.loads(text)["rules"].items() if name in LATER} == keys
