"""What the app adds in a browser: the tab's title, an address for each screen, and downloads."""

from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakKeyDictionary

from gintui.engine.errors import N_, GinError
from gintui.play.club.watching import WatchMatch
from gintui.play.lobby import FindTable
from gintui.server.client.connection import Connection
from gintui.server.client.library import RemoteLibrary
from gintui.server.client.lobby import RemoteLobby
from gintui.server.rpc import protocol as calls
from gintui.storage.encode_match import encode
from gintui.storage.match_actions import public_copy
from gintui.study.daily import DEALS
from gintui.study.notation import spell_position
from gintui.text.i18n import _
from gintui.ui import navigation
from gintui.ui.app import GinApp
from gintui.ui.common import club_links
from gintui.ui.common.club_day import today
from gintui.ui.common.pasted import board_for
from gintui.ui.daily.screen import open_daily_deal
from gintui.ui.home.screen import HomeScreen
from gintui.ui.lobby.screen import LobbyScreen
from gintui.ui.notices import CallScreen
from gintui.ui.table.screen import TableScreen
from gintui.ui.toolkit.screen import BaseScreen


class BrowserApp(GinApp, inherit_bindings=False):
    def __init__(self, library: RemoteLibrary, lobby: RemoteLobby, connection: Connection, link: str) -> None:
        super().__init__(library, lobby=lobby)
        self._remote, self._club, self._connection, self._link = library, lobby, connection, link
        self._links: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self._shown: tuple[str, str] | None = None
        self.download = self._download

    def open(self, request: navigation.Request) -> None:
        super().open(request)
        if link := self._link_to(request):
            self._links[self.screen] = link

    def redraw(self) -> None:
        super().redraw()
        # Not before the link has been opened, or a drop just then would lose it.
        if self.top and not self._link and (shown := (self._tab_title(), self._address())) != self._shown:
            self._shown = shown
            self._connection.tell(calls.ToPage("show", *shown))

    async def open_first_screen(self) -> None:
        await super().open_first_screen()
        link, self._link = self._link, ""
        if not (top := self.top) or link in ("", self._address()):
            return
        # The server has returned the player to this table, and they would lose on time behind the link.
        if isinstance(top, TableScreen) and top.update.table and top.update.table.terms.is_live:
            top.banner = (_("Your clock is running, so you are back at your table."),)
        else:
            await self.run_and_redraw(self._follow(top, *unquote(link).partition("/")[::2]))

    async def _follow(self, top: BaseScreen, kind: str, value: str) -> None:
        if kind == "match":
            await self._open_match(top, value)
        elif kind == "table":
            await self._open_table(value)
        elif kind == "tournament" and value.isdecimal() and len(value) < 10:
            await club_links.open_tournament(top, int(value))
        elif kind == "position":
            self.open(board_for(value))
        elif kind == "daily" and value in map(str, range(1, DEALS + 1)):
            await open_daily_deal(self, today(self), int(value))
        elif kind == "daily":
            self.open(navigation.Daily())
        else:
            raise GinError(N_("That link leads nowhere"))

    async def _open_match(self, top: BaseScreen, match_id: str) -> None:
        """One's own is resumed. Another's is watched, or replayed if it is over."""
        if any(match.id == match_id for match in (await self.library.matches()).matches):
            await self.resume(match_id)
            return
        await self._club.ask(WatchMatch(match_id))
        if self._club.watched and self._club.watched.view.sheet.is_over:
            self._club.stop_watching()
            await club_links.open_public_match(top, match_id, is_over=True)
        else:
            self.open(navigation.Spectate())

    async def _open_table(self, code: str) -> None:
        await self._club.load()
        if any(table.code == code for table in self._club.state.challenges):
            self.open(navigation.Lobby())
        else:
            self.open(navigation.Offer(await self._club.ask(FindTable(code)), code))

    def _link_to(self, request: navigation.Request) -> str | None:
        match request:
            case navigation.Offer(code=str(code)):
                return f"table/{quote(code)}"
            case navigation.Tournament(report):
                return f"tournament/{report.tournament.number}"
            case navigation.Spectate() if self._club.watched:
                return f"match/{self._club.watched.match_id}"
            case navigation.Replay(archive) if archive.public_id:
                return f"match/{archive.public_id}"
            case navigation.Board(start) if not isinstance(start, navigation.InDeal):
                return f"position/{quote(spell_position(start))}"
            case navigation.Daily():
                return "daily"
        return None

    def _address(self) -> str:
        for screen in reversed(self.screen_stack):
            if screen in self._links:
                return self._links[screen]
            if isinstance(screen, LobbyScreen) and screen.own_table and screen.own_table.code:
                return f"table/{screen.own_table.code}"
            if isinstance(screen, TableScreen) and not screen.update.advice:
                daily = screen.update.daily
                return f"daily/{daily[0]}" if daily else f"match/{self._remote.last_opened}"
        return ""

    def _tab_title(self) -> str:
        is_awaited = any(
            isinstance(screen, TableScreen | HomeScreen | CallScreen) and screen.awaits_player
            for screen in self.screen_stack
        )
        return "● " + _("Your turn") if is_awaited else ""

    async def _download(self, match_id: str) -> None:
        saved, _seat = await self._remote.visible_save(match_id)
        await self._connection.ask(
            calls.ToPage("download", f"gin-{match_id}.json", encode(public_copy(saved)).decode())
        )
