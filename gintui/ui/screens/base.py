"""What every screen shares: the bars, the save warning, the mouse, and asking for more room.

An action only changes its screen's state, or raises a `GinError` to say why not. The app redraws
the screen after every key and click, and the widgets repaint whatever came out different.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, Offset
from textual.screen import Screen
from textual.widget import Widget

from gintui.engine.rules import Rules
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Words
from gintui.ui.draw.words import width_of
from gintui.ui.look import Colour
from gintui.ui.widgets.bars import Heading, KeyBar, TitleBar, WarningBar, key_lines
from gintui.ui.widgets.painted import Painted
from gintui.ui.widgets.too_small import MIN_HEIGHT, MIN_WIDTH, TooSmall

if TYPE_CHECKING:
    from gintui.ui.app import GinApp

Answer = TypeVar("Answer")
_LEFT_BUTTON = 1
_DOUBLE_CLICK_SECONDS = 0.35


class Click(NamedTuple):
    point: Offset = NULL_OFFSET
    target: object = None
    time: float = 0.0

    def is_bounce_of(self, last: "Click") -> bool:
        """The second half of a double click, whose first half put something else under the pointer."""
        quick = self.point == last.point and self.time - last.time < _DOUBLE_CLICK_SECONDS
        return quick and self.target != last.target


class GinScreen(Screen[Answer], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self.look = self.gin.look
        self.notice: Phrase = ()
        """Why the last key did nothing, or a question. It stays until the next key."""
        self.body = Widget(id="body")
        self._title_bar, self._key_bar = TitleBar(self.look), KeyBar(self.look)
        self._warning_bar, self._too_small = WarningBar(self.look), TooSmall(self.look)
        self._pressed_on: object = None

    @property
    def gin(self) -> "GinApp":
        return cast("GinApp", self.app)

    @property
    def rules(self) -> Rules:
        """The rules that the help describes."""
        return Rules()

    def widgets(self) -> Sequence[Painted[Any]]:
        raise NotImplementedError

    def heading(self) -> Heading:
        raise NotImplementedError

    def offers(self) -> Sequence[Control]:
        """What can be done now, for the footer."""
        raise NotImplementedError

    def draw_body(self, width: int, height: int) -> None:
        raise NotImplementedError

    async def clicked(self, target: object) -> None:
        """A click on anything but an action's name."""

    def dragged(self, source: object, target: object) -> None:
        """The button went down on one thing and came up on another."""

    def input_began(self) -> None:
        self.notice = ()

    def prompt(self, phrase: Phrase, colour: Colour = Colour.TEXT) -> Words:
        """The line that says what to do, unless there is a notice."""
        if self.notice:
            return Words((self.notice,), Colour.ACCENT, narrow_rows=2)
        return Words((phrase,), colour, narrow_rows=2)

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._warning_bar
        with self.body:
            yield from self.widgets()
        yield self._key_bar
        yield self._too_small

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.app.size
        self._too_small.display = self._is_cramped
        if self._is_cramped:
            self._too_small.show(say(_("Enlarge to {size} to play"), size=f"{MIN_WIDTH}×{MIN_HEIGHT}"))
            return
        offers = [control.in_ascii() if self.look.ascii_only else control for control in self.offers()]
        self._key_bar.styles.height = key_rows = len(key_lines(offers, width))
        self._key_bar.show(offers)
        self._title_bar.show(self.heading())
        self.draw_body(width, height - 1 - key_rows - self._draw_warning(width, height))

    def accepts_key(self, event: events.Key) -> bool:
        """Nothing can be played blind, but quitting always works."""
        if self._is_cramped:
            return event.key in controls.QUIT.strokes[0].keys.split()
        self.input_began()
        return True

    async def handle_mouse(self, event: events.MouseEvent) -> None:
        if self._is_cramped:
            return
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
        if event.button != _LEFT_BUTTON:
            return
        under = [
            each
            for each in (*self.widgets(), self._key_bar)
            if each.region.contains_point(event.screen_offset)
        ]
        target = under[0].target_at(event.screen_offset) if under else None
        if isinstance(event, events.MouseDown):
            self._pressed_on = target
            return
        source, self._pressed_on = self._pressed_on, None
        click = Click(event.screen_offset, target, self.gin.input_time)
        if click.is_bounce_of(self.gin.last_click):
            return
        self.gin.last_click = click
        self.input_began()
        if source != target:
            self.dragged(source, target)
        elif isinstance(target, str):
            await self.run_action(target)
        elif target is not None:
            await self.clicked(target)

    def wheel(self, step: int) -> None:
        """The mouse wheel turned by one notch."""

    def action_help(self) -> None:

        self.app.push_screen(screens.HelpScreen(self.rules))

    @property
    def _is_cramped(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    def _draw_warning(self, width: int, height: int) -> int:
        cause = self.gin.unsaved
        self._warning_bar.display = cause is not None
        if cause is None:
            return 0
        warning = say(_("{alarm} {cause}."), alarm=Strong(_("Not saved:")), cause=cause)
        fuller = (*warning, " ", _("Each move tries again."))
        if self.gin.warned_of_loss:
            warning = say(_("{alarm} leaving loses moves."), alarm=Strong(_("Not saved:")))
            fuller = (*warning, " ", _("Do it again to leave anyway."))
        self._warning_bar.show(fuller if width_of(fuller) <= width - 2 else warning)
        self._warning_bar.styles.height = rows = 2 if width_of(warning) > width - 2 and height > 24 else 1
        return rows
