"""The lobby of a server."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.play.lobby import Challenge, LobbyState, Notice, OnlinePlayer, Watch
from gintui.text.i18n import N_, _, ngettext
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.lobby.challenge_screen import ChallengeScreen
from gintui.ui.lobby.page import OPEN, Row, lobby_page, lobby_rows
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class LobbyScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.DELETE)
    WATCHES_LOBBY = Watch.EVERYTHING
    WIDEST = 64

    def __init__(self, _request: navigation.Lobby) -> None:
        super().__init__(0, chosen=0)
        self._state = LobbyState()
        self._take(self.lobby.state)

    @property
    def awaits_opponent(self) -> bool:
        return True

    @property
    def _row(self) -> Row:
        return lobby_rows(self._state)[self.chosen]

    @property
    def _own_table(self) -> Challenge | None:
        row = self._row
        return row if isinstance(row, Challenge) and row.host == self.lobby.name else None

    @property
    def _invitation(self) -> Challenge | None:
        row = self._row
        return row if isinstance(row, Challenge) and row.invited == self.lobby.name else None

    def heading(self) -> Heading:
        count = len(self._state.players) + 1
        players = ngettext("{count} player", "{count} players", count).format(count=count)
        return [((Strong(_("Lobby")), f" · {players}"), (self.lobby.name,))]

    def footer_keys(self) -> Sequence[Control]:
        labels: dict[type, str] = {Challenge: N_("Join"), OnlinePlayer: N_("Invite")}
        label = labels.get(type(self._row), N_("Select"))
        main = (
            replace(controls.DELETE, label=N_("Close it"), drop_priority=0)
            if self._own_table
            else controls.CONFIRM.with_label(label)
        )
        decline = [controls.DELETE.with_label(N_("Decline"))] if self._invitation else []
        return (controls.UP_DOWN, main, *decline, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        self._take(self.lobby.state)
        return lobby_page(self._state, self.lobby.name, self.lobby.welcome.is_guest, self.chosen, width)

    async def lobby_changed(self, news: LobbyState | Notice) -> None:
        self._take(self.lobby.state)
        await super().lobby_changed(news)

    async def action_confirm(self) -> None:
        row = self._row
        if self._own_table:
            return
        if isinstance(row, Challenge):
            await self.app.resume(await self.lobby.join(row.number))
        elif isinstance(row, OnlinePlayer) or row == OPEN:
            _opponent, rules = await self.app.library.last_choice()
            self.app.push_screen(ChallengeScreen(rules, row.name if isinstance(row, OnlinePlayer) else None))
        else:
            note = (_("The code that your friend's lobby shows."),)
            ask_text(self, _(row), note, self._join)

    async def action_delete(self) -> None:
        if table := self._own_table or self._invitation:
            await self.lobby.close_challenge(table.number)

    async def _join(self, code: str) -> None:
        await self.app.resume(await self.lobby.join(code))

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
    return (
        row.number
        if isinstance(row, Challenge)
        else OnlinePlayer(row.name)
        if isinstance(row, OnlinePlayer)
        else row
    )
