"""The app as a server's player has it, with a rival in the lobby."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from gintui.engine.errors import GinError
from gintui.play.seat import Resign
from gintui.server.packed_match import checked_match
from gintui.server.rpc import protocol as calls
from gintui.storage.settings import settings_path
from gintui.storage.summaries import Summary
from gintui.ui.app import GinApp
from tests.support.club import Club, ServedUser, key_of
from tests.support.matches import random_move
from tools.monkey import setup
from tools.monkey.checks import CheckFailed
from tools.monkey.headless import Headless


class Served(Headless):
    NAME = "served"

    async def open(self):
        self._club, self._is_guest = Club(self.root / "server"), self.chance.random() < 0.15
        self.is_kept = not self._is_guest
        self._member, self._is_fresh = await self._club.enter("Monkey", self._is_guest), True
        self._rival, self._chairs = await self._club.enter("Rival"), {}
        if not self._is_guest:
            accounts = self._club.accounts
            accounts.create("Laptop", key_of("Laptop"))
            accounts.give_key(key_of("Laptop"), self._member.account.id)
        for _ in range(self.chance.randrange(3)):
            days_ago = self.chance.choice((0, 0, 40))
            await self._club.duel(self._member, self._rival, setup.some_match(self.chance), days_ago)

    async def close(self):
        try:
            await super().close()
        finally:
            await self._club.close()

    async def look(self):
        seen = await super().look()
        if seen and self._member.answering.done():
            raise CheckFailed("the server hung up") from self._member.answering.exception()
        return seen

    async def others_act(self, helpfully=False):
        """The rival moves wherever it is their turn, or else does something in the lobby."""
        with suppress(GinError):
            await (self._play() if helpfully or self.chance.random() < 0.5 else self._mingle())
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
        if self._is_fresh:
            await self._upload()
        if not (self._is_fresh and self._is_guest):
            await self._member.drop()
            self._member = await self._club.enter("Monkey", self._is_guest)
        self._is_fresh = False
        return GinApp(self._member.library, lobby=self._member.lobby, pace=pace)

    def _user_of(self, pilot):
        return ServedUser(pilot, self._member)

    async def _duels(self):
        return [each for each in await self._rival.matches() if isinstance(each, Summary)]

    async def _play(self):
        for duel in await self._duels():
            if duel.winner is None:
                chair = await self._rival.sit(duel.id)
                for _ in range(3):
                    view = (await chair.look()).view
                    if view.decision:
                        await chair.play(random_move(view, self.chance))
                    elif view.result and view.sheet.winner is None:
                        await chair.go_on()
                if self.chance.random() < 0.02:
                    await chair.send(Resign(view.seat))

    async def _mingle(self):
        lobby, chance = self._rival.lobby, self.chance
        tables, duels = (await self._rival.room()).challenges, await self._duels()
        roll = chance.random()
        if roll < 0.1:
            await self._rival.drop()
            self._rival = await self._club.enter("Rival")
        elif roll < 0.3 and duels:
            await lobby.rematch(chance.choice(duels).id)
        elif roll < 0.7 and tables:
            table = chance.choice(tables)
            is_joined = table.host != lobby.name and chance.random() < 0.8
            await (lobby.join(table.number) if is_joined else lobby.close_challenge(table.number))
        else:
            invited = chance.choice((None, self._member.lobby.name))
            await lobby.open_challenge(setup.some_rules(chance), invited=invited)
