import pytest

from gintui import GinError, load, save
from gintui.storage.autosave import MatchFile
from gintui.storage.listing import list_matches
from tests.support.positions import POSITIONS
from tests.support.screens import playing


def latest(folders):
    return load(folders.save_path(list_matches(folders).matches[0].id))


async def test_enter_twice_has_cards_on_the_table(folders):
    async with playing(folders) as user:
        assert "Continue" not in user.text
        await user.type_ahead("enter", "enter")
        await user.sees("Deadwood")
        assert (latest(folders).players[1].level, latest(folders).match.rules.preset) == (
            "casual",
            "standard",
        )


async def test_home_and_end_work_in_a_menu_and_on_a_page_as_in_a_list(folders):
    async with playing(folders) as user:
        await user.press("end")
        assert "▸ Quit" in user.text
        await user.press("home")
        assert "▸ New match" in user.text
        await user.press("?", "end")
        assert ("▲" in user.text, "▼" in user.text) == (True, False)
        await user.press("home")
        assert ("▲" in user.text, "▼" in user.text) == (False, True)


async def test_the_choice_of_rules_is_remembered(folders):
    async with playing(folders) as user:
        await user.press("enter", "up", "up", "left", "left", "left", "enter")
        assert "gin only" in user.lines[0]
    async with playing(folders) as user:
        await user.press("down", "enter")
        assert "Straight" in user.text


async def test_continue_comes_first_and_home_frees_the_match(folders):
    save(POSITIONS["discard"], folders.save_path("a"))
    async with playing(folders) as user:
        assert "North 30 : 12 Casual" in user.text
        for _ in range(2):
            await user.press("enter")
            assert "You drew 8♦" in user.text
            await user.press("escape", "up", "up", "enter")
            await user.sees("Continue")


async def test_a_match_in_play_elsewhere_says_so(folders):
    save(POSITIONS["discard"], folders.save_path("a"))
    elsewhere, _ = MatchFile.open(folders, folders.save_path("a"))
    async with playing(folders) as user:
        await user.press("enter")
        assert "already open in another gintui" in user.text
        elsewhere.close()
        await user.press("enter")
        assert "You drew 8♦" in user.text


async def test_a_finished_match_offers_a_rematch_under_the_same_rules(folders):
    async with playing(folders, POSITIONS["match_over"]) as user:
        await user.press("enter")
        assert not list_matches(folders).matches[0].resumable
        await user.press("r")
        assert "Deal 1" in user.lines[0]
        assert latest(folders).match.rules == POSITIONS["match_over"].match.rules
        assert len(list_matches(folders).matches) == 2


async def test_with_no_files_the_player_is_neither_shown_a_path_nor_asked_for_one(folders, monkeypatch):
    monkeypatch.setenv("GINTUI_NO_FILES", "1")
    save(POSITIONS["match_over"], folders.save_path("over"))
    async with playing(folders) as user:
        assert "Replay" not in user.text
        await user.pick("Settings")
        assert ".toml" not in user.text
        await user.press("escape")
        await user.pick("Matches")
        await user.press("enter")
        await user.pick("Export")
        assert "Transcript" in user.text
        with pytest.raises(GinError, match="cannot be read or written from here"):
            await user.app.library.open_file(str(folders.save_path("over")))
