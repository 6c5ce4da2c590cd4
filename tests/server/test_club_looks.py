"""Snapshots of the screens of a club's evening."""

import re
from random import Random

import pytest

from gintui import Rules
from gintui.play.clock import DAY, TimeControl
from gintui.play.club.chat import LOBBY, Say
from gintui.play.club.terms import Terms
from gintui.play.lobby import Notice, Seek
from gintui.play.local_library import LocalLibrary
from gintui.server.db import daily
from gintui.text.phrases import Reason
from gintui.ui.app import GinApp
from tests.server.test_looks import NAMES, nothing_left_to_chance  # noqa: F401
from tests.support import fixed_cards
from tests.support.club import Club, ServedUser
from tests.support.club_life import RATED, entered, play_on, tables_of
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt
from tests.support.screens import FROZEN
from tests.text.test_translation import NOT_WORDS

BOTH_HAVE_MOVED = dealt(KNOCKER, DEFENDER, "pass", "pass")
SHOWDOWN = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)
LOBBY_KEYS = "down down enter"
TYPED = re.compile(
    r"Friday|Sunday|Anyone for a quick one\?|Five minutes, my tea is still too hot to drink|Tab|fay"
)


async def seated(evening, match=BOTH_HAVE_MOVED, terms=RATED, seconds=6):
    duel = await evening.club.duel(evening.ann, evening.bob, match, terms=terms)
    await evening.bob.sit(duel)
    await evening.bob.lobby.ask(Say(duel, "good_luck", True))
    evening.time.now += seconds
    return duel


async def talked(evening):
    await evening.bob.lobby.ask(Say(await seated(evening), "Five minutes, my tea is still too hot to drink"))


async def opponent_dropped(evening):
    await seated(evening, dealt(KNOCKER, DEFENDER, "pass", "pass", dealer=0))
    await evening.bob.drop()
    evening.time.now += 15


async def lost_on_time(evening):
    await seated(evening, SHOWDOWN.deal(SHOWDOWN.current.deck))
    await evening.club.wait(evening.time, 20)
    await evening.club.wait(evening.time, 210)


async def a_season(evening):
    chance, members = Random(4), [evening.ann, evening.bob, evening.cat]
    for number in range(36):
        winner, loser = chance.sample(members, 2) if number % 3 else members[1::-1]
        evening.time.now += DAY / 4
        duel = await evening.club.duel(winner, loser, SHOWDOWN, terms=RATED)
        await loser.library.resign(duel, 1)
        evening.club.sql("UPDATE matches SET ended = :now WHERE id = :id", now=evening.time.now, id=duel)
    evening.club.sql("UPDATE rating_changes SET loss = 3 + 1.3 * account, deals = 1")
    evening.club.sql("UPDATE seats SET acknowledged_deals = 9")


async def in_the_lobby(evening, match=None):
    duel = await evening.club.duel(
        evening.bob, evening.cat, match or dealt(KNOCKER, DEFENDER, "take", "discard QH"), terms=RATED
    )
    for member in (evening.bob, evening.cat):
        await member.sit(duel)
    for account, value, deviation in ((2, 1612, 70), (3, 1488, 150), (4, 1540, 80)):
        evening.club.sql(f"INSERT INTO ratings VALUES ({account}, {value}, {deviation}, {evening.time.now})")
    await evening.club.services.presence.refresh_all()
    await evening.dan.lobby.ask(Seek(True))
    await evening.dan.lobby.load()
    await evening.dan.lobby.ask(Say(LOBBY, "Anyone for a quick one?"))
    await entered([evening.dan], starts=evening.time.now + 1800)


async def invited(evening):
    await evening.bob.lobby.open_challenge(
        Rules("oklahoma", target=200), invited="ann", terms=Terms(TimeControl(3 * DAY), True)
    )


async def a_tournament(evening, rounds=2, **plan):
    members = {name: getattr(evening, name) for name in ("bob", "cat", "dan", "eve", "fay")}
    await entered([evening.bob], name="Sunday", starts=evening.time.now + 2 * DAY)
    number = await entered([*members.values()], rules=Rules(target=20), **plan)
    for _ in range(rounds):
        await evening.club.wait(evening.time, 30)
        for table, levels in zip(
            await tables_of(evening.bob, number), (("casual",) * 2, ("beginner", "casual")), strict=True
        ):
            await play_on([await members[name].sit(table.match_id) for name in table.names], levels)


async def daily_results(evening):
    for account, score in ((2, 7), (3, -4), (4, 7), (5, 12)):
        for number in (1, 2, 3):
            evening.club.at_once(daily.add_unless_known, evening.ann.lobby.today, account, number, score)


async def called_from_home(evening):
    duel = await evening.club.duel(evening.ann, evening.bob, dealt(), terms=RATED)
    evening.time.now += 8
    evening.call = Notice(Reason("{name} is ready to play", {"name": "bob"}), begun=duel, is_urgent=True)


