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
from gintui.ui.screens.base import Click, GinScreen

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
        self.warned_of_loss = False
        self.last_click = Click()
        self.after_first_frame: Callable[[], None] = lambda: None
        self.seat, self._replay, self._notice = seat, replay, notice

    async def on_mount(self) -> None:
        if self.seat:
            await self._show_table(self.seat)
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

        if not await self._leave_knowingly():
            return
        try:
            home = screens.HomeScreen(await self.library.matches())
        except GinError as error:
            home = screens.HomeScreen([])
            home.notice = explain(error)
        self._show_only(home)

    async def start_match(self, opponent: str, rules: Rules) -> None:
        if await self._leave_knowingly():
            await self._show_table(await self.library.start(opponent, rules))

    async def resume_match(self, match_id: str) -> None:
        await self._show_table(await self.library.resume(match_id))

    async def _show_table(self, seat: Seat) -> None:
        self.seat = seat

        self._show_only(screens.TableScreen(seat, await seat.receive()))

    def _show_only(self, screen: GinScreen[Any]) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    async def _leave_knowingly(self) -> bool:
        """Leave the table, but if that would lose moves, warn the first time instead."""
        if self.unsaved and not self.warned_of_loss:
            self.warned_of_loss = True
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
    from gintui.ui.terminal.driver import HardyDriver

    return HardyDriver
