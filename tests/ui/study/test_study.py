"""Puzzles, drills, lessons, the daily deals and progress, as a player sees them."""

import re
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from gintui import load, save
from gintui.bots.levels import LEVELS
from gintui.engine.moves import Verb, parse_move
from gintui.play.study_store import StudyFolder
from gintui.review import deal_review
from gintui.review.results import Grade
from gintui.storage import records
from gintui.storage.saved_match import Moment
from gintui.study import daily
from gintui.study.lessons import LESSONS
from gintui.study.puzzles.collection import Theme, shipped_puzzles
from gintui.study.puzzles.solver import next_puzzle
from gintui.study.stored import DailyResult, StudyFiles
from gintui.text.phrases import card_name
from gintui.ui.exercises import drills_screen
from tests.support.matches import ROOT, saved
from tests.support.positions import SIX_DEALS
from tests.support.screens import disk_is_full, playing

DAY = date(2027, 1, 10)
SIZES = [(80, 24), (40, 16)]


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: DAY)


@pytest.fixture(scope="module")
def reviews():
    return [deal_review.review_deal(SIX_DEALS, number) for number in range(1, 7)]


@pytest.fixture
def faults(folders, reviews):
    """North's, in a saved match, the costliest first."""
    save(saved(SIX_DEALS), folders.save_path("one"))
    found = (each for review in reviews for each in review.of_seat(0) if each.grade)
    return sorted(found, key=lambda each: -each.loss)


async def click_move(user, move):
    move = parse_move(str(move))
    if move.card:
        await user.click(card_name(move.card))
    await user.click(user.find(move.verb.value.title(), len(user.lines) - 1))


async def go_on(user):
    await user.click(user.find("Enter", len(user.lines) - 1))
    await user.let_the_coach_finish()


@pytest.mark.parametrize("size", SIZES)
async def test_puzzles_by_mouse_hide_the_answer_and_move_the_rating(folders, size):
    files, puzzles = (
        StudyFiles(StudyFolder(folders)),
        [each for each in shipped_puzzles() if each.theme is Theme.KNOCK],
    )
    async with playing(folders, size=size) as user:
        await user.click("Study", "Puzzles", "Knock or play on")
        await user.let_the_coach_finish()
        for is_right, words, change in ((True, "Right", r"\+\d"), (False, "That gives away", r"−\d")):
            puzzle = next_puzzle(puzzles, files.puzzles.read())
            await user.press("a")
            assert ("Make your move first" in user.text, "Best" in user.text) == (True, False)
            await click_move(user, puzzle.answers[0] if is_right else puzzle.natural)
            assert (words in user.text, bool(re.search(change, user.lines[0]))) == (True, True), user.text
            await user.press_patiently("a")
            assert "Points" in user.text
            await user.press("escape")
            await go_on(user)
        await user.press("escape")
        assert "1 of 2 right" in user.text
    assert [each.solved for each in files.puzzles.read().values()] == [True, False]


async def test_an_answer_that_cannot_be_saved_says_so_and_is_saved_with_the_next(folders, monkeypatch):
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Puzzles", "Take or draw")
        with monkeypatch.context() as patch:
            patch.setattr(records, "write_atomically", disk_is_full)
            await user.press("d")
            assert "Not saved in puzzles.json: No space" in user.text
        await user.press("enter", "d")
    assert len(StudyFiles(StudyFolder(folders)).puzzles.read()) == 2


async def test_a_damaged_file_is_named_and_the_rest_works(folders):
    path = StudyFiles(StudyFolder(folders)).puzzles.path
    path.parent.mkdir(parents=True)
    path.write_text("{")
    async with playing(folders) as user:
        await user.pick_patiently("Study")
        assert ("puzzles.json is damaged" in user.text, "3 to play" in user.text) == (True, True)


async def test_every_mistake_is_drilled_a_failed_one_again_and_a_passed_one_days_later(
    folders, faults, monkeypatch
):
    drills = [each for each in faults if each.played.move.verb is not Verb.DEFEND]
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Drills")
        assert f"0 due, {len(drills)} new" in user.lines[0]
        await click_move(user, drills[0].played.move)
        assert f"That gives away {drills[0].loss:.1f}" in user.text
        for drill in (*drills[1:], drills[0]):
            assert "Enter Next" in user.footer
            await go_on(user)
            await click_move(user, drill.advice.best)
            assert "Right" in user.text
        assert "Enter Done" in user.footer
        await go_on(user)
        assert f"{len(drills)} of {len(drills) + 1} right. No drill is due before" in " ".join(
            user.text.split()
        )
    monkeypatch.setattr(drills_screen, "now", lambda: datetime.now(UTC) + timedelta(days=30))
    monkeypatch.setattr(deal_review, "review_deal", None)
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Drills")
        assert f"{len(drills)} due, 0 new" in user.lines[0]


