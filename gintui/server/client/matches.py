"""The matches that the server holds: the `Seat` at one, and the `Library`'s calls about them."""

import asyncio

from gintui.play.seat import Archive, Request, Seat, Update
from gintui.server.client.connection import Connection
from gintui.server.rpc import protocol as calls
from gintui.storage.errors import SaveError
from gintui.storage.load_match import decode
from gintui.storage.match_actions import NOTHING_FINISHED


class RemoteSeat:
    def __init__(self, connection: Connection, match_id: str) -> None:
        self._connection, self._match_id = connection, match_id
        self.updates: asyncio.Queue[Update] = asyncio.Queue()

    def send(self, request: Request) -> None:
        self._connection.tell(calls.SeatRequest(self._match_id, request))

    async def receive(self) -> Update:
        return await self.updates.get()

    async def finished_deals(self) -> Archive:
        seat, data = await self._connection.ask(calls.FinishedDeals(self._match_id), tuple[int, bytes])
        return Archive.of(await asyncio.to_thread(decode, data), seat)

    async def leave(self) -> None:
        self._connection.updates.pop(self._match_id, None)
        self._connection.tell(calls.Unsubscribe(self._match_id))


class RemoteMatches:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def resume(self, match_id: str) -> Seat:
        seat = RemoteSeat(self._connection, match_id)
        self._connection.updates[match_id] = seat.updates
        await self._connection.ask(calls.Subscribe(match_id))
        return seat

    async def finished_deals(self, match_id: str) -> Archive:
        archive = await RemoteSeat(self._connection, match_id).finished_deals()
        if not archive.match.deals:
            raise SaveError(NOTHING_FINISHED)
        return archive

    async def rename(self, match_id: str, title: str) -> None:
        await self._connection.ask(calls.RenameMatch(match_id, title))

    async def resign(self, match_id: str, seat: int) -> None:
        await self._connection.ask(calls.ResignMatch(match_id))

    async def valid_beginning(self, match_id: str) -> None:
        """None is offered, because a rescued copy would show the opponent's cards."""

    async def delete(self, match_id: str) -> str:
        await self._connection.ask(calls.SetDeleted(match_id, True))
        return match_id

    async def restore(self, deleted: str) -> str:
        await self._connection.ask(calls.SetDeleted(deleted, False))
        return deleted
