import re
from random import Random

import pytest

from gintui.bots.levels import LEVELS
from gintui.engine.errors import N_
from gintui.play.library import latest_unfinished
from gintui.play.local_library import LocalLibrary
from gintui.storage.errors import SaveError
from gintui.storage.load_match import load
from gintui.storage.settings import read_settings
from gintui.text.i18n import LANGUAGES, set_language
from tests.plain.listener import MATCH_ID, at_home
from tests.support.positions import POSITIONS

UNSPEAKABLE = re.compile(r"[♠♥♦♣−×·→│─*#|=+{}\[\]]|\b[2-9TJQKA][SHDC]\b|\b(Press|Enter|Esc)\b")


def on_disk(folders):
    return load(folders.save_path(MATCH_ID)).match


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("position", POSITIONS)
async def test_every_position_is_said_in_words(folders, position, language):
    set_language(language)
    async with at_home(folders, POSITIONS[position]) as player:
        for command in ("hand", "suits", "table", "score", "replay", ""):
            assert await player.type(command)
    assert [line for line in player.lines if UNSPEAKABLE.search(line)] == []


async def test_a_match_is_played_to_its_end_and_is_not_offered_again(folders):
    async with at_home(folders, POSITIONS["first_upcard"]) as player:
        while not (match := on_disk(folders)).is_over:
            move = "next" if match.turn is None else LEVELS["casual"].choose(match.view(0), Random(0))
            await player.type(str(move).replace("defend:", "defend"))
            assert on_disk(folders) != match, player.heard
        assert "won the match." in player.heard
        assert "Final total: North has" in player.heard
        await player.type("home")
        assert latest_unfinished((await LocalLibrary(folders).matches()).matches) is None


async def test_the_bots_turn_is_one_sentence_and_hides_its_draw(folders):
    async with at_home(folders, POSITIONS["discard"]) as player:
        first, second, *_ = (await player.type("d king of clubs")).splitlines()
    assert first.startswith("You discarded the king of clubs, leaving deadwood ")
    assert re.fullmatch(
        r"Casual (drew from the stock|took the \w+ of \w+) and discarded the \w+ of \w+\.", second
    )


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("draw", "You have drawn already"),
        ("discard", "Name one card"),
        ("discard AS", "The ace of spades is not in the hand."),
        ("knock AS", "The ace of spades is not in the hand."),
        ("discard 7D", "The 7 of diamonds was just taken"),
        ("knock QH: 9S 9H 9D", "Deadwood of 30 is too much"),
        ("take 7D", "Type take with nothing after it."),
        ("next", "This deal is not over yet."),
        ("yes", "There is no question to answer."),
        ("new wizard", "wizard"),
        ("resume 7", "Give a number from 1 to 1."),
        ("seek", 'There is no command "seek"'),
    ],
)
async def test_a_wrong_command_says_why_and_changes_nothing(folders, line, why):
    async with at_home(folders, POSITIONS["just_taken"]) as player:
        before, opening = folders.save_path(MATCH_ID).read_bytes(), player.heard
        assert why in await player.type(line)
        assert await player.type("again") == opening
        assert folders.save_path(MATCH_ID).read_bytes() == before
        assert "North knocked with 8." in await player.type("knock")


@pytest.mark.parametrize(
    ("line", "deadwood"),
    [("defend", 28), ("layoff none", 42), ("layoff nine of clubs", 33), ("defend + 3D 2D", 55)],
)
async def test_a_defence_is_the_best_or_the_players_own(folders, line, deadwood):
    async with at_home(folders, POSITIONS["defence"]) as player:
        assert "Casual knocked with 8." in player.heard
        assert "fits none of the knocker's melds" in await player.type("layoff KC")
        assert f"{deadwood} minus 8 equals {deadwood - 8} to Casual." in await player.type(line)


async def test_with_nothing_to_lay_off_the_defence_plays_itself(folders):
    async with at_home(folders, POSITIONS["nothing_to_lay_off"]) as player:
        assert "You have nothing to lay off." in player.heard
        assert on_disk(folders).current.result


async def test_throwing_gin_away_and_resigning_ask_first(folders):
    async with at_home(folders, POSITIONS["gin_in_hand"]) as player:
        before = on_disk(folders)
        assert "You have gin. Discard anyway?" in await player.type("d KC")
        assert "Type knock to show it." in await player.type("n")
        await player.type("resign")
        await player.type("hand")
        assert "no question" in await player.type("yes")
        assert on_disk(folders) == before
        await player.type("resign")
        assert "Casual won: North resigned." in await player.type("y")
        assert "Deal 1, dealt by" in await player.type("rematch")


async def test_two_at_one_keyboard_hear_a_hand_only_by_asking(folders):
    async with at_home(folders, POSITIONS["two_people"]) as player:
        assert "It is South's turn." in await player.type("pass")
        assert "no hints" in await player.type("hint")
        assert "Deadwood" not in "".join(player.lines)
        assert "A run: 5, 6 and 7 of spades." in await player.type("hand")


async def test_a_hint_is_recorded(folders):
    async with at_home(folders, POSITIONS["gin_in_hand"]) as player:
        assert (await player.type("hint")).startswith("Best: knock, the king of clubs down.")
    assert load(folders.save_path(MATCH_ID)).details.hints


async def test_a_kept_match_is_listed_replayed_and_reviewed(folders):
    async with at_home(folders, POSITIONS["showdown"]) as player:
        assert "Type resume to continue: North has 20, Casual has 0" in await player.type("home")
        assert "Match 1: North has 20" in await player.type("matches")
        await player.type("view 1")
        assert "Turn 1: North took the 7 of diamonds and knocked" in await player.type("replay")
        assert "A run: 4, 5, 6 and 7 of diamonds." in await player.type("replay 1 1")
        assert "The cards gave North" in await player.type("review 1")
        assert "Type next" in await player.type("resume")
        assert "Deal 2, dealt by Casual." in await player.type("n")


async def test_a_failed_save_is_said_once_and_leaving_is_questioned(folders, monkeypatch):
    def fail(*_):
        raise SaveError(N_("No space left on device"))

    async with at_home(folders, POSITIONS["just_taken"]) as player:
        monkeypatch.setattr("gintui.storage.autosave.MatchFile.write", fail)
        assert (await player.type("d QH")).count("could not be saved: No space left") == 1
        assert "Leaving loses moves" in await player.type("home")
    assert player.app.unsaved


async def test_settings_are_changed_from_within(folders):
    async with at_home(folders) as player:
        await player.type("set plain on")
        assert read_settings(folders)[0].plain
        await player.type("set plain off")
        assert "must be one of" in await player.type("set language klingon")
        assert not (await player.type("set language ja")).isascii()
    assert (read_settings(folders)[0].plain, read_settings(folders)[0].language) == (False, "ja")
