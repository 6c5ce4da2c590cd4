"""Textual's app and screen, with their layout, style sheets and painting turned off."""

import os
import sys

from textual import events
from textual._time import get_time
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.terminal.display import encode_changes, segments_of

_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
# Python can fail on a longer write to a Windows console.
_LONGEST_WRITE = 8192 if sys.platform == "win32" else sys.maxsize


class DirectScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """It has no widgets."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """For Textual's screenshots, which so show what the terminal was last sent."""
        assert isinstance(self.app, DirectApp)
        canvas = self.app.on_terminal
        if canvas is None or (canvas.width, canvas.height) != self.size:
            return [Strip.blank(crop.width)] * crop.height
        return [Strip(segments_of(canvas, y)).crop(crop.x, crop.right) for y in crop.line_range]

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """Textual would add a tooltip and a toast rack."""

    def _compositor_refresh(self) -> None:
        """Textual would paint here."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()


class DirectApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self) -> None:
        # These would override the real size, and they go stale at the first resize.
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)
        # With ansi_color, screenshots keep colour numbers as they are.
        super().__init__(driver_class=_driver_class(), ansi_color=True)
        self.on_terminal: Canvas | None = None
        """What the terminal shows; None if that is not known."""
        self._sent_whole_at = 0.0

    @property
    def fault(self) -> BaseException | None:
        """The exception that ended the app, which Textual prints but does not return."""
        return self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception

    def get_css_variables(self) -> dict[str, str]:
        """No style sheet reads them, and working them out takes time and memory in each player's process."""
        return {}

    def get_default_screen(self) -> Screen[None]:
        return DirectScreen(id="_default")

    def send_to_terminal(self, canvas: Canvas) -> None:
        if self.on_terminal is None:
            self._sent_whole_at = get_time()
        output, self.on_terminal = encode_changes(self.on_terminal, canvas), canvas
        if output and self._driver and not self._closed:
            output = f"{_BEGIN_FRAME}{output}{_END_FRAME}" if self._sync_available else output
            for start in range(0, len(output), _LONGEST_WRITE):
                self._driver.write(output[start : start + _LONGEST_WRITE])

    def note_resize(self, event: events.Resize) -> None:
        """One also comes when a stopped program continues, with the shell's output on the terminal."""
        if event.time > self._sent_whole_at:
            self.on_terminal = None

    def suspend_to_shell(self) -> bool:
        """False if there is no shell that could continue the program."""
        suspend = getattr(self._driver, "suspend_to_shell", None)
        return bool(suspend and suspend())

    def _set_pointer_shape(self, shape: str) -> None:
        """Textual would send it at every change of screen."""

    def _display(self, screen: Screen[object], renderable: object) -> None:
        """Textual would write its own picture here."""


def _driver_class() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from gintui.ui.terminal.driver import TerminalDriver

    return TerminalDriver
