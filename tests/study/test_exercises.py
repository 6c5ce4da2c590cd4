"""Puzzles, drills, lessons, leaks and the daily deals, without their screens."""

import re
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from gintui import analyse
from gintui.engine.moves import Move, parse_move
from gintui.play.study_store import StudyFolder
from gintui.review.move_costs import advise
from gintui.review.results import Grade, Verdict
from gintui.storage.summaries import summarize
from gintui.study import daily
from gintui.study.analysis import evaluate
from gintui.study.lessons import AS_GOOD, LESSONS
from gintui.study.notation import parse_position
from gintui.study.progress.drills import queue_of, rescheduled
from gintui.study.progress.history import Fault, FoundFault
from gintui.study.progress.leaks import Leak, leak_of
from gintui.study.progress.scale import LEVEL_LOSSES, band_name
from gintui.study.puzzles.collection import DIFFICULTIES, Theme, shipped_puzzles
from gintui.study.puzzles.solver import Rating, next_puzzle, rating_of
from gintui.study.stored import Attempt, DailyResult, StudyFiles, key_of
from tests.play.test_local_seat import receive
from tests.support.matches import ROOT, saved
from tests.support.positions import SIX_DEALS
from tools.puzzles.candidates import Candidate, candidates_of_deal
from tools.puzzles.rollouts import confirmed

NOON, DAY = datetime(2027, 1, 10, 12, tzinfo=UTC), date(2027, 1, 10)


def test_a_thousand_different_puzzles_cover_every_theme_at_every_difficulty():
    puzzles = shipped_puzzles()
    assert len({puzzle.position for puzzle in puzzles}) == len(puzzles) >= 1000
    kinds = Counter((puzzle.theme, puzzle.difficulty) for puzzle in puzzles)
    assert min(kinds[theme, difficulty] for theme in Theme for difficulty in DIFFICULTIES) >= 5


def test_in_each_puzzle_the_answer_is_clearly_ahead_of_the_natural_move():
    for puzzle in shipped_puzzles():
        points = puzzle.rolled.points
        assert max(map(points.get, puzzle.answers)) - points[puzzle.natural] >= 2.9, puzzle


@pytest.mark.parametrize("theme", [Theme.KNOCK, Theme.TAKE])
def test_a_themes_answer_cannot_be_guessed(theme):
    verbs = Counter(puzzle.answers[0].split()[0] for puzzle in shipped_puzzles() if puzzle.theme is theme)
    assert max(verbs.values()) < 0.8 * verbs.total()


def test_the_shipped_network_agrees_with_the_puzzles():
    for puzzle in Random(1).sample(shipped_puzzles(), 25):
        assert str(advise(parse_position(puzzle.position).view()).best) in puzzle.answers


@pytest.mark.deep
def test_the_miner_finds_the_first_puzzle_again_and_other_samples_confirm_some():
    first, *others = shipped_puzzles()
    candidates = (each for deal in range(20) for each in candidates_of_deal(1, deal))
    candidate = next(each for each in candidates if each.position == first.position)
    assert confirmed(candidate).answers == first.answers
    again = [
        (each, confirmed(Candidate(10**6, each.position, each.theme, each.natural))) for each in others[:6]
    ]
    assert sum(bool(new and {*new.answers} & {*old.answers}) for old, new in again) >= 4


@pytest.mark.parametrize("strength", [1200, 1800])
def test_a_solver_is_rated_near_their_strength_and_meets_no_puzzle_twice(strength):
    rng, attempts = Random(strength), {}
    for number in range(80):
        puzzle = next_puzzle(shipped_puzzles(), attempts)
        solved = rng.random() < 1 / (1 + 10 ** ((puzzle.rating - strength) / 400))
        attempts[key_of(puzzle.position)] = Attempt(NOON + timedelta(number), puzzle.rating, solved)
    rating = rating_of(attempts.values())
    assert (len(attempts), abs(rating.value - strength) < 130) == (80, True)
    assert (str(Rating()), str(rating).isdigit()) == ("1500?", True)


def test_once_all_are_tried_one_comes_again():
    few = shipped_puzzles()[:3]
    assert next_puzzle(few, {key_of(each.position): Attempt(NOON, 1500, True) for each in few}) in few


def fault(name, loss=2.0, can_be_drilled=True):
    found = Fault(name, 0, "take", "draw", loss, Grade.MISTAKE, Leak.TAKES_TOO_MUCH, can_be_drilled)
    return FoundFault(summarize("id", saved(SIX_DEALS), NOON), 1, found)


def test_a_failed_drill_comes_back_in_minutes_and_a_passed_one_later_each_time():
    schedule, now, waits = None, NOON, []
    for passed in (False, True, True, True, False):
        schedule = rescheduled(schedule, passed, now)
        waits.append(schedule.due - now)
        now = schedule.due
    assert waits[0] == waits[4] == timedelta(minutes=3)
    assert timedelta(days=1) <= waits[1] < waits[2] < waits[3]


