import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gintui import SaveError, load, save
from gintui.engine.match import finished_part
from gintui.storage import match_actions
from gintui.storage.autosave import MatchFile
from gintui.storage.encode_match import encode
from gintui.storage.salvage import valid_beginning
from tests.support.matches import SEED, case
from tests.support.positions import POSITIONS

RECORD = POSITIONS["discard"]
WHOLE = encode(RECORD)


def all_moves(match):
    return [(deal.deck, move) for deal in match.deals for move in (None, *deal.moves)]


@pytest.fixture(autouse=True)
def a_match(folders):
    save(RECORD, folders.save_path("m.1"))


def test_an_export_has_no_seed_and_no_open_deal(folders, tmp_path):
    match_actions.export(folders, "m.1", tmp_path / "out.json")
    assert load(tmp_path / "out.json").match == finished_part(RECORD.match)
    assert "seed" not in json.loads((tmp_path / "out.json").read_text())
    match_actions.export(folders, "m.1", tmp_path / "out.txt")
    text = (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert ("Deal 2," in text, "Deal 3," in text) == (True, False)


@pytest.mark.parametrize(("name", "words"), [("taken.json", "already"), ("nowhere/out.json", "No such file")])
def test_an_export_overwrites_nothing_and_makes_no_folder(folders, tmp_path, name, words):
    (tmp_path / "taken.json").write_text("mine")
    with pytest.raises(SaveError, match=words):
        match_actions.export(folders, "m.1", tmp_path / name)
    assert (tmp_path / "taken.json").read_text() == "mine"


def test_a_deleted_match_is_restored_whole_and_overwrites_nothing(folders):
    assert match_actions.restore(folders, match_actions.delete(folders, "m.1")) == "m.1"
    deleted = match_actions.delete(folders, "m.1")
    assert list(folders.saves.iterdir()) == []
    folders.save_path("m.1").write_text("another")
    assert folders.save_path(match_actions.restore(folders, deleted)).read_bytes() == WHOLE
    assert folders.save_path("m.1").read_text() == "another"


def test_a_match_in_play_or_damaged_is_not_deleted(folders):
    held, _ = MatchFile.open(folders, folders.save_path("m.1"))
    folders.save_path("bad").write_text("{")
    for match_id, words in (("m.1", "already open"), ("bad", "cut off")):
        with pytest.raises(SaveError, match=words):
            match_actions.delete(folders, match_id)
        assert folders.save_path(match_id).exists()
    held.close()


@given(st.integers(0, len(WHOLE)), st.sampled_from([b"", b"\0" * 40, b"\xff\xfe}]"]))
def test_a_file_cut_anywhere_gives_every_move_before_the_cut(length, garbage):
    kept = WHOLE[:length]
    rescued = valid_beginning(kept + garbage)
    deals_part = kept.partition(b'"deals"')[2].decode()
    decks = [line for line in deals_part.splitlines() if line.count('"') == 4 and '"deck"' in line]
    moves = sum(line.count('"') // 2 for line in deals_part.splitlines() if line.startswith(" " * 8))
    found = all_moves(rescued.match) if rescued else []
    assert found == all_moves(RECORD.match)[: len(decks) + moves]
    assert rescued is None or rescued.details.seed == SEED


@pytest.mark.parametrize(
    ("name", "deals", "moves"),
    [("bad-layoff-on-gin", 1, 2), ("bad-winner-deals", 1, 25), ("bad-pass-later", 1, 2)],
)
def test_an_illegal_match_gives_its_legal_beginning(name, deals, moves):
    match = valid_beginning(json.dumps(case(name) | {"seed": "spoiled"}).encode()).match
    assert (len(match.deals), len(match.current.moves)) == (deals, moves)


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"rules": {"jokers": 1}}, {"deals": [7]}, {"deals": None}]
)
def test_a_file_with_no_valid_beginning_gives_nothing(change):
    assert valid_beginning(json.dumps(case("gin") | change).encode()) is None


def test_a_rescue_keeps_every_valid_field_and_makes_one_copy(folders):
    fields = case("knock-with-7") | {"resigned": 1, "updated": "yesterday", "note": "mine"}
    fields["players"][0]["name"] = "x" * 41
    folders.save_path("bad").write_text(json.dumps(fields))
    (match_id,) = {match_actions.rescue(folders, "bad") for _ in range(2)}
    copy = json.loads(folders.save_path(match_id).read_text())
    assert (copy["resigned"], copy["note"], copy["players"][0]["name"]) == (1, "mine", "x" * 40)


def test_a_change_keeps_the_date_of_a_file_that_has_none(folders):
    os.utime(folders.save_path("m.1"), (1e9, 1e9))
    match_actions.change(folders, "m.1", lambda saved: saved)
    assert load(folders.save_path("m.1")).details.updated.year == 2001
