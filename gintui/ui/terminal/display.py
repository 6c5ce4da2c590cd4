"""Sends pictures straight to the terminal: a new screen whole, and after that only the changed cells.

Textual's own painter would wait for its next frame, resend each line from a widget's left edge and
repeat every colour. A cursor move took 2,665 bytes and 11 ms that way.
"""

import re
import sys
from functools import cache, lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from gintui.text.console_font import in_console_font
from gintui.text.graphemes import JOINER
from gintui.text.phrases import in_ascii
from gintui.ui.drawing.canvas import Canvas, runs_of
from gintui.ui.drawing.cells import CONTINUATION, FIRST_UNCERTAIN, text_of
from gintui.ui.drawing.look import CellStyle, rich_style

_CSI = "\x1b["
_Attributes = tuple[str, str, str, str]
"""The SGR codes of weight, reversal, foreground and background."""
_PLAIN: _Attributes = ("22", "27", "39", "49")
_HIDE_CURSOR, _SHOW_CURSOR = f"{_CSI}?25l", f"{_CSI}?25h"
_UNCERTAIN = re.compile(f"(?:[{FIRST_UNCERTAIN}-\U0010ffff]{CONTINUATION}*)+")
_NO_WRAP = f"{_CSI}?7l"
# Textual keeps wrapping off until it exits, except on Windows.
_USUAL_WRAP = f"{_CSI}?7h" if sys.platform == "win32" else ""


class _Terminal(NamedTuple):
    """The part of a `Look` that the output depends on."""

    theme: str
    colours: int
    ascii_only: bool
    console_font: bool


def encode_changes(old: Canvas | None, new: Canvas) -> str:
    """The output that turns one picture into the other; empty if they are the same."""
    parts, attributes, look = [], _PLAIN, new.look
    terminal = _Terminal(look.settings.theme, look.colours, look.ascii_only, look.console_font)
    for y, x, end in new.changes_since(old):
        output, attributes = _encode_span(new.span(y, x, end), x, y, attributes, terminal)
        parts.append(output)
    if old and not parts and old.caret == new.caret:
        return ""
    hide = _HIDE_CURSOR if old is None or old.caret is not None else ""
    # The hidden cursor is parked at the top left, so that a terminal that shrinks does not scroll.
    cursor = _move_to(0, 0) if new.caret is None else _move_to(*new.caret) + _SHOW_CURSOR
    return f"{hide}{''.join(parts)}{_CSI}0m{cursor}"


@lru_cache(maxsize=512)
def _encode_span(
    span: str, x: int, y: int, attributes: _Attributes, terminal: _Terminal
) -> tuple[str, _Attributes]:
    """The output for these cells, and the attributes after it. Cached, as footers and borders repeat."""
    parts, theme, colours = [_move_to(x, y)], terminal.theme, terminal.colours
    # One check for the whole span saves a call of `_text` for each run.
    is_simple = not terminal.ascii_only and CONTINUATION not in span and not _UNCERTAIN.search(span)
    for cells, style in runs_of(span):
        codes, attributes = _change(attributes, style, cells.isspace(), theme, colours)
        parts += codes, cells if is_simple else _text(cells, x, y, terminal)
        x += len(cells)
    return "".join(parts), attributes


def segments_of(canvas: Canvas, y: int) -> list[Segment]:
    """A row for Rich, with blanks where it measures text as narrower than its cells."""
    look, segments = canvas.look, []
    for cells, style in runs_of(canvas.span(y, 0, canvas.width)):
        text = _plain(cells, look.console_font) if look.ascii_only else text_of(cells)
        padding = " " * (len(cells) - cell_len(text))
        segments.append(Segment(text + padding, rich_style(style, look.settings.theme, look.colours)))
    return segments


def _move_to(x: int, y: int) -> str:
    return f"{_CSI}{y + 1};{x + 1}H"


def _text(cells: str, x: int, y: int, terminal: _Terminal) -> str:
    if terminal.ascii_only:
        return _plain(cells, terminal.console_font)
    return text_of(_UNCERTAIN.sub(lambda found: _kept_in_place(found[0], x + found.start(), y), cells))


@lru_cache(maxsize=512)
def _plain(cells: str, console_font: bool) -> str:
    nearest = in_console_font if console_font else in_ascii
    return "".join(nearest(text_of(cell))[:1] or "?" for cell in cells)


def _kept_in_place(cells: str, x: int, y: int) -> str:
    """Blanks first, in case the terminal draws it narrower. If wider, what follows is written over it."""
    # A terminal would join whatever comes next to a joiner at the end.
    text = f"{_move_to(x, y)}{_NO_WRAP}{text_of(cells).rstrip(JOINER)}{_USUAL_WRAP}"
    return f"{' ' * len(cells)}{text}{_move_to(x + len(cells), y)}"


@cache
def _change(
    old: _Attributes, cell_style: CellStyle, is_blank: bool, theme: str, colours: int
) -> tuple[str, _Attributes]:
    """The shortest sequence that sets this style, and the attributes after it."""
    style = rich_style(cell_style, theme, colours)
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
