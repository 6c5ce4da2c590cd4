"""A player's documents in their process: read from a copy, and written through to the server."""

import asyncio
from typing import Any

from gintui.engine.errors import N_, GinError
from gintui.play.study_store import Entry, OpenSave
from gintui.server.client.connection import Connection
from gintui.server.client.stores import RemoteStore
from gintui.server.documents import STUDY_SAVES, DocumentRecords, study_save_name
from gintui.server.rpc import protocol as calls
from gintui.storage.encode_match import encode
from gintui.storage.errors import SaveError
from gintui.storage.folders import SUFFIX
from gintui.storage.load_match import decode
from gintui.storage.records import Records
from gintui.storage.saved_match import SavedMatch


class RemoteDocuments:
    """It is also the player's `StudyStore`. `write`, `load` and `open` must be called in a thread."""

    def __init__(self, connection: Connection, copies: dict[str, bytes]) -> None:
        self._connection, self._copies, self._loop = connection, copies, asyncio.get_running_loop()

    @classmethod
    async def fetch(cls, connection: Connection) -> "RemoteDocuments":
        return cls(connection, await connection.ask(calls.ReadDocuments(), dict[str, bytes]))

    def read(self, name: str) -> bytes | None:
        return self._copies.get(name)

    def write(self, name: str, data: bytes) -> None:
        self._ask_from_thread(calls.WriteDocument(name, data))
        self._copies[name] = data

    def records(self, name: str, kind: type[Entry]) -> Records[Entry]:
        return DocumentRecords(self, name, kind)

    def save_names(self) -> list[str]:
        saves = (name for name in sorted(self._copies) if name.startswith(STUDY_SAVES))
        return [name.removeprefix(STUDY_SAVES).removesuffix(SUFFIX) for name in saves]

    def load(self, name: str) -> SavedMatch:
        if (data := self._ask_from_thread(calls.ReadDocument(study_save_name(name)), bytes | None)) is None:
            raise SaveError(N_("No such file or directory"))
        return decode(data)

    def open(self, name: str, if_new: SavedMatch) -> OpenSave:
        async def write(saved: SavedMatch, _ends: bool) -> None:
            await self._connection.ask(calls.WriteDocument(document, encode(saved)))
            self._copies[document] = b""

        saved = self.load(name) if (document := study_save_name(name)) in self._copies else if_new
        return OpenSave(saved, RemoteStore(saved, write), lambda: None)

    def _ask_from_thread(self, call: calls.Call, kind: Any = None) -> Any:
        try:
            return asyncio.run_coroutine_threadsafe(self._connection.ask(call, kind), self._loop).result()
        except GinError as error:
            raise SaveError("{cause}", cause=error) from None