async def test_practice_adds_its_own_mistakes_to_the_drills_but_nothing_to_the_progress(folders, faults):
    save(saved(SIX_DEALS, practice=Moment(faults[0].deal, faults[0].move - 1)), folders.save_path("one"))
    own = [each for each in faults if (each.deal, each.move) >= (faults[0].deal, faults[0].move)]
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Progress")
        assert "Practice does not count" in user.text
        await user.press("escape")
        await user.pick_patiently("Drills")
        assert f"{sum(each.played.move.verb is not Verb.DEFEND for each in own)} new" in user.lines[0]


async def test_with_no_match_the_drills_say_where_they_come_from(folders):
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Drills")
        assert "No drills yet" in user.text


@pytest.mark.parametrize("size", SIZES)
async def test_progress_names_the_level_and_each_leak_opens_its_positions(folders, faults, reviews, size):
    loss = sum(review.totals(0).loss for review in reviews) / len(reviews)
    async with playing(folders, size=size) as user:
        await user.pick_patiently("Study", "Progress")
        assert all(
            words in user.text for words in (f" {loss:.1f} points", "Beginner", "Casual", "Expert", "Master")
        )
        rows = [found for line in user.lines if (found := re.search(r"(\d+) +(\d+\.\d\d)", line))]
        assert sum(int(row[1]) for row in rows) == len(faults)
        await user.click("Positions")
        shown = re.search(r"−\d+\.\d", user.text)[0]
        await user.click("Analyse")
        await user.let_the_coach_finish()
        assert shown in next(line for line in user.lines if " ▸" in line)


async def test_deals_are_found_by_what_happened(folders):
    match = load(ROOT / "saves" / "standard.json").match
    save(saved(match), folders.save_path("one"))
    outcomes = [result.outcome.value for result in match.sheet.results]
    faults = [each for number in range(8) for each in deal_review.review_deal(match, number + 1).of_seat(0)]
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Find a deal")
        assert user.text.count("??") == sum(each.grade is Grade.BLUNDER for each in faults) > 0
        for tab, name in (("Undercuts", "undercut"), ("Gins", "gin")):
            await user.click(tab)
            assert user.lines[0].split()[-1] == str(outcomes.count(name))
        await user.press("enter")
        assert f"deal {outcomes.index('gin') + 1} of 8" in user.lines[0]


@pytest.mark.parametrize(
    ("lesson", "size"), zip(LESSONS, [*SIZES, (132, 40)], strict=True), ids=["1", "2", "3"]
)
async def test_a_lesson_is_read_and_played(folders, lesson, size):
    async with playing(folders, size=size) as user:
        await user.click("Study", "Lessons", lesson.title)
        for step in lesson.steps:
            await go_on(user)
            assert "…" not in user.text
            await click_move(user, step.answer)
            assert "Right!" in user.text
        await go_on(user)
        assert "3 of 3 right" in user.text


async def play_as_master(user, most=1000):
    table = user.app.screen_stack[1]
    for _ in range(most):
        if table.update.view.result:
            return
        while user.app.screen is not table:
            await user.press("escape")
        table.play(LEVELS["master"].choose(table.update.view, Random(0)))
        await user.settle()


async def test_a_daily_deal_is_resumed_played_once_and_scored_against_master(folders):
    async with playing(folders) as user:
        await user.pick_patiently("Study", "Daily deals")
        await user.press("enter")
        await play_as_master(user, most=3)
        await user.press("i")
        assert "no hints in the daily deals" in user.text
        await user.press("escape")
        assert "Resign" not in user.text
        await user.press("escape")
        shown = user.lines[-8:]
    async with playing(folders) as user:
        assert "Continue" not in user.text
        await user.pick_patiently("Study", "Daily deals")
        await user.press("enter")
        assert ("Daily deal 1 of 3" in user.lines[0], user.lines[-8:]) == (True, shown)
        await play_as_master(user)
        while user.app.screen is not user.app.screen_stack[1]:
            await user.press("escape")
        await user.press_patiently("enter", "y")
        _deal, _number, own, masters, score = next(line for line in user.lines if "Deal 1" in line).split()
        assert (own, score, "Play all" in user.text) == (masters, "0", True)
        await user.press_patiently("up", "enter")
        assert "Review" in user.lines[0]
    assert len(StudyFiles(StudyFolder(folders)).daily.read()) == 1


async def test_the_finished_day_gives_a_line_without_cards_and_the_streak(folders):
    days = (DAY, DAY - timedelta(1))
    results = {daily.deal_key(day, number): DailyResult(number, -4) for day in days for number in (1, 2, 3)}
    StudyFiles(StudyFolder(folders)).daily.change(results)
    async with playing(folders) as user:
        await user.pick_patiently("Study")
        assert "+18" in user.text
        await user.pick_patiently("Daily deals")
        assert "2 days in a row" in user.text
        await user.click("Share")
        assert "gintui daily 2027-01-10: +18 vs Master (+5 +6 +7)" in user.text
        assert "\x1b]52;c;" in "".join(user.sent)
