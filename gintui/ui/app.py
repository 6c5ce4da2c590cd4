"""The app: holds the library and the seat, moves between screens, and hands input to the one on top."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.driver import Driver

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules
from gintui.play.library import Library
from gintui.play.seat import Archive, Seat
from gintui.text.phrases import Reason, explain
from gintui.ui import controls, screens
from gintui.ui.look import Look
from gintui.ui.pace import PACES, Pace
from gintui.ui.screens.base import GinScreen

_COLOURS = {"truecolor": 256, "256": 256, "standard": 16, "windows": 16}


class GinApp(App[None], inherit_bindings=False):
    TITLE = "gintui"
    CSS_PATH = "layout.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = controls.bindings(controls.QUIT)

    def __init__(
        self,
        library: Library,
        *,
        pace: Pace = PACES["normal"],
        ascii_only: bool = False,
        seat: Seat | None = None,
        replay: tuple[Archive, int] | None = None,
        notice: GinError | None = None,
    ) -> None:
        # ansi_color sends colour numbers as they are, which takes fewer bytes than true colour.
        super().__init__(driver_class=_driver(), ansi_color=True)
        self.library, self.pace = library, pace
        self.look = Look(0 if self.no_color else _COLOURS.get(self.console.color_system or "", 0), ascii_only)
        self.input_time = 0.0
        """When the key or click now being handled came from the terminal."""
        self.unsaved: Reason | None = None
        """Why the match in play is not on disk."""
        self.after_first_frame: Callable[[], None] = lambda: None
        self._seat, self._replay, self._notice = seat, replay, notice

    async def on_mount(self) -> None:
        if self._seat:
            await self._show_table(self._seat)
        elif self._replay:
            self.push_screen(screens.ReplayScreen(*self._replay), lambda _: self.exit())
        else:
            await self.go_home()
        if self._notice and isinstance(self.screen, GinScreen):
            self.screen.notice = explain(self._notice)
        self.screen.call_after_refresh(self.after_first_frame)

    async def on_unmount(self) -> None:
        await self._leave_seat()

    async def on_event(self, event: events.Event) -> None:
        screen = self.screen if isinstance(event, events.InputEvent) and not event.is_forwarded else None
        if not isinstance(screen, GinScreen) or isinstance(event, events.MouseMove):
            await super().on_event(event)
            return
        # Textual stamps events with a clock of its own choosing on Windows.
        self.input_time = monotonic() if sys.platform == "win32" else event.time
        try:
            if isinstance(event, events.MouseEvent):
                await screen.handle_mouse(event)
            elif isinstance(event, events.Key) and screen.accepts_key(event):
                await super().on_event(event)
        except GinError as error:
            screen.notice = explain(error)
        screen.redraw()

    async def go_home(self) -> None:

        await self._leave_seat()
        try:
            home = screens.HomeScreen(await self.library.matches())
        except GinError as error:
            home = screens.HomeScreen([])
            home.notice = explain(error)
        self._show_only(home)

    async def start_match(self, opponent: str, rules: Rules) -> None:
        await self._sit(await self.library.start(opponent, rules))

    async def resume_match(self, match_id: str) -> None:
        await self._sit(await self.library.resume(match_id))

    async def _sit(self, seat: Seat) -> None:
        await self._leave_seat()
        self._seat = seat
        await self._show_table(seat)

    async def _show_table(self, seat: Seat) -> None:

        self._show_only(screens.TableScreen(seat, await seat.receive()))

    def _show_only(self, screen: GinScreen[Any]) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    async def _leave_seat(self) -> None:
        seat, self._seat = self._seat, None
        if seat:
            self.unsaved = await seat.leave()


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from gintui.ui.terminal.driver import HardyDriver

    return HardyDriver
