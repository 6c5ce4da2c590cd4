"""Sends a screen's picture straight to the terminal: whole the first time, and then only the changed cells.

Textual would wait for its next frame, resend each line from a widget's left edge, spell out every colour
anew, and paint a new screen three or four times over.
"""

import sys
from collections.abc import Iterable
from functools import cache

from rich.console import Console
from rich.style import Style
from textual._compositor import CompositorUpdate
from textual.geometry import Offset, Region
from textual.screen import Screen

from gintui.text.graphemes import JOINER
from gintui.ui.drawing.canvas import Canvas, Run

_ESCAPE = "\x1b["
# Weight, reversal, colour and ground, as a terminal has them after a reset.
_PLAIN = ("22", "27", "39", "49")
_HIDE_CURSOR, _SHOW_CURSOR = f"{_ESCAPE}?25l", f"{_ESCAPE}?25h"
_NO_WRAP = f"{_ESCAPE}?7l"
# Textual keeps wrapping off until it exits, except on Windows.
_USUAL_WRAP = f"{_ESCAPE}?7h" if sys.platform == "win32" else ""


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
            stretches = list(new.changes_since(old))
            if stretches or (old and old.caret != new.caret):
                # Textual moves the cursor there after each update.
                self.app.cursor_position = new.caret or Offset()
                update = _Stretches(new, stretches, cursor_may_show=old is None or old.caret is not None)
                self.app._display(self, update)  # type: ignore[arg-type]

    def _compositor_refresh(self) -> None:
        """Where Textual, having laid the widgets out, would paint them."""
        self._dirty_widgets.clear()
        self._compositor._dirty_regions.clear()
        self.send_picture()


class _Stretches(CompositorUpdate):
    def __init__(self, canvas: Canvas, stretches: Iterable[Region], cursor_may_show: bool) -> None:
        self._canvas, self._stretches, self._cursor_may_show = canvas, stretches, cursor_may_show

    def render_segments(self, console: Console) -> str:
        parts, pen = [_HIDE_CURSOR] if self._cursor_may_show else [], _PLAIN
        for stretch in self._stretches:
            parts.append(_move_to(stretch.x, stretch.y))
            for run in self._canvas.runs(stretch):
                wanted = _pen_for(run.style)
                if run.text.isspace() and wanted[1] == _PLAIN[1]:
                    # Blanks show only their ground.
                    wanted = (pen[0], wanted[1], pen[2], wanted[3])
                if codes := [new for old, new in zip(pen, wanted, strict=True) if new != old]:
                    parts.append(f"{_ESCAPE}{';'.join(codes)}m")
                parts.append(_kept_in_place(run, stretch.y) if run.is_uncertain else run.text)
                pen = wanted
        caret = self._canvas.caret
        return f"{''.join(parts)}{_ESCAPE}0m{'' if caret is None else _move_to(*caret) + _SHOW_CURSOR}"


def _move_to(x: int, y: int) -> str:
    return f"{_ESCAPE}{y + 1};{x + 1}H"


def _kept_in_place(run: Run, y: int) -> str:
    """Blanks first, in case the terminal draws it narrower. If wider, what follows is written over it."""
    # A terminal would join whatever comes next to a joiner at the end.
    text = f"{_move_to(run.x, y)}{_NO_WRAP}{run.text.rstrip(JOINER)}{_USUAL_WRAP}"
    return f"{' ' * run.width}{text}{_move_to(run.x + run.width, y)}"


@cache
def _pen_for(style: Style) -> tuple[str, str, str, str]:
    return (
        "1" if style.bold else _PLAIN[0],
        "7" if style.reverse else _PLAIN[1],
        ";".join(style.color.get_ansi_codes()) if style.color else _PLAIN[2],
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else _PLAIN[3],
    )
