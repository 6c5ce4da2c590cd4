"""The base of every screen.

A key or click calls an `action_` method, which only changes the screen's state, or raises a `GinError` to
say why not. The app then asks for the screen's panes, and sends the terminal whatever has changed.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import ClassVar, TypeAlias

from textual.geometry import Region, Size
from textual.worker import Worker

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import Lobby, News, Notice, Watch
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, explain, say
from gintui.ui import navigation
from gintui.ui.drawing.blocks import Scene, lay_out
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import Shape, shape_of
from gintui.ui.input.controls import Action, Control
from gintui.ui.input.guard import ShownCards
from gintui.ui.terminal.textual_base import DirectScreen
from gintui.ui.toolkit.app_base import BaseApp
from gintui.ui.toolkit.button_bar import BarKind
from gintui.ui.toolkit.frame import Frame, Heading, StatusBar, is_too_small, too_small_message

MaybeAwaitable: TypeAlias = Awaitable[None] | None


async def finish(result: MaybeAwaitable) -> None:
    if isawaitable(result):
        await result


class BaseScreen(DirectScreen, inherit_bindings=False):
    CONTROLS: ClassVar[tuple[Control, ...]] = ()
    """The keys of this screen. Back, help and quit work on all."""
    KEY_SECTION: ClassVar[str | None] = None
    """If it has one, the help opens on the keys, with this section first."""
    WATCHES_LOBBY: ClassVar[Watch] = Watch.NOTHING
    PLAYS_MOVES: ClassVar[bool] = False
    """Such a screen says so whenever a key does nothing."""
    KEEPS_STATUS_BAR: ClassVar[bool] = False
    """Whether it shows that of a screen below it, even if no clock is running."""
    TAKES_TEXT: ClassVar[bool] = False
    """Nothing may open over it unasked, as the rest of what is being typed would act as keys."""
    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.banner: Phrase = ()
        """A message above the footer. It stays until the next key."""
        self.notice: Phrase = ()
        """Why the last key did nothing, or a question. It too stays until the next key."""
        self._frames: deque[tuple[Frame, list[Placed], Region]] = deque(maxlen=4)
        """The last few frames with their layouts, as the same ones come every turn."""

    @property
    def rules(self) -> Rules:
        """The rules that the help describes."""
        return Rules()

    @property
    def lobby(self) -> Lobby:
        """For the screens that only a server has."""
        assert self.app.lobby
        return self.app.lobby

    @property
    def shape(self) -> Shape:
        return shape_of(self.app.size)

    @property
    def bar_kind(self) -> BarKind:
        return BarKind.MOVES if self.PLAYS_MOVES else BarKind.PLAIN

    @property
    def awaits_opponent(self) -> bool:
        """Whether to go straight to the table when someone accepts the player's challenge."""
        return False

    def watches_lobby(self) -> Watch:
        return self.WATCHES_LOBBY

    def usable_controls(self) -> tuple[Control, ...]:
        return self.CONTROLS

    def status_bar(self, width: int) -> StatusBar | None:
        return None

    def heading(self) -> Heading:
        raise NotImplementedError

    def footer_keys(self) -> Sequence[Control]:
        """What can be done now."""
        raise NotImplementedError

    def scene(self, area: Region) -> Scene:
        raise NotImplementedError

    def body(self, area: Region) -> list[Placed]:
        """A screen that is more than one scene overrides this instead."""
        return lay_out(self.scene(area), area, self.shape)

    def panes(self, size: Size) -> list[Placed]:
        if is_too_small(size):
            return too_small_message(size)
        status = self._status_bar_to_show(size.width) if self.app.lobby else None
        bars = self.heading(), self._warning(), self.banner, self.footer_keys(), status is not None
        frame = Frame(self.app.look, size, *bars, self.bar_kind)
        laid_out = next((each for each in self._frames if each[0] == frame), None)
        if laid_out is None:
            self._frames.appendleft(laid_out := (frame, *frame.lay_out()))
        return [
            *laid_out[1],
            *([(Region(0, 1, size.width, 1), status)] if status else []),
            *self.body(laid_out[2]),
        ]

    def shown(self) -> ShownCards | None:
        """What a move played from this screen depends on, for the input guard."""
        return None

    def pending_move(self) -> asyncio.Event | None:
        """What the next key must wait for, if the player's last move is not shown yet."""
        return None

    def show_message(self, message: Phrase) -> None:
        """Say why a key did nothing, or what it did."""
        if self.has_place_for_notice:
            self.notice = message
        else:
            self.banner = message

    @property
    def has_place_for_notice(self) -> bool:
        """Whether the screen draws `notice` itself. A banner would take a row from it, and move its cards."""
        return False

    def input_began(self) -> None:
        self.banner = self.notice = ()

    async def typed(self, key: str, text: str) -> bool:
        """A screen that takes text gets each key and paste first, and returns True to keep it."""
        return False

    async def clicked(self, target: object) -> None:
        """A click on anything but an `Action`."""

    def dragged(self, source: object, target: object) -> None:
        """The button went down on one thing and came up on another."""

    def wheel(self, step: int) -> None:
        """The mouse wheel turned by one notch."""

    @property
    def reports_unbound_keys(self) -> bool:
        return self.PLAYS_MOVES

    async def perform(self, action: Action) -> None:
        """A target or key that this screen has no method for does nothing."""
        if method := getattr(self, f"action_{action.name}", None):
            await finish(method() if action.value is None else method(action.value))

    async def lobby_changed(self, news: News) -> None:
        """The app has shown a notice already."""

    def makes_stale(self, notice: Notice) -> bool:
        """Whether this screen shows that the notice no longer holds."""
        return False

    def run_in_background(self, work: Callable[[], Awaitable[None]], group: str) -> Worker[None]:
        """No key waits for it. It cancels any work of the same group, and its error is shown."""

        async def run() -> None:
            try:
                await work()
            except GinError as error:
                self.show_message(explain(error))
            self.app.redraw()

        return self.run_worker(run, group=group, exclusive=True)

    def on_screen_resume(self) -> None:
        if self.app.lobby:
            self.app.lobby.watch(self.watches_lobby())

    def close(self) -> None:
        """Back to the screen below or, if there is none, out of the app."""
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()

    def close_with(self, message: Phrase) -> None:
        """The screen below shows the message."""
        self.close()
        if isinstance(below := self.app.screen, BaseScreen) and below is not self:
            below.show_message(message)

    async def action_back(self) -> None:
        self.close()

    def action_help(self) -> None:
        self.app.open(navigation.Help(self.rules, self.KEY_SECTION))

    async def action_quit(self) -> None:
        await self.app.action_quit()

    def action_repaint(self) -> None:
        self.app.on_terminal = None

    def action_suspend(self) -> None:
        if self.app.lobby or not self.app.suspend_to_shell():
            raise GinError(N_("There is no shell to suspend to. Quit instead: every move is saved"))

    def _status_bar_to_show(self, width: int) -> StatusBar | None:
        is_wanted = True
        for screen in reversed(self.app.screen_stack):
            if isinstance(screen, BaseScreen):
                if (bar := screen.status_bar(width)) and (is_wanted or bar.is_running):
                    return bar
                is_wanted &= screen.KEEPS_STATUS_BAR
        return None

    def _warning(self) -> Sequence[Phrase]:
        if not self.app.unsaved:
            return ()
        cause, more = say(_("{cause}."), cause=self.app.unsaved), _("Each move tries again.")
        if self.app.warned_of_loss:
            cause, more = (_("leaving loses moves."),), _("Do it again to leave anyway.")
        warning = (Strong(_("Not saved:")), " ", *cause)
        return (*warning, " ", more), warning
