"""The app as a server's player has it, with a rival in the lobby."""

from contextlib import suppress

from gintui.engine.errors import GinError
from gintui.play.seat import Resign
from gintui.server.client.library import RemoteLibrary
from gintui.storage.settings import Settings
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
        self._club, self._is_guest = Club(self.root / "home"), self.chance.random() < 0.15
        self.is_kept = not self._is_guest
        self._member, self._is_fresh = await self._club.enter("Monkey", self._is_guest), True
        self.folders = self._member.folders
        self._rival, self._chairs = await self._club.enter("Rival"), {}
        if not self._is_guest:
            accounts = self._club.accounts
            accounts.create("Laptop", key_of("Laptop"))
            accounts.move_key(key_of("Laptop"), self._member.account.id)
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

    async def _app_for(self, start, pace):
        if not self._is_fresh:
            await self._member.drop()
            self._member = await self._club.enter("Monkey", self._is_guest)
            self.folders = self._member.folders
            self.folders.data.mkdir(parents=True, exist_ok=True)
        member, self._is_fresh = self._member, False
        library = RemoteLibrary(self.folders, Settings(), member.connection, member.lobby)
        return GinApp(library, lobby=member.lobby, pace=pace)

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
