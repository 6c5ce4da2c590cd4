"""The analysis board and its editor, as a player sees them."""

import base64
import re

import pytest

from gintui import analyse
from gintui.bots.rollouts import extra
from gintui.engine.match import positions
from gintui.play.seat import Archive
from gintui.play.study_store import StudyFolder
from gintui.review.messages import signed
from gintui.study.stored import StudyFiles
from tests.support.fake_rollouts import FakeRunner
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved
from tests.support.positions import POSITIONS, SIX_DEALS, TYPED
from tests.support.screens import playing, write_settings

REPLAY = Archive(("North", "South"), SIX_DEALS), 2
TEN = "hand AS AH AD 7S 7H 2C 3C 5S 6H QC; upcard 7D"


async def copied(user):
    await user.press("y")
    (text,) = re.findall("\x1b]52;c;(.*?)\a", "".join(user.sent))[-1:]
    line = base64.b64decode(text).decode()
    assert line.replace(" ", "") in re.sub(r"\s", "", user.text)
    await user.press("escape")
    return line


def row_of(user, words):
    return next(line for line in user.lines if words in line)


async def test_a_line_pasted_at_home_shows_what_the_command_prints(folders):
    analysis = analyse(TYPED)
    async with playing(folders) as user:
        await user.paste(TYPED)
        best = row_of(user, " best ")
        assert signed(analysis.moves[0].points) in best
        assert re.search(r"\d\d\.\d%", best)
        assert await copied(user) == analysis.position
        diamonds = row_of(user, "♦ A♦").split()
        assert (diamonds[3], diamonds[12], diamonds[13], diamonds[2].isdigit()) == ("×", "Q♦", "·", True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [(TYPED.replace("7S", "AS"), "A♠ is there twice"), ("hello", "not a part of a position")],
)
async def test_a_bad_paste_names_the_cause_and_changes_nothing(folders, line, cause):
    async with playing(folders) as user:
        await user.paste(line)
        assert (cause in user.text, "New match" in user.text) == (True, True)
        await user.paste(TYPED)
        await user.paste(line)
        assert (cause in user.text, "27 : 46" in user.text) == (True, True)


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_position_is_typed_in_seventy_keys(folders, size):
    async with playing(folders, size=size) as user:
        await user.pick_patiently("Study", "Analysis board")
        for part in ("as ah ad 7shc 2c,3c 5s 6h qc", "qd5c", "ks9h10s3d", "kdjc", "12", "27", "46"):
            await user.write(part)
            await user.press("tab")
        await user.press_patiently("enter")
        assert await copied(user) == analyse(TYPED).position


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_position_is_entered_and_played_by_mouse_alone(folders, size):
    async with playing(folders, size=size) as user:
        await user.click("Study", "Analysis board")
        for card in ("A♠", "A♥", "A♦", "7♠", "7♥", "2♣", "3♣", "5♠", "6♥", "Q♣"):
            await user.click(card)
        await user.click("Analyse")
        assert "Pick the upcard" in user.text
        await user.click(
            "7♦", user.find("▸", next(y for y, line in enumerate(user.lines) if "Stock" in line))
        )
        await user.click(user.find("▸", next(y for y, line in enumerate(user.lines) if "Stock" in line)))
        await user.click("Analyse")
        await user.let_the_coach_finish()
        assert "stock 3" in user.lines[0]
        take = next(
            (3 + line.index("take"), y) for y, line in enumerate(user.lines) if re.match(r"\s*take ", line)
        )
        await user.click(take, take)
        await user.click("More", "Copy the position")
        assert "took 7D" in " ".join(user.text.split())


async def test_arrows_space_and_backspace_edit_and_a_queen_does_not_quit(folders):
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Analysis board")
        await user.press("left", "down", "space", "q", "s", "2", "c", "backspace")
        await user.paste("4-5-6♦")
        assert row_of(user, "Your hand").split() == ["Your", "hand", "4♦", "5♦", "6♦", "Q♠", "K♥", "5"]
        await user.press("enter")
        assert "10 cards, or 11" in user.text


