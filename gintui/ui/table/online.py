"""What a table between two people on a server adds: its clock's display and warning."""

from gintui.play.lobby import Notice
from gintui.play.seat import Update
from gintui.play.turn_bell import TurnBell
from gintui.ui.common.status_bar import is_running_out, table_bar
from gintui.ui.common.ticker import Ticker
from gintui.ui.toolkit.frame import StatusBar
from gintui.ui.toolkit.screen import BaseScreen


class TableClock:
    def __init__(self, screen: BaseScreen, first: Update) -> None:
        self._screen, self._update = screen, first
        self._ticker, self._turn_bell = Ticker(self._tick), TurnBell()
        self._has_warned = False

    def follow(self, update: Update) -> None:
        assert update.table
        self._update, clock = update, update.table.running_clock
        self._ticker.count_down_to(clock.deadline if clock else None)
        self._warn()
        if self._turn_bell.should_ring(update):
            self._screen.app.bell()

    def stop(self) -> None:
        self._ticker.count_down_to(None)

    def status_bar(self, width: int) -> StatusBar:
        update = self._update
        assert update.table
        chat = self._screen.lobby.chat(update.online_id or "")
        return table_bar(update.table, update.names, update.view.seat, chat, width)

    def makes_stale(self, notice: Notice) -> bool:
        update, view = self._update, self._update.view
        is_seated = notice.host == update.names[view.opponent] and not view.sheet.is_over
        # An invitation to yet another match is still news.
        return notice.match_id == update.online_id or (is_seated and view.deal_number == 1)

    def _tick(self) -> None:
        self._warn()
        self._screen.app.redraw()

    def _warn(self) -> None:
        assert self._update.table
        is_late = is_running_out(self._update.table, self._update.view.seat)
        if is_late and not self._has_warned:
            self._screen.app.bell()
        self._has_warned = is_late
