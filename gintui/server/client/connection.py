"""A player's process's connection to the server: sends calls, and delivers replies and updates."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from gintui.engine.errors import N_, GinError
from gintui.play.club.chat import Chat
from gintui.play.club.watching import Watched
from gintui.play.lobby import News, Notice
from gintui.play.seat import Update
from gintui.server.lobby.changes import LobbyChange
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import ProtocolError, framed, read_message, unpack


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._pending: deque[asyncio.Future[calls.Reply] | None] = deque()
        self._is_lost = False
        self.news: asyncio.Queue[News] = asyncio.Queue()
        self.on_change: Callable[[LobbyChange | Chat | Watched], None] = lambda _change: None
        self.rollouts: asyncio.Queue[calls.RolloutDone] = asyncio.Queue()
        self.updates: dict[str | None, asyncio.Queue[Update]] = {}

    def tell(self, call: calls.Call) -> None:
        """For a call whose answer does not matter."""
        self._send(call, None)

    async def ask(self, call: calls.Call, kind: Any = None) -> Any:
        future: asyncio.Future[calls.Reply] = asyncio.get_running_loop().create_future()
        self._send(call, future)
        answer = await future
        if answer.refusal:
            raise answer.refusal.as_error()
        return unpack(answer.value, kind)

    async def listen(self) -> None:
        """Until the server closes the socket."""
        try:
            while message := await read_message(self._reader, calls.ToPlayer):
                self._deliver(message)
        finally:
            self._is_lost = True
            for future in self._pending:
                _fail(future)

    def _deliver(self, message: calls.ToPlayer) -> None:
        match message:
            case calls.Reply() if self._pending:
                future = self._pending.popleft()
                if future and not future.done():
                    future.set_result(message)
            case calls.TableUpdate(update):
                if updates := self.updates.get(update.online_id):
                    updates.put_nowait(update)
            case calls.RolloutDone():
                self.rollouts.put_nowait(message)
            case LobbyChange() | Chat() | Watched():
                self.on_change(message)
            case Notice():
                self.news.put_nowait(message)
            case _:
                raise ProtocolError(type(message).__name__)

    def _send(self, call: calls.Call, future: asyncio.Future[calls.Reply] | None) -> None:
        if self._is_lost:
            _fail(future)
        else:
            self._writer.write(framed(call))
            self._pending.append(future)


def _fail(future: asyncio.Future[calls.Reply] | None) -> None:
    if future and not future.done():
        future.set_exception(GinError(N_("The server has gone")))
