"""The app as a server's player has it, in a terminal or a browser, among other members."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from functools import partialmethod
from time import time
from unittest.mock import patch

from gintui.engine.errors import GinError
from gintui.server.client.browser import BrowserApp
from gintui.server.packed_match import checked_match
from gintui.server.rpc import protocol as calls
from gintui.storage.settings import read_settings, settings_path
from gintui.ui.app import GinApp
from tests.support.club import Club, ServedUser, key_of
from tools.monkey import setup
from tools.monkey.checks import CheckFailed
from tools.monkey.headless import Headless
from tools.monkey.members import Members, some_terms

_LINKS = (
    "",
    "",
    "",
    "daily",
    "daily/1",
    "tournament/9",
    "position/hand A-2-3S 7SHC 2-3C 5D 6H QC",
    "match/0",
)
_SECONDS_AT_A_STEP = (1, 1, 1, 5, 5, 25, 25, 200, 90_000)


class Served(Headless):
    NAME = "served"

    async def open(self):
        self._club, self._is_guest = Club(self.root / "server"), self.chance.random() < 0.15
        self.is_kept = not self._is_guest
        self._seconds_ahead, accounts = 0, self._club.accounts
        self._clock = patch("gintui.play.clock.time", lambda: time() + self._seconds_ahead)
        self._clock.start()
        await self._club.upkeep.start()
        if is_name_taken := not self._is_guest and self.chance.random() < 0.08:
            accounts.create("Monkey", key_of("Namesake"))
        self._member, self._is_fresh = await self._club.enter("Monkey", self._is_guest), True
        self._others = Members(self._club, self.chance)
        await self._others.enter()
        if is_name_taken:
            self.is_kept = False
            return
        if not self._is_guest:
            accounts.create("Laptop", key_of("Laptop"))
            accounts.give_key(key_of("Laptop"), self._member.account.id)
        for _ in range(self.chance.randrange(3)):
            days_ago = self.chance.choice((0, 0, 40))
            match, terms = setup.some_match(self.chance), some_terms(self.chance, self._is_guest)
            await self._club.duel(self._member, self._others.rival, match, days_ago, terms=terms)
        if self.chance.random() < 0.4:
            with suppress(GinError):
                await self._others.hold_a_tournament(self._others.rival, self._member)

    async def close(self):
        try:
            await super().close()
        finally:
            self._clock.stop()
            await self._club.close()

    async def look(self):
        seen = await super().look()
        if seen and self._member.answering.done():
            raise CheckFailed("the server hung up") from self._member.answering.exception()
        return seen

    async def others_act(self, helpfully=False):
        """They move wherever it is their turn, or do something in the lobby, or time passes."""
        roll = self.chance.random()
        if roll > 0.7 and not helpfully:
            self._seconds_ahead += self.chance.choice(_SECONDS_AT_A_STEP)
            await self._club.upkeep.poll()
        else:
            with suppress(GinError):
                await (self._others.play() if helpfully or roll < 0.35 else self._others.act(self._member))
        return await self.look()

    async def kill(self, data):
        """The database's saves are written out as they were at one instant, for the checks to read."""
        self._post(data)
        for _ in range(self.chance.choice((0, 3, 10, 30, 100))):
            await asyncio.sleep(0)
        shown = self.shown
        self._write_out_saves()
        await super()._stop()
        self.shown = shown
        return "database at one instant"

    async def _stop(self):
        await super()._stop()
        self._write_out_saves()

    def _write_out_saves(self):
        daily = "SELECT account || substr(name, 13, 12), data FROM documents WHERE name LIKE '%/saves/%'"
        self.folders.saves.mkdir(parents=True, exist_ok=True)
        for name, data in self._club.sql(f"SELECT id, save FROM matches WHERE length(save) UNION {daily}"):
            self.folders.save_path(name).write_bytes(data)

    async def _upload(self):
        """What the episode has put in the folders."""
        if (settings := settings_path(self.folders)).exists():
            await asyncio.to_thread(self._member.library.study.write, settings.name, settings.read_bytes())
        for path in sorted(self.folders.saves.glob("*.json")):
            packed = checked_match("", path.read_bytes(), datetime.now(UTC), is_refereed=False)
            await self._member.connection.ask(calls.AddMatch(path.name.encode(), packed), str)
            path.unlink()

    async def _app_for(self, start, pace):
        if self._is_fresh and not self._member.lobby.welcome.taken_name:
            await self._upload()
        if not (self._is_fresh and self._is_guest):
            await self._member.drop()
            self._member = await self._club.enter("Monkey", self._is_guest)
        self._is_fresh = False
        member = self._member
        if member.lobby.welcome.taken_name:
            # Such an account cannot store settings yet.
            member.library.settings = read_settings(self.folders)[0]
        if self.chance.random() < 0.7:
            return GinApp(member.library, lobby=member.lobby, pace=pace)
        link = self.chance.choice(_LINKS + tuple(self._others.links) * 2)
        with patch("gintui.server.client.browser.GinApp.__init__", partialmethod(GinApp.__init__, pace=pace)):
            return BrowserApp(member.library, member.lobby, member.connection, link)

    def _user_of(self, pilot):
        return ServedUser(pilot, self._member)
