"""Every screen that only a server has is reached by taps alone, as on a phone."""

import pytest

from gintui.ui import routes
from gintui.ui.toolkit.screen import BaseScreen
from tests.server.test_club_looks import Evening, the_same_cards  # noqa: F401
from tests.server.test_looks import ServedApp, nothing_left_to_chance  # noqa: F401
from tests.support.club import ServedUser
from tests.support.touch import TALL
from tests.ui.phone import test_touch as at_home

# Each tour has the name of the evening that it happens on.
TOURS = {
    "lobby": (
        ("Lobby", "LobbyScreen"),
        ("Talk, Tap here", "TalkScreen"),
        ("Back, Open a table", "ChallengeScreen"),
        ("Back, live, Watch", "WatchScreen"),
        ("Back, Ratings", "LeaderboardScreen"),
        ("Select", "ProfileScreen"),
        ("Back, Back, Tournaments", "TournamentsScreen"),
        ("Schedule", "ScheduleScreen"),
        ("Back, Friday, Select", "TournamentScreen"),
    ),
    "on_time": (
        ("Select", "ScoreScreen"),
        ("Home, Matches, Select, Export", "TranscriptScreen"),
    ),
    "clock": (("Your turn", "TableScreen"),),
    "call": (("", "CallScreen"), ("Go to the table", "TableScreen")),
    "invitation": (
        ("", "HomeScreen"),
        ("Invitation", "OfferScreen"),
        ("Back, Settings, Devices", "DevicesScreen"),
        ("Back, Back, Study, Daily deals, Club ranking, Select", "RankingScreen"),
        ("Back, Back, Back, Play someone", "SeekingScreen"),
    ),
}
NAME_TAKEN = (("", "NameTakenScreen"),)


@pytest.mark.parametrize("tour", TOURS)
async def test_screens_work_by_touch_alone(folders, time, tour):
    async with Evening(folders, tour, time).run_test(size=TALL) as pilot:
        await (user := ServedUser(pilot, pilot.app.ann)).settle()
        await at_home.follow(user, TOURS[tour])


async def test_a_taken_name_is_settled_by_touch_alone(folders):
    async with ServedApp(folders, "name_taken").run_test(size=TALL) as pilot:
        await (user := ServedUser(pilot, pilot.app.member)).settle()
        await at_home.follow(user, NAME_TAKEN)


def test_the_tours_leave_out_no_screen():
    def final_classes(base):
        below = [each for each in base.__subclasses__() if each.__module__.startswith("gintui.")]
        return set().union(*map(final_classes, below)) or {base.__name__}

    routes.import_all()
    tours = (*(steps[1:] for steps in at_home.TOURS.values()), *TOURS.values(), NAME_TAKEN)
    assert final_classes(BaseScreen) == {screen for steps in tours for _labels, screen in steps}
