"""The `Lobby` of a player's process: each method is a call to the server."""

from gintui.engine.rules import Rules
from gintui.play.lobby import LinkedKey, LobbyState, Notice
from gintui.server.client.connection import Connection
from gintui.server.rpc import protocol as calls


class RemoteLobby:
    def __init__(self, connection: Connection, name: str, is_guest: bool) -> None:
        self._connection, self.name, self.is_guest = connection, name, is_guest
        self.state = LobbyState()
        self._watching = False

    def watch(self, wanted: bool) -> None:
        if wanted != self._watching:
            self._watching = wanted
            self._connection.tell(calls.WatchLobby(wanted))

    async def news(self) -> LobbyState | Notice:
        news = await self._connection.news.get()
        self.state = news if isinstance(news, LobbyState) else self.state
        return news

    async def open_challenge(self, rules: Rules, with_code: bool = False, invited: str | None = None) -> None:
        await self._connection.ask(calls.OpenChallenge(rules, with_code, invited))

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

    async def unlink(self, fingerprint: str) -> None:
        await self._connection.ask(calls.Unlink(fingerprint))
