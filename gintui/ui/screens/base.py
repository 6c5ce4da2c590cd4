"""What every screen shares: its frame, and the way from a key or a click to an action.

An action only changes its screen's state, or raises a `GinError` to say why not. The app redraws
the screen after every key and click, and the terminal is sent whatever came out different.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget
from textual.worker import Worker

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import Lobby, Notice, Room
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, explain, say
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.draw.canvas import Canvas
from gintui.ui.look import Colour, Look
from gintui.ui.terminal.display import DirectScreen
from gintui.ui.widgets.bars import Heading
from gintui.ui.widgets.frame import Frame, is_cramped
from gintui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from gintui.ui.app import GinApp

_LEFT_BUTTON = 1


class GinScreen(DirectScreen, inherit_bindings=False):
    CONTROLS: ClassVar[tuple[Control, ...]] = ()
    """The keys of this screen. Back, help and quit work on all."""
    WATCHES_LOBBY: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self.banner: Phrase = ()
        """A message above the footer. It stays until the next key."""
        self.body = Widget(id="body")
        self._frame = Frame(self.look)

    @property
    def gin(self) -> "GinApp":
        return cast("GinApp", self.app)

    @property
    def look(self) -> Look:
        return self.gin.look

    @property
    def rules(self) -> Rules:
        """The rules that the help describes."""
        return Rules()

    @property
    def lobby(self) -> Lobby:
        """For the screens that only a server has."""
        assert self.gin.lobby
        return self.gin.lobby

    @property
    def awaits_opponent(self) -> bool:
        """Whether to go straight to the table when someone joins the player's."""
        return False

    def widgets(self) -> Sequence[Painted[Any]]:
        raise NotImplementedError

    def heading(self) -> Heading:
        raise NotImplementedError

    def offers(self) -> Sequence[Control]:
        """What can be done now, for the footer."""
        raise NotImplementedError

    def draw_body(self, width: int, height: int) -> None:
        raise NotImplementedError

    def tell(self, message: Phrase) -> None:
        """Say why a key did nothing, or what it did."""
        self.banner = message

    def meanwhile(self, work: Callable[[], Awaitable[None]], group: str) -> Worker[None]:
        """Work that no key waits for. It replaces any of the same group, and a refusal is told."""

        async def run() -> None:
            try:
                await work()
            except GinError as error:
                self.tell(explain(error))
            self.redraw()

        return self.run_worker(run, group=group, exclusive=True)

    async def hear(self, news: Room | Notice) -> None:
        if isinstance(news, Notice):
            if news.rings:
                self.app.bell()
            if news.begun and self.awaits_opponent:
                await self.gin.resume(news.begun)
            else:
                self.tell(say(_("{cause}."), cause=news.words))

    def input_began(self) -> None:
        self.banner = ()

    async def typed(self, key: str, text: str) -> bool:
        """A screen that takes text gets each key and paste first, and returns True to keep it."""
        return False

    async def clicked(self, target: object) -> None:
        """A click on anything but an action's name."""

    def dragged(self, source: object, target: object) -> None:
        """The button went down on one thing and came up on another."""

    def wheel(self, step: int) -> None:
        """The mouse wheel turned by one notch."""

    def compose(self) -> ComposeResult:
        yield from self._frame.above
        with self.body:
            yield from self.widgets()
        yield from self._frame.below

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # The stylesheet never changes, and applying it again would delay every change of screen.
        event.refresh_styles = False
        if self.gin.lobby:
            self.gin.lobby.watch(self.WATCHES_LOBBY)
        self.redraw()

    def redraw(self) -> None:
        for widget in self._every_widget():
            widget.look = self.look
        size = self.app.size
        # Hidden, so that no scene is ever drawn in less room than it was made for.
        self.body.display = not self._frame.ask_for_room(size)
        if self.body.display:
            rows = self._frame.show(size, self.heading(), self._warnings(), self.banner, self.offers())
            self.draw_body(size.width, rows)
        self.send_picture()

    def picture(self) -> Canvas:
        picture = Canvas(*self.size, Colour.FELT, self.look)
        for widget in (self._frame.too_small,) if is_cramped(self.size) else self._every_widget():
            if widget.display:
                picture.paste(*widget.region.offset, widget.canvas)
        return picture

    async def take_input(self, event: events.Key | events.MouseEvent | events.Paste) -> None:
        cramped = is_cramped(self.app.size)
        if isinstance(event, events.Key):
            await self._take_key(event, cramped)
        elif isinstance(event, events.Paste) and not cramped:
            await self.typed("", event.text)
        elif isinstance(event, events.MouseEvent) and not cramped:
            await self._take_mouse(event)

    def close(self) -> None:
        """Back to the screen below or, if there is none, out of the app."""
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()

    async def action_back(self) -> None:
        self.close()

    def action_help(self) -> None:
        self.app.push_screen(screens.HelpScreen(self.rules))

    def _every_widget(self) -> Sequence[Painted[Any]]:
        return (*self._frame.above, *self.widgets(), *self._frame.below)

    async def _take_key(self, event: events.Key, cramped: bool) -> None:
        text = event.character if event.character and event.is_printable and "ctrl+" not in event.key else ""
        # By its character, in either case, so that Caps Lock changes nothing.
        key = text.strip().lower() or event.key
        # Nothing can be played blind, but quitting always works.
        usable = () if cramped else (*self.CONTROLS, controls.BACK, controls.HELP)
        if not cramped:
            self.input_began()
            if await self.typed(event.key, text):
                return
        if action := controls.action_for(key, (*usable, controls.QUIT), self.look.settings.keys):
            await self.run_action(action)

    async def _take_mouse(self, event: events.MouseEvent) -> None:
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
        if event.button != _LEFT_BUTTON:
            return
        point = event.screen_offset
        under = [each for each in (*self.widgets(), self._frame.keys) if each.region.contains_point(point)]
        target = under[0].target_at(point) if under else None
        if isinstance(event, events.MouseDown):
            self.gin.pointer.press(target)
        elif gesture := self.gin.pointer.release(point, target, self.gin.input_time):
            self.input_began()
            if gesture.source != target:
                self.dragged(*gesture)
            elif isinstance(target, str):
                await self.run_action(target)
            elif target is not None:
                await self.clicked(target)

    def _warnings(self) -> Sequence[Phrase]:
        if not self.gin.unsaved:
            return ()
        cause, more = say(_("{cause}."), cause=self.gin.unsaved), _("Each move tries again.")
        if self.gin.warned_of_loss:
            cause, more = (_("leaving loses moves."),), _("Do it again to leave anyway.")
        warning = (Strong(_("Not saved:")), " ", *cause)
        return (*warning, " ", more), warning