async def test_the_reason_follows_the_cursor(folders):
    async with playing(folders) as user:
        await user.paste(TYPED)
        await user.click("5♠")
        assert "took 5♣" in user.text or "because Opponent took" in user.text
        await user.click("A♥")
        assert "A♥ is in a meld" in user.text


async def test_a_move_is_played_taken_back_and_kept_as_a_variation(folders):
    async with playing(folders) as user:
        await user.paste(TEN)
        start = await copied(user)
        await user.press("enter")
        taken = await copied(user)
        await user.press("left", "left")
        assert "The line begins here" in user.text
        await user.press("down", "enter")
        assert (await copied(user) not in (start, taken), "Your new card" in user.text) == (True, True)
        await user.press("v")
        assert ("take" in user.text, "draw" in user.text) == (True, True)
        await user.press("up", "enter")
        assert await copied(user) == taken
        await user.press("left")
        assert ("take ▸" in user.text, "draw ▸" in user.text) == (True, True)


async def test_leaving_the_board_or_the_editor_loses_nothing_and_a_doubled_enter_plays_nothing(folders):
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Analysis board")
        await user.write("ashd7shc2c3c5s6hqc")
        await user.type_ahead("enter", "enter")
        await user.let_the_coach_finish()
        assert all(words in user.text for words in ("too soon", "stock ~", "discards are unknown"))
        await user.press("enter", "escape", "escape")
        await user.pick_patiently("Analysis board")
        await user.press_patiently("enter")
        assert " ▸" in user.text
        await user.press("e")
        assert "not known" in row_of(user, "Stock")
        await user.press("tab", "7", "s")
        assert "7♠ is no longer in Your hand" in user.text
        await user.press("escape", "?")
        assert "On the analysis board" in user.text


async def test_a_line_can_be_played_to_its_showdown(folders):
    async with playing(folders) as user:
        await user.paste("hand AS AH AD 7S 7H 7C 2C 3C 4C 5C QC; stock 20")
        await user.press("enter")
        assert ("GIN" in user.text, "one possible" in user.text) == (True, True)
        await user.press("y")
        assert "The deal is over" in user.text
        await user.press("e")
        assert "Q♣" in row_of(user, "Your hand")


async def test_it_opens_at_any_move_of_a_replay_and_follows_the_real_deal(folders):
    steps = positions(SIX_DEALS, 2)
    async with playing(folders, replay=REPLAY) as user:
        await user.press_patiently(*["right"] * 6, "a")
        assert await copied(user) == analyse(steps[5]).position
        await user.press(*["right"] * len(steps))
        assert (f"{SIX_DEALS.sheet.results[1].points} to" in user.text, "one possible" in user.text) == (
            True,
            False,
        )
        await user.press("escape")
        assert "move 6 of" in user.lines[0]


@pytest.mark.parametrize("keys", ["c v a", "c v enter a"])
async def test_it_opens_from_the_review_at_the_move_that_was_played(folders, keys):
    async with playing(folders, POSITIONS["match_over"]) as user:
        await user.press_patiently(*keys.split())
        assert ("Analysis" in user.lines[0], " ▸" in user.text) == (True, True)


async def test_a_rollout_shows_progress_a_shrinking_interval_and_outcomes_while_keys_answer(folders):
    async with playing(folders) as user:
        runner = user.app.rollouts = FakeRunner(allowed=0)
        await user.paste(TEN)
        await user.press("+")
        assert "starting up" in user.lines[0]
        runner.allowed.release()
        await user.sees(" 2.0 ")
        await user.press("down", "e", "escape")
        for _ in range(3):
            runner.allowed.release()
        await user.sees("25%", present=True)
        await user.sees(" 1.0 ")
        assert row_of(user, " best ").split()[-5:] == ["25%", "15%", "5%", "45%", "10%"]
        assert "rolling out ━━━━━─" in user.lines[0]
        await user.press("+")
        assert "%" not in user.lines[0]
        await user.press("escape")
        await user.settle()
        assert runner.closes == 1