async def in_a_round(evening):
    await a_tournament(evening, 1)
    await evening.club.wait(evening.time, 30)


async def nothing(_evening):
    pass


SCREENS = {
    "clock": (seated, "enter", "ann 0:24 +3:00"),
    "running_out": (lambda evening: seated(evening, seconds=203), "enter", "+0:07"),
    "days": (
        lambda evening: seated(evening, dealt(dealer=0), Terms(TimeControl(3 * DAY)), 5000),
        "enter",
        "2d 22h",
    ),
    "showdown": (lambda evening: seated(evening, SHOWDOWN), "enter", "next deal in 0:14"),
    "dropped": (opponent_dropped, "enter", "away 1:45"),
    "on_time": (lost_on_time, "enter", "ran out of time"),
    "talk": (talked, "enter / tab", "Well played"),
    "seeking": (nothing, "p", "Looking for"),
    "call": (called_from_home, "", "0:52"),
    "invitation": (invited, "down enter", "invites you"),
    "lobby": (in_the_lobby, f"{LOBBY_KEYS} down down down down down", "Watch it"),
    "watching": (in_the_lobby, f"{LOBBY_KEYS} down down down down down enter", "discarded"),
    "watching_a_showdown": (
        lambda evening: in_the_lobby(evening, SHOWDOWN),
        f"{LOBBY_KEYS} down down down down down enter",
        "KNOCK",
    ),
    "ratings": (a_season, f"{LOBBY_KEYS} down down down down enter", "uncertain"),
    "member": (a_season, f"{LOBBY_KEYS} down down down down enter home enter", "Invite to"),
    "tournaments": (lambda evening: a_tournament(evening, 0), f"{LOBBY_KEYS} down down down enter", "Sunday"),
    "schedule": (
        nothing,
        f"{LOBBY_KEYS} down down down enter enter down down down right right",
        "same cards",
    ),
    "entries": (
        lambda evening: a_tournament(evening, 0),
        f"{LOBBY_KEYS} down down down enter down enter",
        "Sign up",
    ),
    "standings": (a_tournament, f"{LOBBY_KEYS} down down down enter enter", "Round 3 begins"),
    "pairings": (a_tournament, f"{LOBBY_KEYS} down down down enter enter left", "(bye)"),
    "live_round": (in_a_round, f"{LOBBY_KEYS} down down down enter enter left", "2 tables are still"),
    "duplicate": (
        lambda evening: a_tournament(evening, duplicate_deals=2),
        f"{LOBBY_KEYS} down down down enter enter",
        "Duplicate",
    ),
    "daily": (daily_results, "up up up up enter enter", "Club ranking"),
    "daily_ranking": (daily_results, "up up up up enter enter end enter", "+36"),
}


class Evening(GinApp):
    """Starts its own club, as a snapshot's app runs in an event loop of its own."""

    def __init__(self, folders, name, time, **options):
        super().__init__(LocalLibrary(folders), pace=FROZEN, **options)
        self._root, self._scenario, self.time = folders.data / "server", SCREENS[name], time
        self.call = None

    async def on_load(self):
        self.club = Club(self._root)
        for name in ("ann", "bob", "cat", "dan", "eve", "fay"):
            setattr(self, name, await self.club.enter(name))
        await self._scenario[0](self)
        await self.ann.room()
        if self.call:
            self.ann.connection.news.put_nowait(self.call)
        self.library, self.lobby = self.ann.library, self.ann.lobby

    async def go_there(self, pilot):
        await (user := ServedUser(pilot, self.ann)).settle()
        await user.press_patiently(*self._scenario[1].split())
        return user

    async def _shutdown(self):
        await super()._shutdown()
        await self.club.close()


@pytest.fixture(autouse=True)
def the_same_cards(monkeypatch):
    for module in ("gintui.play.transitions", "gintui.server.tournaments.rounds"):
        monkeypatch.setattr(f"{module}.secrets", fixed_cards)


@pytest.mark.parametrize("size", ["80x24", "40x16"])
@pytest.mark.parametrize("name", SCREENS)
def test_club_screen(snap_compare, folders, time, name, size):
    async def prepare(pilot):
        assert SCREENS[name][2] in (user := await pilot.app.go_there(pilot)).text, user.text

    size = tuple(map(int, size.split("x")))
    assert snap_compare(Evening(folders, name, time), terminal_size=size, run_before=prepare)


@pytest.mark.parametrize("name", SCREENS)
async def test_no_english_is_left_in_japanese_and_nothing_but_ascii_in_ascii(folders, time, name):
    async with Evening(folders, name, time, language="ja").run_test(size=(80, 24)) as pilot:
        user = await pilot.app.go_there(pilot)
        assert re.findall("[A-Za-z]{3,}", NOT_WORDS.sub("", NAMES.sub("", TYPED.sub("", user.text)))) == []
        pilot.app._asked_ascii = True
        pilot.app.apply_settings()
        await user.resize(81, 24)
        assert name == "talk" or user.text.isascii()
