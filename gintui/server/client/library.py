"""The `Library` of a player on a server. All that it keeps is in the server's database."""

import os
from asyncio import to_thread
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from gintui.engine.errors import GinError
from gintui.engine.match import Match
from gintui.play import transitions
from gintui.play.base_library import NO_FILES, BaseLibrary, finished_deals_of
from gintui.play.local_seat import LocalSeat
from gintui.play.referee import Referee
from gintui.play.seat import Archive, Seat
from gintui.server.client.connection import Connection
from gintui.server.client.documents import RemoteDocuments
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.matches import public_save, take_seat
from gintui.server.client.stores import RemoteStore, has_just_ended
from gintui.server.config import MATCH_PREFIX
from gintui.server.documents import LAST_CHOICE, SETTINGS
from gintui.server.packed_match import ListedMatch, Packer
from gintui.server.rpc import protocol as calls
from gintui.storage.errors import SaveError
from gintui.storage.last_choice import Choice, choice_from
from gintui.storage.listing import Listing, in_order
from gintui.storage.load_match import decode
from gintui.storage.match_actions import NOTHING_TO_RESCUE
from gintui.storage.salvage import valid_beginning
from gintui.storage.saved_match import SavedMatch
from gintui.storage.settings import Settings, settings_from
from gintui.storage.settings_writer import with_setting

MATCH_LIST = list[ListedMatch]


class RemoteLibrary(BaseLibrary):
    has_files = False
    settings_place: str | None = None

    def __init__(
        self,
        connection: Connection,
        lobby: RemoteLobby,
        documents: RemoteDocuments,
        defaults: Settings,
        cache: Path,
    ) -> None:
        self._connection, self._ask, self._lobby = connection, connection.ask, lobby
        self.study = self._documents = documents
        self.cache_folder = cache
        self.last_opened = ""
        """The id of the match whose seat was taken last."""
        self.settings, self.settings_mistakes = settings_from(documents.read(SETTINGS) or b"", defaults)

    @property
    def own_name(self) -> str:
        return self._lobby.name

    async def matches(self, quick: bool = False) -> Listing:
        return in_order([row.as_summary() for row in await self._ask(calls.ListMatches(), MATCH_LIST)], 0)

    async def read_more(self) -> None:
        """None is ever unread."""

    async def resume(self, match_id: str) -> Seat:
        if _is_refereed(match_id):
            seat, self.last_opened = await take_seat(self._connection, match_id), match_id
            return seat
        return self._seat_for(match_id, await self._load(match_id))

    async def finished_deals(self, match_id: str) -> Archive:
        return finished_deals_of(*await self.visible_save(match_id))

    async def visible_save(self, match_id: str) -> tuple[SavedMatch, int | None]:
        """As much of it as this process may have, and the player's seat if the server referees it."""
        if _is_refereed(match_id):
            return await public_save(self._connection, match_id)
        return await self._load(match_id), None

    async def add(self, saved: SavedMatch, source: bytes) -> str:
        """Returns its id. A match from the same source is added only once."""
        return str(await self._ask(calls.AddMatch(sha256(source).digest(), Packer("").pack(saved)), str))

    async def open_file(self, path: str) -> Archive:
        raise GinError(NO_FILES)

    async def export(self, match_id: str, path: str) -> str:
        raise GinError(NO_FILES)

    async def rename(self, match_id: str, title: str) -> None:
        if _is_refereed(match_id):
            await self._ask(calls.RenameMatch(match_id, title))
        else:
            await super().rename(match_id, title)

    async def resign(self, match_id: str, seat: int) -> None:
        if _is_refereed(match_id):
            await self._ask(calls.ResignMatch(match_id))
        else:
            await super().resign(match_id, seat)

    async def delete(self, match_id: str) -> str:
        await self._ask(calls.SetDeleted(match_id, True))
        return match_id

    async def restore(self, deleted: str) -> str:
        await self._ask(calls.SetDeleted(deleted, False))
        return deleted

    async def valid_beginning(self, match_id: str) -> Match | None:
        saved = await self._beginning_of(match_id)
        return saved.match if saved else None

    async def rescue(self, match_id: str) -> str:
        if not (saved := await self._beginning_of(match_id)):
            raise SaveError(NOTHING_TO_RESCUE)
        return await self.add(saved, match_id.encode())

    async def change_setting(self, key: str, value: object) -> None:
        if key == "name":
            await self._lobby.rename(str(value))
        else:
            await super().change_setting(key, value)

    async def _begin(self, saved: SavedMatch) -> Seat:
        dealt = transitions.stamped(transitions.ready_to_play(saved))
        return self._seat_for(await self.add(dealt, os.urandom(16)), dealt)

    async def _change(self, match_id: str, edit: transitions.Edit) -> None:
        changed = edit(saved := await self._load(match_id))
        ends = has_just_ended(saved, changed)
        await self._ask(calls.SaveMatch(match_id, Packer(match_id).pack(changed), ends))

    def _read_choice(self) -> Choice:
        return choice_from(self._documents.read(LAST_CHOICE) or b"")

    def _write_choice(self, choice: Choice) -> None:
        # As at home, it is only a convenience. The server logs its own failures.
        with suppress(SaveError):
            if choice != self._read_choice():
                self._documents.write(LAST_CHOICE, msgspec.json.encode(choice))

    def _write_setting(self, key: str, value: object, table: str | None) -> None:
        self._documents.write(
            SETTINGS, data := with_setting(self._documents.read(SETTINGS) or b"", key, value, table)
        )
        self.settings_mistakes = settings_from(data)[1]

    async def _load(self, match_id: str) -> SavedMatch:
        return await to_thread(decode, await self._ask(calls.LoadMatch(match_id), bytes))

    async def _beginning_of(self, match_id: str) -> SavedMatch | None:
        """None of a refereed match, because a rescued copy would show the opponent's cards."""
        if _is_refereed(match_id):
            return None
        return await to_thread(valid_beginning, await self._ask(calls.LoadMatch(match_id), bytes))

    def _seat_for(self, match_id: str, saved: SavedMatch) -> Seat:
        self.last_opened = match_id
        return LocalSeat(Referee(saved, RemoteStore.of_match(self._connection, match_id, saved)))


def _is_refereed(match_id: str) -> bool:
    return match_id.startswith(MATCH_PREFIX)
