"""The matches that the server referees, and the `Seat` at one."""

import asyncio

from gintui.play.seat import Archive, Request, Seat, Update
from gintui.server.client.connection import Connection
from gintui.server.rpc import protocol as calls
from gintui.storage.load_match import decode
from gintui.storage.saved_match import SavedMatch


class RemoteSeat:
    def __init__(self, connection: Connection, match_id: str) -> None:
        self._connection, self._match_id = connection, match_id
        self.updates: asyncio.Queue[Update] = asyncio.Queue()

    def send(self, request: Request) -> None:
        self._connection.tell(calls.SeatRequest(self._match_id, request))

    async def receive(self) -> Update:
        return await self.updates.get()

    async def finished_deals(self) -> Archive:
        return Archive.of(*await public_save(self._connection, self._match_id))

    async def leave(self) -> None:
        self._connection.updates.pop(self._match_id, None)
        self._connection.tell(calls.Unsubscribe(self._match_id))


async def take_seat(connection: Connection, match_id: str) -> Seat:
    seat = RemoteSeat(connection, match_id)
    connection.updates[match_id] = seat.updates
    await connection.ask(calls.Subscribe(match_id))
    return seat


async def public_save(connection: Connection, match_id: str) -> tuple[SavedMatch, int]:
    """The finished deals, and the player's seat."""
    seat, data = await connection.ask(calls.FinishedDeals(match_id), tuple[int, bytes])
    return await asyncio.to_thread(decode, data), seat
