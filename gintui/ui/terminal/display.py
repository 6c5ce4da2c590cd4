"""Sends a screen's picture straight to the terminal: whole the first time, and then only the changed cells.

Textual would wait for its next frame, resend each line from a widget's left edge, spell out every colour
anew, and paint a new screen three or four times over.
"""

from collections.abc import Iterable
from functools import cache

from rich.console import Console
from rich.style import Style
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.screen import Screen

from gintui.ui.draw.canvas import Canvas

_ESCAPE = "\x1b["
# Weight, reversal, colour and ground, as a terminal has them after a reset.
_PLAIN = ("22", "27", "39", "49")


class DirectScreen(Screen[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._on_terminal: Canvas | None = None

    def picture(self) -> Canvas:
        raise NotImplementedError

    def forget_terminal(self) -> None:
        """Something else may have been there, so the next picture is sent whole."""
        self._on_terminal = None

    def on_screen_suspend(self) -> None:
        self.forget_terminal()

    def send_picture(self) -> None:
        """Unless the screen is covered, or is not yet laid out for the terminal's size."""
        if self.is_active and self.outer_size == self.app.size and not self.app._batch_count:
            old, new = self._on_terminal, self.picture()
            self._on_terminal = new
            if stretches := list(new.changes_since(old)):
                self.app._display(self, _Stretches(new, stretches))  # type: ignore[arg-type]

    def _compositor_refresh(self) -> None:
        """Where Textual, having laid the widgets out, would paint them."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        self.send_picture()


class _Stretches(CompositorUpdate):
    def __init__(self, canvas: Canvas, stretches: Iterable[Region]) -> None:
        self._canvas, self._stretches = canvas, stretches

    def render_segments(self, console: Console) -> str:
        parts, pen = [], _PLAIN
        for stretch in self._stretches:
            parts.append(f"{_ESCAPE}{stretch.y + 1};{stretch.x + 1}H")
            for text, style, _ in self._canvas.segments(stretch):
                wanted = _pen_for(style or Style.null())
                if text.isspace() and wanted[1] == _PLAIN[1]:
                    # Blanks show only their ground.
                    wanted = (pen[0], wanted[1], pen[2], wanted[3])
                if codes := [new for old, new in zip(pen, wanted, strict=True) if new != old]:
                    parts.append(f"{_ESCAPE}{';'.join(codes)}m")
                parts.append(text)
                pen = wanted
        return f"{''.join(parts)}{_ESCAPE}0m"


@cache
def _pen_for(style: Style) -> tuple[str, str, str, str]:
    return (
        "1" if style.bold else _PLAIN[0],
        "7" if style.reverse else _PLAIN[1],
        ";".join(style.color.get_ansi_codes()) if style.color else _PLAIN[2],
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else _PLAIN[3],
    )
