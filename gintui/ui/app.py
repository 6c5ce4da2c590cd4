"""The app: holds the library and the seat, moves between screens, and hands input to the one on top."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.driver import Driver

from gintui.engine.errors import N_, GinError
from gintui.play.library import Library
from gintui.play.lobby import Lobby, LobbyState, Notice
from gintui.play.pace import PACES, Pace
from gintui.play.seat import Archive, Seat
from gintui.storage.listing import Listing
from gintui.storage.settings import language_for
from gintui.storage.summaries import Summary
from gintui.text.i18n import set_language
from gintui.text.phrases import Reason, explain
from gintui.text.settings import settings_mistakes
from gintui.ui import routes as screens
from gintui.ui.input import guard
from gintui.ui.input.pointer import Pointer
from gintui.ui.terminal.capabilities import look_for
from gintui.ui.toolkit.screen import BaseScreen

# A key waits this long for the move before it to be shown. After that, even a stalled server lets one quit.
_LONGEST_KEY_WAIT = 2.0


class GinApp(App[None], inherit_bindings=False):
    TITLE = "gintui"
    CSS_PATH = "layout.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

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
        """`pace`, `ascii_only` and `language` override the settings, until the player changes those."""
        # ansi_color sends colour numbers as they are, which takes fewer bytes than true colour.
        super().__init__(driver_class=_driver(), ansi_color=True)
        self.library, self.lobby, self.seat = library, lobby, seat
        self.guard, self.pointer = guard.InputGuard(), Pointer()
        self.unsaved: Reason | None = None
        """Why the match in play is not on disk."""
        self.warned_of_loss = self._warned_guest = False
        self.deleted: list[str] = []
        """The matches that Undo can bring back."""
        self.after_first_frame: Callable[[], None] = lambda: None
        self._asked_pace, self._asked_ascii, self._asked_language = pace, ascii_only, language
        self._replay, self._notice = replay, notice
        self.apply_settings()

    def apply_settings(self, changed: str | None = None) -> None:
        settings = self.library.settings
        if changed == "pace":
            self._asked_pace = None
        if changed == "language":
            self._asked_language = None
        self.look = look_for(self, settings, self._asked_ascii)
        self.pace = self._asked_pace or PACES[settings.pace]
        set_language(language_for(settings, self._asked_language, self.look.ascii_only))

    async def on_mount(self) -> None:
        if self.seat:
            await self._show_table(self.seat)
        elif self._replay:
            self._show_only(screens.ReplayScreen(*self._replay))
        else:
            await self.go_home()
        banner = explain(self._notice) if self._notice else settings_mistakes(self.library.settings_mistakes)
        if banner and isinstance(self.screen, BaseScreen):
            self.screen.banner = banner
        self.screen.call_after_refresh(self.after_first_frame)
        if self.lobby:
            self.run_worker(self._follow_news(self.lobby))

    async def on_unmount(self) -> None:
        await self._leave_seat()

    async def on_event(self, event: events.Event) -> None:
        """Input bypasses Textual's bindings, so that each key is acted on in full before the next."""
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            if isinstance(event, events.Resize) and self.screen_stack:
                # It also comes when a stopped program goes on, with the shell's output on the terminal.
                self.action_repaint()
        # The exit waits its turn behind any keys that were typed after it.
        elif self.return_code is None and not isinstance(event, events.MouseMove):
            await self._take_input(event)

    async def _take_input(self, event: events.InputEvent | events.Paste) -> None:
        # On Windows, Textual stamps events with another clock.
        time = guard.clock() if sys.platform == "win32" else event.time
        if isinstance(self.screen, BaseScreen):
            with suppress(TimeoutError):
                async with asyncio.timeout(time + _LONGEST_KEY_WAIT - guard.clock()):
                    await self.screen.ready_for_input()
        if isinstance(self.screen, BaseScreen):
            await self._act(self.screen.take_input(event, time))

    def action_repaint(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.forget_terminal()
            self.screen.refresh()

    def action_suspend(self) -> None:
        """To the shell, as Ctrl+Z does in other programs."""
        suspend = None if self.lobby else getattr(self._driver, "suspend_to_shell", None)
        if not (suspend and suspend()):
            raise GinError(N_("There is no shell to suspend to. Quit instead: every move is saved"))

    async def _follow_news(self, lobby: Lobby) -> None:
        while True:
            # Through the app's queue, so that news never cuts into the handling of a key.
            self.call_later(self._hear, await lobby.news())

    async def _hear(self, news: LobbyState | Notice) -> None:
        if isinstance(self.screen, BaseScreen):
            await self._act(self.screen.hear(news))

    async def _act(self, action: Awaitable[None]) -> None:
        try:
            await action
        except GinError as error:
            if isinstance(self.screen, BaseScreen):
                self.screen.tell(explain(error))
        self.redraw()

    def redraw(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.redraw()

    async def action_quit(self) -> None:
        """A guest is warned once before their leaving resigns a match."""
        if self.lobby and self.lobby.is_guest and not self._warned_guest:
            matches = (await self.library.matches(quick=True)).matches
            duels = (each for each in matches if isinstance(each, Summary) and each.online_seat is not None)
            if any(duel.winner is None for duel in duels):
                self._warned_guest = True
                raise GinError(N_("A guest who quits resigns. Do it again to quit anyway"))
        self.exit()

    async def go_home(self) -> None:
        if not await self._leave_knowingly():
            return
        try:
            home = screens.HomeScreen(await self.library.matches(quick=True))
        except GinError as error:
            home = screens.HomeScreen(Listing([]))
            home.tell(explain(error))
        self._show_only(home)

    async def sit(self, find_seat: Callable[[], Awaitable[Seat]]) -> None:
        """Go to another table. If its seat cannot be had, the present one is kept."""
        if self._would_lose_moves():
            return
        seat = await find_seat()
        await self._leave_knowingly()
        await self._show_table(seat)

    async def resume(self, match_id: str) -> None:
        await self.sit(lambda: self.library.resume(match_id))

    async def _show_table(self, seat: Seat) -> None:
        self.seat = seat
        self._show_only(screens.TableScreen(seat, await seat.receive()))

    def _show_only(self, screen: BaseScreen) -> None:
        # Textual's own blank screen stays at the bottom of the stack.
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _would_lose_moves(self) -> bool:
        """True only the first time, which raises the warning."""
        first_time = bool(self.unsaved) and not self.warned_of_loss
        self.warned_of_loss |= first_time
        return first_time

    async def _leave_knowingly(self) -> bool:
        if self._would_lose_moves():
            return False
        await self._leave_seat()
        self.unsaved, self.warned_of_loss = None, False
        return True

    async def _leave_seat(self) -> None:
        seat, self.seat = self.seat, None
        if seat:
            self.unsaved = await seat.leave()


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from gintui.ui.terminal.driver import TerminalDriver

    return TerminalDriver
