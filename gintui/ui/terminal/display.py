"""Sends pictures straight to the terminal: a new screen whole, and after that only the changed cells.

Textual's own painter would wait for its next frame, resend each line from a widget's left edge and
repeat every colour. A cursor move took 2,665 bytes and 11 ms that way.
"""

import sys
from collections.abc import Iterable
from functools import cache

from rich.style import Style
from textual.geometry import Region

from gintui.text.graphemes import JOINER
from gintui.ui.drawing.canvas import Canvas, Run

_CSI = "\x1b["
_Attributes = tuple[str, str, str, str]
"""The SGR codes of weight, reversal, foreground and background."""
_PLAIN: _Attributes = ("22", "27", "39", "49")
_HIDE_CURSOR, _SHOW_CURSOR = f"{_CSI}?25l", f"{_CSI}?25h"
_NO_WRAP = f"{_CSI}?7l"
# Textual keeps wrapping off until it exits, except on Windows.
_USUAL_WRAP = f"{_CSI}?7h" if sys.platform == "win32" else ""


def encode_changes(old: Canvas | None, new: Canvas) -> str:
    """The output that turns one picture into the other; empty if they are the same."""
    spans = list(new.changes_since(old))
    if old and not spans and old.caret == new.caret:
        return ""
    hide = _HIDE_CURSOR if old is None or old.caret is not None else ""
    # The hidden cursor is parked at the top left, so that a terminal that shrinks does not scroll.
    cursor = _move_to(0, 0) if new.caret is None else _move_to(*new.caret) + _SHOW_CURSOR
    return f"{hide}{_encode(new, spans)}{_CSI}0m{cursor}"


def _encode(canvas: Canvas, spans: Iterable[Region]) -> str:
    parts, attributes = [], _PLAIN
    for span in spans:
        parts.append(_move_to(span.x, span.y))
        for run in canvas.runs(span):
            codes, attributes = _change(attributes, run.style, run.text.isspace())
            parts += codes, _kept_in_place(run, span.y) if run.is_uncertain else run.text
    return "".join(parts)


def _move_to(x: int, y: int) -> str:
    return f"{_CSI}{y + 1};{x + 1}H"


def _kept_in_place(run: Run, y: int) -> str:
    """Blanks first, in case the terminal draws it narrower. If wider, what follows is written over it."""
    # A terminal would join whatever comes next to a joiner at the end.
    text = f"{_move_to(run.x, y)}{_NO_WRAP}{run.text.rstrip(JOINER)}{_USUAL_WRAP}"
    return f"{' ' * run.width}{text}{_move_to(run.x + run.width, y)}"


@cache
def _change(old: _Attributes, style: Style, is_blank: bool) -> tuple[str, _Attributes]:
    """The shortest sequence that sets this style, and the attributes after it."""
    new = (
        "1" if style.bold else _PLAIN[0],
        "7" if style.reverse else _PLAIN[1],
        ";".join(style.color.get_ansi_codes()) if style.color else _PLAIN[2],
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else _PLAIN[3],
    )
    if is_blank and not style.reverse:
        # Blanks show only their background.
        new = (old[0], new[1], old[2], new[3])
    codes = ";".join(code for before, code in zip(old, new, strict=True) if code != before)
    return codes and f"{_CSI}{codes}m", new
