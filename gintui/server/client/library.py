"""The `Library` of a player on a server: their own folder for bot matches, and the server for the rest."""

import shutil
from contextlib import suppress
from typing import cast

from gintui.bots.levels import DEFAULT_LEVEL
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.play.local_library import LocalLibrary
from gintui.play.seat import Archive, Seat
from gintui.server.client.connection import Connection
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.matches import RemoteMatches
from gintui.server.config import MATCH_PREFIX
from gintui.server.rpc import protocol as calls
from gintui.storage.folders import Folders
from gintui.storage.listing import Listing, in_order
from gintui.storage.settings import Settings
from gintui.storage.summaries import Damaged, Summary
from gintui.text.roster import Roster

MATCH_LIST = list[Summary | Damaged]
# Deleted matches do not count against the account's quota, so they need a limit of their own.
_MAX_IN_TRASH = 20


def remove_trash_and_locks(folders: Folders) -> None:
    """For the start of a session: undo lasts one connection, and no other process uses this folder."""
    for folder in (folders.trash, folders.lock_path("").parent):
        shutil.rmtree(folder, ignore_errors=True)


class RemoteLibrary(LocalLibrary):
    def __init__(self, folders: Folders, defaults: Settings, connection: Connection, lobby: RemoteLobby):
        super().__init__(folders, defaults)
        self._ask, self._remote, self._lobby = connection.ask, RemoteMatches(connection), lobby
        self.has_files, self.settings_place = False, None

    @property
    def own_name(self) -> str:
        return self._lobby.name

    async def matches(self, quick: bool = False) -> Listing:
        own, online = await super().matches(quick), await self._ask(calls.ListMatches(), MATCH_LIST)
        return in_order(own.matches + online, own.unread)

    async def start(self, opponent: str, rules: Rules) -> Seat:
        await self._ask(calls.CheckQuota())
        return await super().start(opponent, rules)

    async def practise(
        self, position: Match, seat: int, roster: Roster | None = None, level: str = DEFAULT_LEVEL
    ) -> Seat:
        await self._ask(calls.CheckQuota())
        return await super().practise(position, seat, roster, level)

    async def rescue(self, match_id: str) -> str:
        await self._ask(calls.CheckQuota())
        return await super().rescue(match_id)

    async def resume(self, match_id: str) -> Seat:
        return await self._owner_of(match_id).resume(match_id)

    async def finished_deals(self, match_id: str) -> Archive:
        return await self._owner_of(match_id).finished_deals(match_id)

    async def rename(self, match_id: str, title: str) -> None:
        await self._owner_of(match_id).rename(match_id, title)

    async def resign(self, match_id: str, seat: int) -> None:
        await self._owner_of(match_id).resign(match_id, seat)

    async def valid_beginning(self, match_id: str) -> Match | None:
        return await self._owner_of(match_id).valid_beginning(match_id)

    async def delete(self, match_id: str) -> str:
        deleted = await self._owner_of(match_id).delete(match_id)
        with suppress(OSError):
            by_age = sorted(self.folders.trash.iterdir(), key=lambda path: path.name.split(".")[-2])
            for path in by_age[:-_MAX_IN_TRASH]:
                path.unlink()
        return deleted

    async def restore(self, deleted: str) -> str:
        await self._ask(calls.CheckQuota())
        return await self._owner_of(deleted).restore(deleted)

    async def change_setting(self, key: str, value: object) -> None:
        if key == "name":
            await self._lobby.rename(str(value))
        else:
            await super().change_setting(key, value)

    def _owner_of(self, match_id: str) -> RemoteMatches | LocalLibrary:
        return self._remote if match_id.startswith(MATCH_PREFIX) else cast(LocalLibrary, super())
