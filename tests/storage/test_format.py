import json
import re
from dataclasses import replace

import pytest

from gintui import Player, SaveError, load, parse_cards, save
from gintui.engine.rules import RULE_KEYS
from gintui.storage.encode_match import encode
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.load_match import decode
from gintui.storage.saved_match import MAX_BYTES
from tests.support.matches import NORTH, ROOT, TESTS, case, dealt, saved


def read(fields):
    return decode(json.dumps(fields).encode())


def accented():
    fields = case("layoff-chain-scores-20")
    fields["players"][0]["name"] = "Zoë 北"
    return fields


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = json.dumps(accented(), indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", newline)
    assert decode(text.encode(encoding)) == read(accented())


def test_cards_in_a_file_may_be_spelled_as_people_type_them():
    fields = case("layoff-chain-scores-20")
    deal = fields["deals"][0]

    def retyped(text):
        return re.sub(r"\b([2-9AJQKT])H\b", r"♥\1,", text).replace("T", "10").lower()

    deal["deck"], deal["moves"] = retyped(deal["deck"]), list(map(retyped, deal["moves"]))
    assert read(fields) == read(case("layoff-chain-scores-20"))


LATER_KEYS = ("gin_boxes", "undercut_boxes", "eleven_card_deal", "layoff_on_gin")


def test_every_rule_key_is_written_and_each_turn_has_a_line():
    data = encode(read(case("layoff-chain-scores-20")))
    assert list(json.loads(data)["rules"]) == ["preset", *(key for key in RULE_KEYS if key not in LATER_KEYS)]
    assert re.search(r'\n +"take", "knock QH: [^\n]*",\n +"defend', data.decode())


def test_unknown_fields_survive_a_rewrite():
    fields = case("gin") | {"note": {"by": ["a", None, "\ud800\n"]}, "practice": {"deal": 1, "move": 2}}
    fields["players"][1]["rating"] = 1500.5
    fields["deals"][0]["comment"] = "よし"
    again = json.loads(encode(read(fields)))
    assert (again["note"], again["practice"]) == (fields["note"], fields["practice"])
    assert (again["players"][1]["rating"], again["deals"][0]["comment"]) == (1500.5, "よし")


def test_the_details_survive_a_round_trip():
    own = Layout(Order.OWN, (parse_cards("9S 9H"),), parse_cards("QH 2C"), (parse_cards("9C"), ()))
    record = saved(
        dealt().resign(1), cut=parse_cards("2S KD"), layouts=(own, Layout(Order.SUIT)), at_showdown=True
    )
    assert decode(encode(record)) == record


def test_control_characters_are_removed_from_a_name():
    fields = case("gin")
    fields["players"][0]["name"] = "[/x]\x1b[2J\u202eA\nB"
    assert read(fields).players[0].name == "[/x][2JA B"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "Not a gintui match"),
        ({"version": 2, "deals": "anything"}, "format version 2"),
        ({"version": "1"}, '"version" must be a whole number'),
        ({"rules": {"jokers": True}}, 'no rule "jokers"'),
        ({"rules": {"target": 0}}, "target must be"),
        ({"players": [{"name": "A", "kind": "human"}]}, "players"),
        ({"players": [{"name": "A" * 41, "kind": "human"}] * 2}, "limit of 40 characters"),
        ({"players": [{"name": "A", "kind": "cat"}] * 2}, r"players\[0\].kind"),
        ({"deals": [{"dealer": 0}]}, '"deals\\[0\\].deck" is missing'),
        ({"deals": [{"dealer": 2, "deck": ""}]}, "deal 1: There is no seat 2"),
        ({"deals": [{"dealer": 0, "deck": ""}] * 2001}, "2001 deals are over the limit"),
        ({"deals": [{"dealer": 0, "deck": ""}] * 2000}, "deal 1: The deck has 0 cards"),
        ({"deals": [{"dealer": 10**900, "deck": ""}]}, r"no seat 10{39}\.\.\.:"),
        ({"practice": {"deal": 1, "move": -1}}, r"practice\.move"),
        ({"hints": [{"deal": 2**64, "move": 0}]}, r"hints\[0\]\.deal"),
        ({"resigned": 2}, "resigned"),
        ({"resigned": 0}, "already been won"),
        ({"seed": "xyz"}, '"seed" must be'),
        ({"cut": "AS"}, '"cut" must be two cards'),
        ({"updated": "soon"}, '"updated" must be a time'),
        ({"updated": "0001-01-01T00:00+09:00"}, '"updated" must be a time'),
        ({"note": json.loads("[" * 200 + "]" * 200)}, "nested too deeply"),
    ],
)
def test_a_bad_field_is_named(change, words):
    with pytest.raises(SaveError, match=words):
        read(case("gin") | change)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b'{"format": "gintui-ma', "cut off at line 1"),
        (b'{\n"a": 1,\n', "cut off at line 3"),
        (b'{\n"a" 1}', "line 2, column 5"),
        (b'{\n"name": "Zo\xeb"}', "Line 2 is not UTF-8"),
        (b'{"version": 1, "version": 2}', '"version" is given twice'),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "number in the file is too long"),
        (b'{"a": tr', "cut off at line 1"),
        (b'{"a": 1e999}', "1e999 is not a number"),
        (b"null", "Not a gintui match"),
        (b" " * (MAX_BYTES + 1), "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_named_with_its_cause(data, words, tmp_path):
    (tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(SaveError, match=f"bad.json: .*{words}"):
        load(tmp_path / "bad.json")


def test_only_the_last_deal_may_be_unfinished():
    fields = case("match-at-99-goes-on")
    fields["deals"][0]["moves"].pop()
    with pytest.raises(SaveError, match="deal 2: The deal before this one is not finished"):
        read(fields)


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ((NORTH, Player("x" * 41)), "40 characters"),
        ((NORTH,), '"players"'),
        ((NORTH, Player("Bot", level=3)), "level"),
    ],
)
def test_what_could_not_be_read_back_is_not_written(players, words, tmp_path):
    with pytest.raises(SaveError, match=words):
        save(replace(saved(dealt()), players=players), tmp_path / "a.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("name", "scores"), [("version-1", (82, 34)), ("version-1-practice", (191, 165))])
def test_the_frozen_samples_open_whole(name, scores):
    path = TESTS / "samples" / f"{name}.json"
    record = load(path)
    assert record.match.scores == scores
    frozen, rewritten = json.loads(path.read_bytes()), json.loads(encode(record))
    assert frozen.pop("rules").items() <= rewritten.pop("rules").items()
    assert rewritten == frozen


def test_the_matches_in_the_repository_are_legal_and_one_is_unfinished():
    winners = [load(path).match.winner for path in (ROOT / "saves").glob("*.json")]
    assert (len(winners), winners.count(None)) == (3, 1)
