"""The key for a deep review."""

import re

from gintui.bots.rollouts import extra
from gintui.play.seat import Archive
from gintui.ui import navigation
from tests.support.fake_rollouts import FakeRunner
from tests.support.positions import POSITIONS
from tests.support.screens import playing, write_settings

MATCH = POSITIONS["match_over"]


async def test_it_shows_its_progress_answers_keys_stops_and_goes_on_where_it_stopped(folders):
    async with playing(folders, MATCH) as user:
        runner = user.app.rollouts = FakeRunner(allowed=0)
        await user.press_patiently("c")
        await user.press("+")
        assert re.search(r"starting up ─{20} +0%", user.lines[0])
        await user.press("left")
        for _ in range(20):
            runner.allowed.release()
        await user.sees("rolling out ━━")
        assert ("deal 5 of 6" in user.lines[0], "+ Stop" in user.footer) == (True, True)
        # The deal on the screen comes first, once the job that was under way is done.
        assert [job.view.deal_number for job in runner.jobs[:2]] == [6, 5]
        await user.press("+")
        await user.let_the_coach_finish()
        assert ("%" in user.lines[0], "+ Deeper" in user.footer, runner.closes) == (False, True, 1)
        again = user.app.rollouts = FakeRunner()
        await user.press_patiently("+")
        assert ("Deep review" in user.lines[0], "+ " in user.footer) == (True, False)
        assert not [job for job in again.jobs if job in runner.jobs]
        shown = user.text
    async with playing(folders, MATCH) as user:
        await user.press_patiently("c", "left")
        assert user.text == shown
        await user.press("+")
        assert "rolled out already" in user.text


async def test_a_second_review_stops_the_first(folders):
    async with playing(folders, MATCH) as user:
        runner = user.app.rollouts = FakeRunner(allowed=0)
        await user.press_patiently("c")
        await user.press("+")
        user.app.open(navigation.Review(Archive.of(MATCH), 1))
        await user.sees("deal 1 of 6")
        await user.press("+", "escape")
        await user.let_the_coach_finish()
        assert (runner.closes, "+ Deeper" in user.footer) == (2, True)


async def test_leaving_the_review_stops_it(folders):
    async with playing(folders, MATCH) as user:
        runner = user.app.rollouts = FakeRunner(allowed=0)
        await user.press_patiently("c")
        await user.press("+", "escape")
        await user.let_the_coach_finish()
        assert (runner.closes, runner.jobs) == (1, [])


async def test_without_the_extra_it_says_how_to_install_it(folders, monkeypatch):
    monkeypatch.setattr(extra, "is_installed", lambda: False)
    async with playing(folders, MATCH) as user:
        await user.press_patiently("c", "+")
        assert ('"gintui[deep]"' in user.text, "%" in user.lines[0]) == (True, False)
        user.app.library.has_files = False
        await user.press("+")
        assert "the operator can run pip install" in user.text


async def test_a_player_who_quits_with_d_still_does(folders):
    write_settings(folders, '[keys]\nquit = "+"')
    async with playing(folders, MATCH) as user:
        await user.press_patiently("c")
        await user.press("+")
        assert user.app.return_code == 0
