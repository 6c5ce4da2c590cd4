"""The lobby of a server."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.geometry import Region

from gintui.play.club.chat import LOBBY
from gintui.play.club.members import GetLeaderboard
from gintui.play.club.tournaments import ListTournaments
from gintui.play.club.wording import player_count
from gintui.play.lobby import Challenge, FindTable, LobbyState, News, OnlinePlayer, PublicMatch, Watch
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common import club_links
from gintui.ui.common.status_bar import last_said
from gintui.ui.common.talking import TalkingScreen
from gintui.ui.drawing.panes import Placed
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.lobby import page as pages
from gintui.ui.lobby.page import Row, lobby_rows
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading, StatusBar
from gintui.ui.toolkit.page_screen import RowsScreen
from gintui.ui.toolkit.page_view import PageView

_PANEL_FROM, _PANEL_WIDTH, _WIDEST_PANEL, _WIDEST_PAGE = 80, 27, 36, 64


class LobbyScreen(RowsScreen, TalkingScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.DELETE, controls.SIDEWAYS, controls.PLAY_SOMEONE)
    WATCHES_LOBBY = Watch.EVERYTHING

    def __init__(self, _request: navigation.Lobby) -> None:
        super().__init__(0, chosen=0)
        self._state, self._players = LobbyState(), PageView()
        self._take(self.lobby.state)

    @property
    def awaits_opponent(self) -> bool:
        return True

    @property
    def room(self) -> str:
        return LOBBY

    @property
    def _row(self) -> Row:
        return lobby_rows(self._state)[self.chosen]

    @property
    def own_table(self) -> Challenge | None:
        row = self._row
        return row if isinstance(row, Challenge) and row.host == self.lobby.name else None

    @property
    def _invitation(self) -> Challenge | None:
        row = self._row
        return row if isinstance(row, Challenge) and row.invited == self.lobby.name else None

    def heading(self) -> Heading:
        players = player_count(len(self._state.players) + 1)
        return [((Strong(_("Lobby")), f" · {players}"), (self.lobby.name,))]

    def status_bar(self, width: int) -> StatusBar | None:
        return StatusBar(said) if (said := last_said(self.lobby.chat(LOBBY))) else None

    def footer_keys(self) -> Sequence[Control]:
        row, label = self._row, N_("Select")
        if isinstance(row, PublicMatch):
            label = N_("Replay") if row.is_over else N_("Watch")
        main = controls.CONFIRM.with_label(N_("Join") if isinstance(row, Challenge) else label)
        if self.own_table:
            main = replace(controls.DELETE, label=N_("Close it"), drop_priority=0)
        decline = [controls.DELETE.with_label(N_("Decline"))] if self._invitation else []
        return (controls.UP_DOWN, main, *decline, controls.TALK, controls.BACK, controls.QUIT)

    def body(self, area: Region) -> list[Placed]:
        self._take(self.lobby.state)
        panes, has_panel = [], area.width >= _PANEL_FROM
        if has_panel:
            area, side = area.split_vertical(-min(_PANEL_WIDTH + area.width - _PANEL_FROM, _WIDEST_PANEL))
            panes.append(self._players.as_panel(pages.players_panel(self._state, self.chosen), side))
        width = min(area.width - (6 if area.width >= 50 else 2), _WIDEST_PAGE)
        page = pages.lobby_page(
            self._state, self.lobby.name, self.lobby.welcome, self.chosen, width, not has_panel
        )
        return [self.view.as_paper(page, area, width), *panes]

    async def lobby_changed(self, news: News) -> None:
        self._take(self.lobby.state)

    def is_action(self, row: int) -> bool:
        return row < len(pages.ACTIONS)

    def action_sideways(self, step: int) -> None:
        """Between the page and the players."""
        if self._state.players:
            self.chosen = self.rows - len(self._state.players) if step > 0 else 0

    async def action_play_someone(self) -> None:
        await club_links.play_someone(self)

    async def action_confirm(self) -> None:
        match row := self._row:
            case Challenge() if not self.own_table:
                self.app.open(navigation.Offer(row))
            case PublicMatch() if self.lobby.name in row.names and not row.is_over:
                await self.app.resume(row.id)
            case PublicMatch():
                await club_links.open_public_match(self, row.id, row.is_over)
            case OnlinePlayer():
                await club_links.open_member(self, row.name)
            case pages.PLAY:
                await club_links.play_someone(self)
            case pages.OPEN:
                await club_links.open_table_form(self)
            case pages.JOIN:
                ask_text(self, _(pages.JOIN), (_("The code that your friend's lobby shows."),), self._find)
            case pages.TOURNAMENTS:
                self.app.open(navigation.Tournaments(await self.lobby.ask(ListTournaments())))
            case pages.RATINGS:
                self.app.open(navigation.Leaderboard(await self.lobby.ask(GetLeaderboard())))

    async def action_delete(self) -> None:
        if table := self.own_table or self._invitation:
            await self.lobby.close_challenge(table.number)

    async def _find(self, code: str) -> navigation.Offer:
        return navigation.Offer(await self.lobby.ask(FindTable(code)), code)

    def _take(self, state: LobbyState) -> None:
        """The cursor stays on its row. If that is gone it goes to the top, never to another table."""
        before, rows = lobby_rows(self._state), lobby_rows(state)
        opened = [
            table for table in state.challenges if table.host == self.lobby.name and table not in before
        ]
        wanted = _identity(opened[-1] if opened else before[self.chosen])
        self._state, self.rows = state, len(rows)
        self.chosen = next((index for index, row in enumerate(rows) if _identity(row) == wanted), 0)


def _identity(row: Row) -> object:
    match row:
        case Challenge():
            return row.number
        case PublicMatch():
            return PublicMatch, row.id
        case OnlinePlayer():
            return OnlinePlayer, row.name
    return row
