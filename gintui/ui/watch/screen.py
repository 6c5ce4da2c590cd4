"""A match that the player is watching."""

from collections.abc import Sequence

from textual.geometry import Region

from gintui.engine.rules import Rules
from gintui.play.club.watching import Watched
from gintui.text.i18n import N_
from gintui.ui import navigation
from gintui.ui.common.club_links import open_public_match
from gintui.ui.common.heading import match_heading
from gintui.ui.common.names import short_names
from gintui.ui.common.status_bar import table_bar
from gintui.ui.common.talking import TalkingScreen
from gintui.ui.common.ticker import Ticker
from gintui.ui.drawing.blocks import lay_out
from gintui.ui.drawing.panes import Placed
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.score.sheet import sheet_panel
from gintui.ui.toolkit.frame import Heading, StatusBar
from gintui.ui.toolkit.page_view import PageView
from gintui.ui.watch.scene import spectator_scene

_PANEL_FROM, _PANEL_WIDTH = 100, 26


class WatchScreen(TalkingScreen):
    CONTROLS = (controls.CONFIRM,)

    def __init__(self, _request: navigation.Spectate) -> None:
        super().__init__()
        self._ticker, self._sheet = Ticker(self.app.redraw), PageView()

    @property
    def _watched(self) -> Watched:
        assert self.lobby.watched
        return self.lobby.watched

    @property
    def rules(self) -> Rules:
        return self._watched.view.rules

    @property
    def room(self) -> str:
        return self._watched.match_id

    @property
    def awaits_opponent(self) -> bool:
        return True

    @property
    def _can_replay(self) -> bool:
        sheet = self._watched.view.sheet
        return sheet.is_over and bool(sheet.results)

    def on_unmount(self) -> None:
        self._ticker.count_down_to(None)
        self.lobby.stop_watching()

    def heading(self) -> Heading:
        return match_heading(self._watched.view, self._watched.names)

    def status_bar(self, width: int) -> StatusBar:
        watched = self._watched
        # Here, as the clock must also follow the match while the chat is over this screen.
        self._ticker.count_down_to(clock.deadline if (clock := watched.table.running_clock) else None)
        return table_bar(watched.table, watched.names, None, self.lobby.chat(self.room), width)

    def footer_keys(self) -> Sequence[Control]:
        replay = [controls.CONFIRM.with_label(N_("Replay"))] * self._can_replay
        return (*replay, controls.TALK, controls.HELP, controls.BACK, controls.QUIT)

    def body(self, area: Region) -> list[Placed]:
        view, names = self._watched.view, self._watched.names
        scene = spectator_scene(view, short_names(names))
        if area.width < _PANEL_FROM:
            return lay_out(scene, area, self.shape)
        board, side = area.split_vertical(-_PANEL_WIDTH)
        return [
            *lay_out(scene, board),
            self._sheet.as_panel(sheet_panel(view.sheet, names, 0, side.width), side),
        ]

    async def action_confirm(self) -> None:
        if self._can_replay:
            await open_public_match(self, self.room, is_over=True)