def test_the_queue_has_the_due_then_the_new_then_the_just_failed():
    faults = [
        fault("failed"),
        fault("passed"),
        fault("small"),
        fault("big", 9),
        fault("due"),
        fault("x", 9, False),
    ]
    schedules = {
        key_of("failed"): rescheduled(None, False, NOON),
        key_of("passed"): rescheduled(None, True, NOON),
        key_of("due"): rescheduled(None, True, NOON - timedelta(30)),
    }
    queue = queue_of(faults, schedules, NOON)
    assert [each.fault.position for each in queue.in_order] == ["due", "big", "small", "failed"]
    days_later = schedules[key_of("passed")].due
    for hours, is_due in ((-13, False), (-11, True)):
        due = queue_of(faults, schedules, days_later + timedelta(hours=hours)).due
        assert ("passed" in [each.fault.position for each in due]) == is_due


@pytest.mark.parametrize(
    ("position", "played", "leak"),
    [
        (LESSONS[2].steps[1].position, "knock KC", Leak.KNOCKS_EARLY),
        (LESSONS[2].steps[0].position, "discard KC", Leak.KNOCKS_LATE),
        (LESSONS[0].steps[2].position, "discard 7D", Leak.FEEDS_A_PICKUP),
        (LESSONS[1].steps[0].position, "discard KC", Leak.RISKY_DISCARD),
        (LESSONS[1].steps[0].position, "discard 9S", Leak.WRONG_CARDS_KEPT),
        ("hand AS AH AD 7S 7H 2C 3C 5S 6H 8C; upcard KD", "take", Leak.TAKES_TOO_MUCH),
        ("hand AS AH AD 7S 7H 2C 3C 5S 6H KC; upcard 7D", "draw", Leak.TAKES_TOO_LITTLE),
        ("hand AS AH AD 7S 7H 7D 2C 3C 4C 5C 9H", "knock 2C", Leak.WRONG_MELDS),
    ],
)
def test_a_fault_is_named_by_its_habit(position, played, leak):
    advice = evaluate(parse_position(position)).advice
    verdict = Verdict(1, advice.option(parse_move(played)), advice)
    assert (verdict.loss > 1, leak_of(verdict)) == (True, leak)


def test_the_levels_stand_on_the_scale_where_the_manual_measures_them():
    manual = (ROOT / "docs" / "coach-accuracy.md").read_text(encoding="utf-8")
    for level in LEVEL_LOSSES.keys() - {"master"}:
        assert re.search(rf"`{level}`\s+{LEVEL_LOSSES[level]} ±", manual)
    assert list(map(band_name, (*LEVEL_LOSSES.values(), 99))) == [
        "Champion",
        "Strong",
        "Club player",
        "Learning",
        "Learning",
    ]


@pytest.mark.parametrize(
    "step", [step for lesson in LESSONS for step in lesson.steps], ids=lambda step: step.answer
)
def test_the_coach_agrees_with_each_lesson(step):
    moves = analyse(step.position).moves
    best = parse_move(moves[0].move)
    assert next(each.loss for each in moves if each.move.startswith(step.natural)) > 2
    assert (str(Move(best.verb, best.card)), moves[2].loss > AS_GOOD) == (step.answer, True)


async def first_view(folders, day, number):
    seat = daily.open_deal(StudyFiles(StudyFolder(folders)), day, number, "Ann")
    update = await receive(seat)
    await seat.leave()
    return update.view


async def test_a_date_gives_everyone_the_same_deals_and_no_other_date_does(folders, tmp_path):
    others = type(folders)(tmp_path / "other", tmp_path / "other")
    ours = await first_view(folders, DAY, 1)
    assert (ours.hand, ours.dealer) == ((theirs := await first_view(others, DAY, 1)).hand, theirs.dealer)
    assert " ".join(map(str, ours.hand)) == "2H 6D QC KS QS KD 3C JH 4C QH"
    assert (
        len(
            {
                ours.hand,
                (await first_view(folders, DAY, 2)).hand,
                (await first_view(folders, DAY + timedelta(1), 1)).hand,
            }
        )
        == 3
    )
    assert not folders.saves.exists()


def test_the_streak_and_the_line_to_share():
    days = (DAY - timedelta(back) for back in (1, 2, 4))
    results = {
        daily.deal_key(day, number): DailyResult(10 * number, 20) for day in days for number in (1, 2, 3)
    }
    assert [daily.streak(DAY - timedelta(back), results) for back in (-1, 0, 1, 2)] == [0, 2, 2, 1]
    day = DAY - timedelta(1)
    assert (
        daily.line_to_share(day, daily.results_on(day, results))
        == "gintui daily 2027-01-09: +0 vs Master (-10 +0 +10)"
    )
