"""The `Lobby` of a player's process: each method is a call to the server."""

from gintui.engine.rules import Rules
from gintui.play.lobby import LinkedKey, LobbyState, Notice, Watch, Welcome
from gintui.server.client.connection import Connection
from gintui.server.lobby.changes import LobbyChange
from gintui.server.rpc import protocol as calls


class RemoteLobby:
    def __init__(self, connection: Connection, name: str, welcome: Welcome) -> None:
        self._connection, self.name, self.welcome = connection, name, welcome
        self.state = LobbyState()
        self._watching = Watch.NOTHING
        connection.on_lobby_change = self._apply

    def watch(self, wanted: Watch) -> None:
        if wanted is not self._watching:
            self._watching = wanted
            self._connection.tell(calls.WatchLobby(wanted))

    async def load(self) -> None:
        self._watching = Watch.EVERYTHING
        await self._connection.ask(calls.WatchLobby(Watch.EVERYTHING))

    async def news(self) -> LobbyState | Notice:
        return await self._connection.news.get()

    def _apply(self, change: LobbyChange) -> None:
        self.name, self.state = change.own_name or self.name, change.applied_to(self.state)
        self._connection.news.put_nowait(self.state)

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

    async def start_anew(self) -> None:
        await self._connection.ask(calls.StartAnew())

    async def unlink(self, fingerprint: str) -> None:
        await self._connection.ask(calls.Unlink(fingerprint))
