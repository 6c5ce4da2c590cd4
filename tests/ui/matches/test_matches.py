import os
from contextlib import asynccontextmanager

import pytest
from textual import events

from gintui import load, save
from gintui.play import local_library
from gintui.storage import listing
from gintui.storage.autosave import MatchFile
from gintui.ui import navigation
from tests.support.positions import POSITIONS, SIX_DEALS, save_a_season
from tests.support.screens import playing

IN_PLAY, NEW_YEAR = "5eed0026", "5eed0019"


@pytest.fixture(autouse=True)
def season(folders, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_a_season(folders)


@asynccontextmanager
async def at_the_list(folders):
    async with playing(folders) as user:
        await user.pick("Matches")
        yield user


def row(user, words):
    return next(" ".join(line.split()) for line in user.lines if words in line)


async def test_a_row_has_opponent_rules_score_state_and_date(folders):
    async with at_the_list(folders) as user:
        assert row(user, "03-16") == "Casual Standard 30 : 12 in play 2026-03-16"
        assert row(user, "New Year") == "New Year · South Hollywood* 120 : 20 won 2026-03-09"


async def test_typing_filters_by_every_word_and_escape_shows_all(folders):
    async with at_the_list(folders) as user:
        await user.write("CASUAL lost")
        assert "6 of 17" in user.lines[0]
        await user.write("q")
        assert "No match" in user.text
        await user.press("enter", "delete", "backspace")
        assert "6 of 17" in user.lines[0]
        await user.press("escape")
        assert "17 of 17" in user.lines[0]


async def test_resume_and_replay(folders):
    async with at_the_list(folders) as user:
        await user.press("enter")
        await user.pick("Replay")
        assert "deal 1 of 2" in user.lines[0]
        await user.press("escape", "enter", "enter")
        assert "Your turn" in user.text


async def test_rename_keeps_the_match_and_its_place(folders):
    before = load(folders.save_path(IN_PLAY))
    async with at_the_list(folders) as user:
        await user.press("enter")
        await user.pick("Rename")
        await user.write("q" * 41)
        await user.press("enter")
        assert "limit of 40" in user.text
        await user.press("ctrl+u")
        await user.write("[b]雪 k")
        await user.press("enter")
        assert row(user, "03-16").startswith("[b]雪 k · Casual")
    after = load(folders.save_path(IN_PLAY))
    assert (after.match, after.details.updated, after.details.title) == (
        before.match,
        before.details.updated,
        "[b]雪 k",
    )


async def test_an_export_is_replayed_from_home_as_a_friend_would(folders, tmp_path):
    async with at_the_list(folders) as user:
        await user.write("new year")
        await user.press("enter")
        await user.pick("Export")
        await user.press("enter")
        assert "Exported to" in user.text
        await user.press("escape", "escape")
        await user.pick("Replay")
        await user.pick("A file")
        await user.write("nothing")
        await user.press("enter")
        assert "nothing: No such file" in user.text
        await user.press("ctrl+u")
        user.app.post_message(events.Paste(f"'{tmp_path / 'New-Year.json'}' "))
        await user.press("enter")
        assert "deal 1 of 5" in user.lines[0]
    assert load(tmp_path / "New-Year.json").details.seed is None


async def test_delete_and_undo_one_after_another(folders):
    before = {path: path.read_bytes() for path in folders.saves.iterdir()}
    async with at_the_list(folders) as user:
        await user.press("delete", "delete", "down", "enter")
        await user.pick("Delete")
        assert ("15 of 15" in user.lines[0], "Undo" in user.footer) == (True, True)
        assert folders.save_path("from-a-friend").exists()
        await user.press("escape", "enter", "ctrl+z")
        await user.click("Undo")
        assert ("17 of 17" in user.lines[0], "Undo" in user.footer) == (True, False)
    assert {path: path.read_bytes() for path in folders.saves.iterdir()} == before


async def test_home_notices_that_its_match_was_resigned(folders):
    async with at_the_list(folders) as user:
        await user.press("enter")
        await user.pick("Resign")
        await user.pick("Yes")
        assert "30 : 12 lost" in row(user, "30 : 12")
        await user.press("escape")
        await user.sees("Continue", present=False)
    assert load(folders.save_path(IN_PLAY)).match.sheet.resigned == 0


async def test_a_match_in_play_elsewhere_cannot_be_changed(folders):
    held, _ = MatchFile.open(folders, folders.save_path(IN_PLAY))
    async with at_the_list(folders) as user:
        await user.press("delete")
        assert "already open in another gintui" in user.text
    held.close()


async def test_a_damaged_file_shows_its_cause_and_offers_its_beginning_as_a_copy(folders):
    damaged = folders.save_path("from-a-friend").read_bytes()
    async with playing(folders) as user:
        await user.sees("1 save is damaged")
        await user.pick("Matches")
        await user.press("down")
        assert ("from-a-friend.json" in user.text, "The file is cut off at line" in user.text) == (True, True)
        await user.press("enter")
        assert "deal 2, move" in user.text
        await user.press("enter", "enter", "enter")
        assert "Deal 2" in user.lines[0]
        assert "30 : 0" in user.lines[0]
    assert folders.save_path("from-a-friend").read_bytes() == damaged


async def test_very_many_matches_are_read_while_the_screens_already_work(folders, monkeypatch):
    monkeypatch.setattr(listing, "_QUICK_FILES", 3)
    monkeypatch.setattr(local_library, "_READS_AT_A_TIME", 2)
    async with playing(folders) as user:
        await user.sees("Continue")
        await user.pick("Matches")
        await user.sees("17 of 17")


async def test_statistics_leave_out_practice_and_follow_the_chosen_row(folders):
    async with playing(folders) as user:
        await user.pick("Statistics")
        assert row(user, "Everyone").startswith("Everyone 8–6 ")
        assert "Streak: 3 won. Longest: 4 won, 3 lost." in user.text
        await user.click("A friend")
        assert row(user, "A friend") == "A friend · Hollywood* 1–0 4–1 16.0 : 4.0 0% 0%"
        assert "Streak: 1 won." in user.text


async def test_the_last_match_is_two_choices_from_home(folders):
    save(POSITIONS["match_over"], folders.save_path("newest"))
    async with playing(folders) as user:
        await user.pick("Replay")
        await user.pick("Last match")
        assert f"deal 1 of {len(SIX_DEALS.deals)}" in user.lines[0]


async def test_a_menu_acts_on_its_own_match_though_the_list_changes_under_it(folders):
    async with at_the_list(folders) as user:
        the_list = user.app.screen
        await user.press("enter")
        await user.pick("Resign")
        folders.save_path(IN_PLAY).rename(folders.save_path("renamed"))
        the_list._take(await user.app.library.matches())
        await user.pick("Yes")
        assert f"{IN_PLAY}.json:Nosuchfile" in "".join(user.text.split())
    assert load(folders.save_path("renamed")).match.winner is None


async def test_the_cursor_stays_on_its_match_when_the_filter_is_cleared(folders):
    async with at_the_list(folders) as user:
        await user.write("ｎｅｗ")
        await user.press("escape")
        assert NEW_YEAR in user.text


async def test_statistics_fill_in_as_files_are_read(folders, monkeypatch):
    monkeypatch.setattr(local_library, "_READS_AT_A_TIME", 1)
    async with playing(folders) as user:
        user.app.open(navigation.Statistics(listing.Listing([], unread=17)))
        await user.sees("8–6")


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses such a name")
async def test_a_file_name_puts_no_control_code_on_screen(folders):
    save(POSITIONS["match_over"], folders.save_path("e\x1b[2J\nx"))
    async with at_the_list(folders) as user:
        await user.press("enter")
        await user.pick("Export")
        assert "gin-e-2J-x.json" in user.text
        await user.press("escape")
        assert ("e[2J x" in user.text, "\x1b" in user.text) == (True, False)
