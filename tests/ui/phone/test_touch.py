"""Every screen at home is reached by taps alone. tests/server/test_touch.py has the server's."""

from datetime import UTC, datetime

import pytest

from gintui import save
from tests.support.matches import saved
from tests.support.positions import POSITIONS, SIX_DEALS
from tests.support.screens import FROZEN, playing
from tests.support.touch import TALL, audit, tap

# Each tour begins at a position or at home. A step is what to tap, then the screen that this leads to.
TOURS = {
    "table": (
        "discard",
        ("Hint", "TableScreen"),
        ("Melds", "GroupingScreen"),
        ("Back, Knock", "KnockScreen"),
        ("Back, More", "ChoiceScreen"),
        ("Back, Menu, Help", "HelpScreen"),
        ("Back, Score", "ScoreScreen"),
        ("Replay", "ReplayScreen"),
        ("Practice", "PracticeDialog"),
    ),
    "defence": ("defence", ("", "DefenceScreen")),
    "discards": ("open_discards", ("Discards", "DiscardsScreen")),
    "review": (
        "match_over",
        ("Review, View, ◂, ◂", "ReviewScreen"),
        ("Retry", "TryAgainScreen"),
        ("Back, Why", "MistakeScreen"),
        ("Analyse", "BoardScreen"),
        ("Lines", "LinesScreen"),
        ("Back, Copy", "CopiedScreen"),
        ("Back, Edit", "EditorScreen"),
    ),
    "home": (
        None,
        ("", "HomeScreen"),
        ("New match", "NewMatchScreen"),
        ("House rules", "HouseRulesScreen"),
        ("Type", "TextScreen"),
        ("Cancel, Done, Back, Settings", "SettingsScreen"),
        ("Keys", "KeysScreen"),
        ("Back, Back, Matches", "MatchesScreen"),
        ("Back, Statistics", "StatisticsScreen"),
        ("Coach", "CoachStatisticsScreen"),
    ),
    "study": (
        None,
        ("Study", "StudyScreen"),
        ("Daily deals", "DailyScreen"),
        ("Back, Puzzles, Take or draw", "PuzzlesScreen"),
        ("Back, Lessons, Safe discards", "LessonScreen"),
        ("Try it", "LessonStepsScreen"),
        ("Back, Drills", "DrillsScreen"),
        ("Back, Progress", "ProgressScreen"),
        ("Positions", "LeakScreen"),
        ("Back, Back, Find a deal", "FinderScreen"),
    ),
}


async def follow(user, steps):
    for labels, screen in steps:
        await tap(user, *filter(None, labels.split(", ")))
        await audit(user, screen)


@pytest.mark.parametrize("tour", TOURS)
async def test_screens_work_by_touch_alone(folders, tour):
    position, *steps = TOURS[tour]
    if not position:
        save(saved(SIX_DEALS, updated=datetime(2027, 1, 1, tzinfo=UTC)), folders.save_path("1"))
    async with playing(folders, POSITIONS.get(position), TALL, pace=FROZEN) as user:
        await follow(user, steps)
