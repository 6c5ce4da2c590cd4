"""The `Lobby` of a player's process: each method is a call to the server."""

import asyncio
from datetime import UTC, date, datetime
from typing import get_args

from msgspec.structs import replace

from gintui.engine.rules import Rules
from gintui.play.clock import now
from gintui.play.club.chat import KEPT_LINES, Chat, ChatLine
from gintui.play.club.query import Answer, Query
from gintui.play.club.terms import CASUAL, Terms
from gintui.play.club.watching import GetPublicSave, Watched, WatchMatch
from gintui.play.lobby import LinkedKey, LobbyState, News, Watch, Welcome
from gintui.play.seat import Archive
from gintui.server.client.connection import Connection
from gintui.server.lobby.changes import LobbyChange
from gintui.server.rpc import protocol as calls
from gintui.storage.load_match import decode


class RemoteLobby:
    def __init__(self, connection: Connection, name: str, welcome: Welcome) -> None:
        self._connection, self.name, self.welcome = connection, name, welcome
        self.state = LobbyState()
        self._watching = Watch.NOTHING
        self.watched: Watched | None = None
        self._chat: dict[str, list[ChatLine]] = {}
        connection.on_change = self._apply

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(now() + self.welcome.utc_offset, UTC).date()

    def chat(self, room: str) -> list[ChatLine]:
        return self._chat.get(room, [])

    async def ask(self, query: Query[Answer]) -> Answer:
        assert isinstance(query, calls.ClubQuery | calls.WatchQuery)
        (kind,) = get_args(type(query).__orig_bases__[0])  # type: ignore[union-attr]
        answer: Answer = await self._connection.ask(query, kind)
        return answer

    def stop_watching(self) -> None:
        self._connection.tell(WatchMatch(None))

    async def public_match(self, match_id: str) -> Archive:
        saved = await asyncio.to_thread(decode, await self.ask(GetPublicSave(match_id)))
        return replace(Archive.of(saved), public_id=match_id)

    def watch(self, wanted: Watch) -> None:
        if wanted is not self._watching:
            self._watching = wanted
            self._connection.tell(calls.WatchLobby(wanted))

    async def load(self) -> None:
        self._watching = Watch.EVERYTHING
        await self._connection.ask(calls.WatchLobby(Watch.EVERYTHING))

    async def news(self) -> News:
        return await self._connection.news.get()

    def _apply(self, change: LobbyChange | Chat | Watched) -> None:
        if isinstance(change, LobbyChange):
            self.name, self.state = change.own_name or self.name, change.applied_to(self.state)
        elif isinstance(change, Chat):
            earlier = () if change.is_whole else self.chat(change.room)
            self._chat[change.room] = [*earlier, *change.lines][-KEPT_LINES:]
        else:
            self.watched = change
        self._connection.news.put_nowait(self.state if isinstance(change, LobbyChange) else change)

    async def open_challenge(
        self, rules: Rules, with_code: bool = False, invited: str | None = None, terms: Terms = CASUAL
    ) -> None:
        await self._connection.ask(calls.OpenChallenge(rules, with_code, invited, terms))

    async def close_challenge(self, number: int) -> None:
        await self._connection.ask(calls.CloseChallenge(number))

    async def join(self, number_or_code: int | str) -> str:
        return str(await self._connection.ask(calls.Join(number_or_code), str))

    async def rematch(self, match_id: str) -> str | None:
        begun: str | None = await self._connection.ask(calls.Rematch(match_id), str | None)
        return begun

    async def rename(self, name: str) -> None:
        self.name = await self._connection.ask(calls.Rename(name), str)

    async def keys(self) -> list[LinkedKey]:
        return list(await self._connection.ask(calls.ListKeys(), list[LinkedKey]))

    async def link_code(self) -> str:
        return str(await self._connection.ask(calls.IssueCode(), str))

    async def link(self, code: str) -> None:
        await self._connection.ask(calls.LinkKey(code))

    async def start_anew(self) -> None:
        await self._connection.ask(calls.StartAnew())

    async def unlink(self, fingerprint: str) -> None:
        await self._connection.ask(calls.Unlink(fingerprint))
