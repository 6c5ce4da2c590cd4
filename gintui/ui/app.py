"""The app: moves between screens, passes input and lobby news to the top one, and redraws it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import events

from gintui.engine.errors import N_, GinError
from gintui.play.library import Library, has_online_match_in_play
from gintui.play.lobby import Lobby, News, Notice
from gintui.play.pace import Pace
from gintui.play.seat import Archive, Seat
from gintui.storage.listing import Listing
from gintui.text.phrases import explain
from gintui.text.settings import settings_mistakes
from gintui.ui import navigation, routes
from gintui.ui.drawing.panes import Picture, draw_picture
from gintui.ui.input import guard
from gintui.ui.toolkit.app_base import BaseApp
from gintui.ui.toolkit.dispatch import dispatch
from gintui.ui.toolkit.frame import is_too_small
from gintui.ui.toolkit.screen import BaseScreen

if TYPE_CHECKING:
    from gintui.ui.notices import Notices

# A key waits this long for the move before it to be shown. After that, even a stalled server lets one quit.
_LONGEST_KEY_WAIT = 2.0


class GinApp(BaseApp, inherit_bindings=False):
    TITLE = "gintui"

    def __init__(
        self,
        library: Library,
        *,
        lobby: Lobby | None = None,
        pace: Pace | None = None,
        ascii_only: bool = False,
        language: str | None = None,
        seat: Seat | None = None,
        replay: tuple[Archive, int] | None = None,
        notice: GinError | None = None,
    ) -> None:
        super().__init__(library, lobby, pace, ascii_only, language)
        self.seat, self._replay, self._notice = seat, replay, notice
        self.after_first_frame: Callable[[], None] = lambda: None
        self.picture: Picture | None = None
        self._drawn: BaseScreen | None = None
        self._warned_guest = False
        self._notices: Notices | None = None

    @property
    def top(self) -> BaseScreen | None:
        """None before the first screen is open, and after the last has closed."""
        stack = self.screen_stack
        return stack[-1] if stack and isinstance(stack[-1], BaseScreen) else None

    async def open_first_screen(self) -> None:
        if self.seat:
            await self._show_table(self.seat)
        elif self._replay:
            self.open(navigation.Replay(*self._replay))
        elif self.lobby and self.lobby.welcome.taken_name:
            self.open(navigation.NameTaken(self.lobby.welcome.taken_name))
        elif not await self._return_to_table():
            await self.go_home()

    async def on_mount(self) -> None:
        await self.open_first_screen()
        banner = explain(self._notice) if self._notice else settings_mistakes(self.library.settings_mistakes)
        if banner and self.top:
            self.top.banner = banner
        self.redraw()
        self.call_later(self.after_first_frame)
        if self.lobby:
            self.run_worker(self._follow_news(self.lobby))

    async def on_unmount(self) -> None:
        await self._leave_seat()

    async def on_event(self, event: events.Event) -> None:
        """Input bypasses Textual's bindings, so that each key is handled in full before the next."""
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self.note_resize(event)
                self.redraw()
        # Keys that were typed after quitting are ahead of the exit in the queue.
        elif self.return_code is None and not isinstance(event, events.MouseMove):
            # On Windows, Textual stamps events with another clock.
            time = guard.clock() if sys.platform == "win32" else event.time
            if (screen := self.top) and (pending := screen.pending_move()):
                with suppress(TimeoutError):
                    await asyncio.wait_for(pending.wait(), time + _LONGEST_KEY_WAIT - guard.clock())
            if screen := self.top:
                await self.run_and_redraw(dispatch(screen, event, time))

    def redraw(self) -> None:
        screen, size = self.top, self.size
        if not screen:
            return
        if screen is not self._drawn:
            self._drawn, self.on_terminal = screen, None
        self.picture = draw_picture(screen.panes(size), size, self.look, self.picture)
        self.send_to_terminal(self.picture.canvas)
        self.pointer.note_frame(size, self.picture.target_at)
        self.guard.note_shown(None if is_too_small(size) else screen, screen.shown())

    def open(self, request: navigation.Request) -> None:
        self.push_screen(routes.screen_for(request))

    async def action_quit(self) -> None:
        """A guest is warned once, if leaving would lose a match."""
        # A browser is known by its cookie, so its guest can come back.
        if self.lobby and self.is_guest and not (self.lobby.welcome.is_browser or self._warned_guest):
            matches = (await self.library.matches(quick=True)).matches
            if has_online_match_in_play(matches):
                self._warned_guest = True
                raise GinError(N_("A guest who quits loses the match. Do it again to quit anyway"))
        self.exit()

    async def go_home(self) -> None:
        # Home and the table are imported late, as a command needs only one of them for its first frame.
        from gintui.ui.home.screen import HomeScreen

        if self._warn_of_loss():
            return
        await self._leave_seat(knowingly=True)
        try:
            home = HomeScreen(await self.library.matches(quick=True))
        except GinError as error:
            home = HomeScreen(Listing([]))
            home.show_message(explain(error))
        self._show_only(home)

    async def open_table(self, find_seat: Callable[[], Awaitable[Seat]]) -> None:
        if not self._warn_of_loss():
            seat = await find_seat()
            await self._leave_seat(knowingly=True)
            await self._show_table(seat)

    async def _return_to_table(self) -> bool:
        with suppress(GinError):
            if self.lobby and self.lobby.welcome.table:
                await self.resume(self.lobby.welcome.table)
        return self.seat is not None

    async def _show_table(self, seat: Seat) -> None:
        from gintui.ui.table.screen import TableScreen

        self.seat = seat
        self._show_only(TableScreen(seat, await seat.receive()))

    def _show_only(self, screen: BaseScreen) -> None:
        # Textual's own blank screen stays at the bottom of the stack.
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    async def _follow_news(self, lobby: Lobby) -> None:
        from gintui.ui.notices import Notices

        self._notices = Notices()
        while True:
            # Through the app's queue, so that news never interrupts the handling of a key.
            self.call_later(self._deliver_news, await lobby.news())

    async def _deliver_news(self, news: News) -> None:
        if isinstance(news, Notice) and self._notices and self.top:
            await self.run_and_redraw(self._notices.show(news, self.top))
        if self.top:
            await self.run_and_redraw(self.top.lobby_changed(news))

    async def run_and_redraw(self, action: Awaitable[None]) -> None:
        try:
            await action
        except GinError as error:
            if self.top:
                self.top.show_message(explain(error))
        else:
            # The move's update is about to redraw the screen.
            if self._drawn and self._drawn is self.top and self._drawn.pending_move():
                return
        if self._notices and self.top:
            self._notices.offer_call(self.top)
        self.redraw()

    def _warn_of_loss(self) -> bool:
        """True the first time that leaving would lose moves, which shows the warning."""
        is_first_time = bool(self.unsaved) and not self.warned_of_loss
        self.warned_of_loss |= is_first_time
        return is_first_time

    async def _leave_seat(self, knowingly: bool = False) -> None:
        seat, self.seat = self.seat, None
        if seat:
            self.unsaved = await seat.leave()
        if knowingly:
            self.unsaved, self.warned_of_loss = None, False
