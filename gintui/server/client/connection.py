"""A player's process's end of its link: the `Lobby`, and the `Seat` of a duel."""

import asyncio
from collections import deque
from typing import Any

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import LinkedKey, LobbyState, Notice
from gintui.play.seat import Archive, Request, Update
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import Garbled, framed, read_message, unpack
from gintui.storage.reading import decode
from gintui.text.phrases import Reason


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._unanswered: deque[asyncio.Future[calls.Answer] | None] = deque()
        self._is_lost = False
        self.news: asyncio.Queue[LobbyState | Notice] = asyncio.Queue()
        self.updates: dict[str | None, asyncio.Queue[Update]] = {}

    def tell(self, call: calls.Call) -> None:
        """For a call whose answer does not matter."""
        self._send(call, None)

    async def ask(self, call: calls.Call, kind: Any = None) -> Any:
        awaited: asyncio.Future[calls.Answer] = asyncio.get_running_loop().create_future()
        self._send(call, awaited)
        answer = await awaited
        if answer.refusal:
            raise GinError(answer.refusal.template, **answer.refusal.values)
        return unpack(answer.value, kind)

    async def listen(self) -> None:
        """Until the server goes."""
        try:
            while message := await read_message(self._reader, calls.ToPlayer):
                self._deliver(message)
        finally:
            self._is_lost = True
            for awaited in self._unanswered:
                _fail(awaited)

    def _deliver(self, message: calls.ToPlayer) -> None:
        match message:
            case calls.Answer() if self._unanswered:
                awaited = self._unanswered.popleft()
                if awaited and not awaited.done():
                    awaited.set_result(message)
            case calls.TableUpdate(update):
                if updates := self.updates.get(update.online_id):
                    updates.put_nowait(update)
            case LobbyState() | Notice():
                self.news.put_nowait(message)
            case _:
                raise Garbled(type(message).__name__)

    def _send(self, call: calls.Call, awaited: asyncio.Future[calls.Answer] | None) -> None:
        if self._is_lost:
            _fail(awaited)
        else:
            self._writer.write(framed(call))
            self._unanswered.append(awaited)


class RemoteSeat:
    def __init__(self, link: Link, duel: str) -> None:
        self._link, self._duel = link, duel
        self._updates: asyncio.Queue[Update] = asyncio.Queue()

    async def sit(self) -> None:
        self._link.updates[self._duel] = self._updates
        await self._link.ask(calls.Sit(self._duel))

    def send(self, request: Request) -> None:
        self._link.tell(calls.AtTable(self._duel, request))

    async def receive(self) -> Update:
        return await self._updates.get()

    async def finished_deals(self) -> Archive:
        seat, data = await self._link.ask(calls.FinishedDeals(self._duel), tuple[int, bytes])
        return Archive.of(await asyncio.to_thread(decode, data), seat)

    async def leave(self) -> Reason | None:
        self._link.updates.pop(self._duel, None)
        self._link.tell(calls.Leave(self._duel))
        return None


class RemoteLobby:
    def __init__(self, link: Link, name: str, is_guest: bool) -> None:
        self._link, self.name, self.is_guest = link, name, is_guest
        self.state = LobbyState()
        self._watching = False

    def watch(self, wanted: bool) -> None:
        if wanted != self._watching:
            self._watching = wanted
            self._link.tell(calls.Watch(wanted))

    async def news(self) -> LobbyState | Notice:
        news = await self._link.news.get()
        self.state = news if isinstance(news, LobbyState) else self.state
        return news

    async def open_challenge(self, rules: Rules, with_code: bool = False, invited: str | None = None) -> None:
        await self._link.ask(calls.Open(rules, with_code, invited))

    async def close_challenge(self, number: int) -> None:
        await self._link.ask(calls.Close(number))

    async def join(self, number_or_code: int | str) -> str:
        return str(await self._link.ask(calls.Join(number_or_code), str))

    async def rematch(self, duel: str) -> str | None:
        begun: str | None = await self._link.ask(calls.Rematch(duel), str | None)
        return begun

    async def rename(self, name: str) -> None:
        self.name = await self._link.ask(calls.Rename(name), str)

    async def keys(self) -> list[LinkedKey]:
        return list(await self._link.ask(calls.ListKeys(), list[LinkedKey]))

    async def link_code(self) -> str:
        return str(await self._link.ask(calls.IssueCode(), str))

    async def link(self, code: str) -> None:
        await self._link.ask(calls.LinkKey(code))

    async def unlink(self, fingerprint: str) -> None:
        await self._link.ask(calls.Unlink(fingerprint))


def _fail(awaited: asyncio.Future[calls.Answer] | None) -> None:
    if awaited and not awaited.done():
        awaited.set_exception(GinError(N_("The server has gone")))
