"""A practice match stays out of the real one's way, and keeps the names of those who played before it."""

import json
from datetime import UTC, datetime

import pytest

from gintui import Player, SaveError, load, save
from gintui.cli.resume import _find_latest
from gintui.engine.match import positions
from gintui.play.library import latest_unfinished
from gintui.play.local_library import LocalLibrary, read_archive
from gintui.play.seat import Archive
from gintui.storage import listing, match_actions
from gintui.storage.saved_match import Moment
from gintui.text.roster import Lineup, Roster
from gintui.text.transcript import transcript
from tests.play.test_local_seat import receive
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved
from tests.support.positions import SIX_DEALS
from tests.support.screens import playing

OLD, NEW = ("Ann", "Master"), ("Casual", "Ann")
KNOCKED = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)


async def practise(library, position, seat, roster):
    table = await library.practise(position, seat, roster)
    update = await receive(table)
    await table.leave()
    return update


@pytest.mark.parametrize("quick_files", [0, 300])
async def test_the_real_match_is_continued_however_many_practice_matches_follow(
    folders, monkeypatch, quick_files
):
    monkeypatch.setattr(listing, "_QUICK_FILES", quick_files)
    library = LocalLibrary(folders)
    save(saved(dealt(), updated=datetime(2020, 1, 1, tzinfo=UTC)), folders.save_path("real"))
    await library.matches()
    for _ in range(9):
        await practise(library, dealt(), 0, Roster(OLD))
    assert _find_latest(folders)[1].id == "real"
    for quick in (False, True):
        assert latest_unfinished((await library.matches(quick)).matches).id == "real"
    await library.resign("real", 0)
    assert _find_latest(folders)[1].practice


async def test_practice_saves_who_played_before_it(folders):
    update = await practise(LocalLibrary(folders), positions(SIX_DEALS, 2)[-1], 1, Roster(OLD))
    (path,) = folders.saves.iterdir()
    moves = len(SIX_DEALS.deals[1].moves)
    assert json.loads(path.read_text())["earlier_players"] == [{"deal": 2, "move": moves, "names": list(OLD)}]
    assert (update.names[0], update.last_to_move) == ("Casual", OLD)
    match_actions.export(folders, path.stem, folders.data / "sent.json")
    match_actions.export(folders, path.stem, folders.data / "sent.txt")
    assert read_archive(folders.data / "sent.json").roster.at(1, 1) == OLD
    original = list(transcript(positions(SIX_DEALS, 2)[-1], OLD))
    assert (folders.data / "sent.txt").read_text().splitlines()[1:] == original[1:]


def test_practice_from_practice_keeps_every_player_up_to_that_move():
    roster = Roster(NEW, (Lineup(2, 3, OLD),))
    assert roster.until(4, 0) == (Lineup(2, 3, OLD), Lineup(4, 0, NEW))
    assert (roster.until(2, 3), roster.until(1, 5)) == ((Lineup(2, 3, OLD),), (Lineup(1, 5, OLD),))


def test_a_transcript_splits_a_turn_that_changed_hands():
    lines = list(transcript(KNOCKED, NEW, earlier=(Lineup(1, 1, OLD),)))
    assert "Deal 1, dealt by Master" in lines
    assert [line for line in lines if line[:1].isdigit()] == [
        "1. Ann took 7♦",
        "2. Casual knocked, Q♥ face down",
    ]
    assert lines[-1] == "- Score: Casual 20, Ann 0"


async def test_the_replay_names_each_move_after_its_player(folders):
    archive = Archive(NEW, KNOCKED, 1, Moment(1, 2), (Lineup(1, 2, OLD),))
    async with playing(folders, replay=(archive, 1)) as user:
        assert "Master dealt" in user.text
        await user.press("right")
        assert ("Ann took 7♦" in user.text, "Casual" in user.text) == (True, False)
        await user.press("end")
        assert ("Ann knocked with 8" in user.text, "Casual knocked" in user.text) == (True, False)


async def test_play_from_here_keeps_the_replays_names(folders):
    async with playing(folders, replay=(Archive(OLD, SIX_DEALS), 2)) as user:
        await user.press("p")
        await user.pick("Take Master's cards")
    (path,) = folders.saves.iterdir()
    assert load(path).details.earlier_players == (Lineup(2, 0, OLD),)


def test_earlier_names_are_only_text_and_their_unknown_fields_are_kept(tmp_path):
    path = tmp_path / "match.json"
    save(saved(KNOCKED, (Player("Casual", "casual"), Player("Ann")), practice=Moment(1, 1)), path)
    fields = json.loads(path.read_text())
    assert read_archive(path).roster.at(1, 1) == NEW
    lineup = {"deal": 1, "move": 1, "names": ["A\x07nn", ""], "note": 1}
    path.write_text(json.dumps(fields | {"earlier_players": [lineup]}))
    save(load(path), path)
    assert json.loads(path.read_text())["earlier_players"] == [lineup | {"names": ["Ann", "?"]}]
    path.write_text(json.dumps(fields | {"earlier_players": [lineup | {"names": ["Ann"]}]}))
    with pytest.raises(SaveError, match=r"earlier_players\[0\].names"):
        load(path)


async def test_the_table_names_the_last_turn_before_practice_after_its_player(folders):
    match = dealt(KNOCKER, DEFENDER, "take", "discard QH")
    players = Player("Casual", "casual"), Player("Ann")
    record = saved(match, players, practice=Moment(1, 2), earlier_players=(Lineup(1, 2, ("Bob", "Master")),))
    async with playing(folders, record) as user:
        assert "Bob took 7♦ and discarded Q♥" in user.text
