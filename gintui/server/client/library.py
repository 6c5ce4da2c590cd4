"""The `Library` of a player on a server: their own folder for bot matches, and the server for duels."""

import shutil
from contextlib import suppress

from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.play.local_library import LocalLibrary
from gintui.play.seat import Archive, Seat
from gintui.server.rpc import protocol as calls
from gintui.server.client.connection import Link, RemoteLobby, RemoteSeat
from gintui.storage.errors import SaveError
from gintui.storage.folders import Folders
from gintui.storage.listing import Listing, in_order
from gintui.storage.manage import NOTHING_FINISHED
from gintui.storage.settings import Settings
from gintui.storage.summaries import Damaged, Summary
from gintui.text.roster import Roster

DUEL_LIST = list[Summary | Damaged]
# Deleted matches do not count against the account's limit, so they need one of their own.
_MOST_IN_TRASH = 20


class RemoteLibrary(LocalLibrary):
    def __init__(self, folders: Folders, defaults: Settings, link: Link, lobby: RemoteLobby) -> None:
        super().__init__(folders, defaults)
        self._link, self._lobby = link, lobby
        self.has_files, self.settings_place = False, None
        # Undo does not outlast a connection, and no other process has this folder.
        for folder in (folders.trash, folders.lock_path("").parent):
            shutil.rmtree(folder, ignore_errors=True)

    @property
    def own_name(self) -> str:
        return self._lobby.name

    async def matches(self, quick: bool = False) -> Listing:
        own, duels = await super().matches(quick), await self._link.ask(calls.ListDuels(), DUEL_LIST)
        return in_order(own.matches + duels, own.unread)

    async def start(self, opponent: str, rules: Rules) -> Seat:
        await self._link.ask(calls.CheckRoom())
        return await super().start(opponent, rules)

    async def resume(self, match_id: str) -> Seat:
        if not _is_duel(match_id):
            return await super().resume(match_id)
        seat = RemoteSeat(self._link, match_id)
        await seat.sit()
        return seat

    async def practise(self, position: Match, seat: int, roster: Roster | None = None) -> Seat:
        await self._link.ask(calls.CheckRoom())
        return await super().practise(position, seat, roster)

    async def finished_deals(self, match_id: str) -> Archive:
        if not _is_duel(match_id):
            return await super().finished_deals(match_id)
        archive = await RemoteSeat(self._link, match_id).finished_deals()
        if not archive.match.deals:
            raise SaveError(NOTHING_FINISHED)
        return archive

    async def rename(self, match_id: str, title: str) -> None:
        if not _is_duel(match_id):
            return await super().rename(match_id, title)
        await self._link.ask(calls.Retitle(match_id, title))
        return None

    async def resign(self, match_id: str, seat: int) -> None:
        if not _is_duel(match_id):
            return await super().resign(match_id, seat)
        await self._link.ask(calls.GiveUp(match_id))
        return None

    async def delete(self, match_id: str) -> str:
        if _is_duel(match_id):
            await self._link.ask(calls.SetDeleted(match_id, True))
            return match_id
        deleted = await super().delete(match_id)
        with suppress(OSError):
            by_age = sorted(self.folders.trash.iterdir(), key=lambda path: path.name.split(".")[-2])
            for path in by_age[:-_MOST_IN_TRASH]:
                path.unlink()
        return deleted

    async def restore(self, deleted: str) -> str:
        if _is_duel(deleted):
            await self._link.ask(calls.SetDeleted(deleted, False))
            return deleted
        await self._link.ask(calls.CheckRoom())
        return await super().restore(deleted)

    async def valid_beginning(self, match_id: str) -> Match | None:
        return None if _is_duel(match_id) else await super().valid_beginning(match_id)

    async def rescue(self, match_id: str) -> str:
        await self._link.ask(calls.CheckRoom())
        return await super().rescue(match_id)

    async def change_setting(self, key: str, value: object) -> None:
        if key == "name":
            await self._lobby.rename(str(value))
        else:
            await super().change_setting(key, value)


def _is_duel(match_id: str) -> bool:
    return match_id.startswith(calls.DUEL_PREFIX)