async def test_moves_have_the_keys_of_the_table(folders):
    async with playing(folders) as user:
        await user.paste(TEN)
        await user.press_patiently("d")
        assert user.lines[1].split() == ["draw", "…"]
        await user.press_patiently("left", "t")
        assert user.lines[1].split() == ["take", "…"]
        await user.press_patiently("k")
        assert (user.lines[1].split(), "10" in user.lines[-2]) == (["take", "…"], True)
        await user.paste("hand A-2-3S 7SHC 2-3-4C 5D 6H")
        await user.press_patiently("k")
        assert user.lines[1].split() == ["knock", "6♥", "end"]
        await user.press_patiently("left")
        await user.click("discard 5♦")
        await user.press_patiently("k")
        assert user.lines[1].split() == ["knock", "5♦", "end"]


async def test_the_figures_of_a_typed_position_are_put_in_words(folders):
    async with playing(folders) as user:
        await user.paste(TEN)
        points, _best, chance = row_of(user, " best ").split()[-3:]
        words = f"Expect {points} points from this deal, and to win the match {float(chance[:-1]):.0f}% of"
        assert words in " ".join(user.text.split())


async def test_without_the_extra_only_the_rollout_is_refused(folders, monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    async with playing(folders) as user:
        await user.paste(TYPED)
        await user.press("+")
        assert "gintui[deep]" in user.text
        await user.press("enter")
        assert "Opponent" in row_of(user, "Points")


async def test_a_bookmark_is_kept_named_deleted_and_restored(folders):
    async with playing(folders) as user:
        await user.paste(TEN)
        line = await copied(user)
        await user.press("b")
        assert "bookmarked" in user.lines[0]
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Find a deal")
        assert "A♠ A♥ A♦ 2♣" in user.text
        await user.press("e")
        await user.write("Page 34")
        await user.press("enter", "delete")
        assert StudyFiles(StudyFolder(folders)).bookmarks.read() == {}
        await user.press("ctrl+z")
        assert "Page 34" in user.text
        await user.press_patiently("enter")
        assert await copied(user) == line
        await user.press("b", "escape")
        assert await user.sees("Page 34", present=False)


async def test_a_bookmark_of_a_match_opens_with_its_real_cards(folders):
    async with playing(folders, POSITIONS["match_over"]) as user:
        await user.press_patiently("c", "v", "a", "b", "up", "down")
        shown = user.text
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Find a deal")
        assert "Casual, deal 6" in user.text
        await user.press_patiently("enter", "up", "down")
        assert user.text == shown


@pytest.mark.parametrize("key", "bexy")
async def test_a_player_who_quits_with_one_of_its_keys_still_does(folders, key):
    write_settings(folders, f'[keys]\nquit = "{key}"')
    async with playing(folders, replay=REPLAY) as user:
        await user.press_patiently("a")
        await user.press(key)
        assert user.app.return_code == 0


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_the_board_and_the_editor_are_whole_at_every_size(folders, language):
    async with playing(folders, language=language) as user:
        user.app.rollouts = FakeRunner(allowed=1)
        await user.paste(TYPED)
        for key, words in (("up", "%"), ("+", "±"), ("e", "◂")):
            await user.press(key)
            await user.sees(words)
            for size in [(40, 16), (48, 45), (57, 17), (58, 22), (72, 24), (76, 32), (103, 32), (250, 70)]:
                await user.resize(*size)
                missing = [card for card in ("A♠", "7♥", "Q♣", "Q♦", words, "Esc") if card not in user.text]
                assert not missing, user.text


async def test_the_editor_is_empty_for_a_player_whose_only_decision_was_the_defence(folders):
    match = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, dealer=0)
    async with playing(folders, saved(match, at_showdown=True)) as user:
        await user.press_patiently("c", "a", "e")
        assert re.search(r"Your hand +0 ", user.text)
