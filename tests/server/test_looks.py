"""Snapshots of the screens that only a server shows."""

import re
from datetime import UTC, datetime
from itertools import count
from unittest.mock import Mock

import pytest

from gintui import Rules
from gintui.play.local_library import LocalLibrary
from gintui.server import operator
from gintui.server.accounts import codes
from gintui.server.config import Config
from gintui.server.db import accounts
from gintui.server.db import codes as code_rows
from gintui.server.lobby import challenges
from gintui.server.matches import creation
from gintui.ui import app
from tests.support.club import Club, ServedUser, key_of
from tests.support.matches import dealt
from tests.support.positions import SIX_DEALS
from tests.support.screens import FROZEN
from tests.text.test_translation import NOT_WORDS

SCREENS = {
    "home": ("", "Invitation"),
    "your_turn": ("enter", "bob"),
    "lobby": ("down down down down down enter down", "invites you"),
    "own_table": ("down down down down down enter", "waits 7 days"),
    "new_table": ("down down down down down enter home down enter down down left", "7 days for each"),
    "join": ("down down down down down enter home down down enter", "friend's lobby"),
    "claim": ("enter enter", "No move for 30 days"),
    "matches": ("up up up up up up enter", "4 of 4"),
    "transcript": ("up up up up up up enter down down down enter down down enter", "Transcript"),
    "devices": ("up up enter up enter up", "in use"),
    "link_code": ("up up enter up enter enter", "KM47-TQ9X"),
    "guest": ("", "ssh-keygen"),
    "guest_with_a_key": ("", "passphrase"),
    "name_taken": ("", "ann exists"),
    "named_club": ("", "Thursday"),
    "announcement": ("", "Operator: Club"),
}
NAME = "The Deadwood Club"
WELCOME = (
    "Club night is Thursday at eight. Newcomers are very welcome: open a table, "
    "and one of us will soon join you. Good luck!"
)
OPERATORS_WORDS = "|".join(f"{NAME} {WELCOME}".split())
NAMES = re.compile(
    rf"{OPERATORS_WORDS}|duel-\w+|ann|bob|cat|dan|eve|SSH|ssh-\w+|SHA256:\w+|KM[\w-]+|\(guest\)"
)


def in_march(day):
    return datetime(2026, 3, day, 20, 15, tzinfo=UTC)


@pytest.fixture(autouse=True)
def nothing_left_to_chance(monkeypatch, time):
    for module in (code_rows, challenges):
        monkeypatch.setattr(module, "new_code", lambda half: codes.as_code("KM47TQ9X"[: 2 * half]))
    monkeypatch.setattr(accounts, "time", in_march(1).timestamp)
    numbers = count(0x5EED00000001)
    monkeypatch.setattr(creation, "secrets", Mock(token_hex=lambda _: f"{next(numbers):x}"))


async def busy_evening(club, screen):
    if screen.startswith("guest"):
        return await club.enter("ann", guest=True, has_offered_key=screen != "guest")
    if screen == "name_taken":
        await club.enter("ann")
        return await club.enter("ann", key=key_of("laptop"))
    ann, bob, cat, dan, eve = [await club.enter(name) for name in ("ann", "bob", "cat", "dan", "eve")]
    club.accounts.give_key(key_of("eve"), ann.account.id)
    await eve.drop()
    await club.duel(ann, bob, SIX_DEALS, when=in_march(2))
    await club.duel(ann, bob, dealt(), when=in_march(3))
    await cat.sit(await club.duel(ann, cat, dealt(), when=in_march(4)))
    await club.duel(ann, dan, dealt(dealer=0), when=in_march(5))
    await bob.lobby.open_challenge(Rules("oklahoma", target=150))
    await dan.lobby.open_challenge(Rules(), invited="ann")
    await ann.lobby.open_challenge(Rules(open_discards=True), with_code=True)
    await ann.room()
    return ann


class ServedApp(app.GinApp):
    """Starts its own club, as a snapshot's app runs in an event loop of its own."""

    def __init__(self, folders, name, **options):
        super().__init__(LocalLibrary(folders), pace=FROZEN, **options)
        self._root, self._screen_name = folders.data / "server", name

    async def on_load(self):
        is_named = self._screen_name in ("named_club", "announcement")
        self.club = Club(self._root, config=Config(name=NAME, welcome=WELCOME) if is_named else None)
        self.member = await busy_evening(self.club, self._screen_name)
        self.library, self.lobby = self.member.library, self.member.lobby

    async def go_there(self, pilot):
        user = ServedUser(pilot, self.member)
        await user.settle()
        if self._screen_name == "announcement":
            await self.club.database.write(operator.say, WELCOME)
            await user.settle()
        await user.press(*SCREENS[self._screen_name][0].split())
        return user

    async def _shutdown(self):
        await super()._shutdown()
        await self.club.close()


@pytest.mark.parametrize(
    ("name", "size"),
    [
        *((name, "80x24") for name in SCREENS),
        *((name, "40x16") for name in ("lobby", "devices", "link_code", *list(SCREENS)[-5:])),
    ],
)
def test_served_screen(snap_compare, folders, name, size):
    async def prepare(pilot):
        await (await pilot.app.go_there(pilot)).sees(SCREENS[name][1])

    size = tuple(map(int, size.split("x")))
    assert snap_compare(ServedApp(folders, name), terminal_size=size, run_before=prepare)


@pytest.mark.parametrize("name", SCREENS)
async def test_no_english_is_left_in_japanese_and_nothing_but_ascii_in_ascii(folders, name):
    async with ServedApp(folders, name, language="ja").run_test(size=(80, 24)) as pilot:
        user = await pilot.app.go_there(pilot)
        assert re.findall("[A-Za-z]{3,}", NOT_WORDS.sub("", NAMES.sub("", user.text))) == []
        pilot.app._asked_ascii = True
        pilot.app.apply_settings()
        await user.resize(81, 24)
        assert user.text.isascii()
