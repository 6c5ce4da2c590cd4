"""What every screen shares: its frame, and the way from a key or a click to an action.

An action only changes its screen's state, or raises a `GinError` to say why not. The app redraws
the screen after every key and click, and the terminal is sent whatever came out different.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget
from textual.worker import Worker

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import Lobby, LobbyState, Notice
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, explain, say
from gintui.ui import routes as screens
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour, Look
from gintui.ui.input import controls
from gintui.ui.input.controls import Control, key_label
from gintui.ui.input.guard import InputGuard, Shown
from gintui.ui.input.layouts import latin_key
from gintui.ui.terminal.decoder import PasteStalled
from gintui.ui.terminal.display import DirectScreen
from gintui.ui.toolkit.bars import Heading
from gintui.ui.toolkit.frame import Frame, is_cramped
from gintui.ui.toolkit.pane import Pane

if TYPE_CHECKING:
    from gintui.ui.app import GinApp

_LEFT_BUTTON = 1


class BaseScreen(DirectScreen, inherit_bindings=False):
    CONTROLS: ClassVar[tuple[Control, ...]] = ()
    """The keys of this screen. Back, help and quit work on all."""
    WATCHES_LOBBY: ClassVar[bool] = False
    PLAYS_MOVES: ClassVar[bool] = False
    """Such a screen says so whenever a key does nothing."""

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
    def guard(self) -> InputGuard:
        return self.gin.guard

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

    def widgets(self) -> Sequence[Pane[Any]]:
        raise NotImplementedError

    def heading(self) -> Heading:
        raise NotImplementedError

    def footer_keys(self) -> Sequence[Control]:
        """What can be done now, for the footer."""
        raise NotImplementedError

    def draw_body(self, width: int, height: int) -> None:
        raise NotImplementedError

    def shown(self) -> Shown | None:
        """What a move played from this screen would depend on."""
        return None

    async def ready_for_input(self) -> None:
        """A key that needs the last move's result waits here."""

    def tell(self, message: Phrase) -> None:
        """Say why a key did nothing, or what it did."""
        self.banner = message

    def run_in_background(self, work: Callable[[], Awaitable[None]], group: str) -> Worker[None]:
        """Work that no key waits for. It replaces any of the same group, and a refusal is told."""

        async def run() -> None:
            try:
                await work()
            except GinError as error:
                self.tell(explain(error))
            self.redraw()

        return self.run_worker(run, group=group, exclusive=True)

    async def hear(self, news: LobbyState | Notice) -> None:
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
            rows = self._frame.show(size, self.heading(), self._warnings(), self.banner, self.footer_keys())
            self.draw_body(size.width, rows)
        self.send_picture()
        if self.is_active:
            self.guard.note_shown(self if self.body.display else None, self.shown())

    def picture(self) -> Canvas:
        picture = Canvas(*self.size, Colour.FELT, self.look)
        widgets = (self._frame.too_small,) if is_cramped(self.size) else self._every_widget()
        parts = [(widget.region, widget.canvas) for widget in widgets if widget.display]
        for region, canvas in parts:
            picture.paste(*region.offset, canvas)

        def target_at(point: Offset) -> object:
            under = ((area, canvas) for area, canvas in parts if area.contains_point(point))
            return next((canvas.target_at(*(point - area.offset)) for area, canvas in under), None)

        self.gin.pointer.note_frame(self.size, target_at)
        return picture

    async def take_input(self, event: events.InputEvent | events.Paste, time: float) -> None:
        """Input that does nothing is reported to the guard, whatever the reason."""
        try:
            acted = await self._dispatch(event, time)
        except GinError:
            self.guard.drop()
            raise
        if not acted:
            self.guard.drop()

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

    def _every_widget(self) -> Sequence[Pane[Any]]:
        return (*self._frame.above, *self.widgets(), *self._frame.below)

    async def _dispatch(self, event: events.InputEvent | events.Paste, time: float) -> bool:
        if isinstance(event, events.Key):
            return await self._take_key(event, time)
        if isinstance(event, events.MouseEvent):
            return await self._take_mouse(event, time)
        is_paste = isinstance(event, events.Paste | PasteStalled)
        self.guard.begin(time, (_("The paste") if is_paste else _("A key"),))
        if is_cramped(self.app.size):
            return False
        self.input_began()
        if isinstance(event, PasteStalled):
            raise GinError(N_("A paste is still arriving. {key} stops waiting for it"), key=Strong("Esc"))
        if isinstance(event, events.Paste) and await self.typed("", event.text):
            return True
        if self.PLAYS_MOVES:
            raise GinError(N_("Pasted text is ignored here") if is_paste else N_("That key is not known"))
        return False

    async def _take_key(self, event: events.Key, time: float) -> bool:
        text = event.character if event.character and event.is_printable and "ctrl+" not in event.key else ""
        # By its character, in either case, so that Caps Lock changes nothing.
        key = text.strip().lower() or ("space" if text else event.key)
        name = Strong(key_label(key, self.look.ascii_only))
        self.guard.begin(time, (name,), is_enter=key == "enter")
        # Nothing can be played blind, but quitting always works.
        cramped = is_cramped(self.app.size)
        usable = (*(() if cramped else (*self.CONTROLS, controls.BACK, controls.HELP)), *controls.EVERYWHERE)
        if not cramped:
            self.input_began()
            if await self.typed(event.key, text):
                return True
        for spelling in (key, latin_key(key)):
            if action := controls.action_for(spelling, usable, self.look.settings.keys):
                await self.run_action(action)
                return True
        if not cramped:
            self.unknown_key(name, is_latin=latin_key(key).isascii())
        return False

    def unknown_key(self, name: Strong, is_latin: bool) -> None:
        if not is_latin:
            raise GinError(N_("{key} is not a key here: switch the keyboard to Latin letters"), key=name)
        if self.PLAYS_MOVES or (name.text.isalpha() and not name.text.isascii()):
            help_key = Strong(self.look.key_of(controls.HELP.bindings[0]))
            raise GinError(N_("{key} does nothing here. {help} lists the keys"), key=name, help=help_key)

    async def _take_mouse(self, event: events.MouseEvent, time: float) -> bool:
        pointer, size = self.gin.pointer, self.app.size
        if isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            pointer.press(event.screen_offset, time, size)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown) and not is_cramped(size):
            self.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
        if not isinstance(event, events.MouseUp):
            return True
        self.guard.begin(time, (_("The click"),))
        if event.button != _LEFT_BUTTON or not (gesture := pointer.release(event.screen_offset, time, size)):
            return False
        self.input_began()
        source, target = gesture
        if source != target:
            self.dragged(source, target)
        elif isinstance(target, str):
            self.guard.begin(time, (_("The click"),), is_enter=target == "confirm")
            await self.run_action(target)
        elif target is not None:
            await self.clicked(target)
        return source is not None

    def _warnings(self) -> Sequence[Phrase]:
        if not self.gin.unsaved:
            return ()
        cause, more = say(_("{cause}."), cause=self.gin.unsaved), _("Each move tries again.")
        if self.gin.warned_of_loss:
            cause, more = (_("leaving loses moves."),), _("Do it again to leave anyway.")
        warning = (Strong(_("Not saved:")), " ", *cause)
        return (*warning, " ", more), warning
