"""What the terminal can show.

It is decided from TERM. ssh passes on nothing else, and a host often lacks the terminfo entry of a
newer terminal.
"""

import os
import re
from typing import Any

from textual.app import App

from gintui.storage.settings import Settings
from gintui.text.console_font import is_linux_console
from gintui.ui.drawing.look import Look

_BY_RICH = {"truecolor": 256, "256": 256, "standard": 16, "windows": 16}
# Each matches a whole part of the name, and the first that does decides: `putty-m1` has no colour.
_BY_NAME = (
    (r"m[12]?b?|mono|nc", 0),
    (r"8color", 8),
    (r"(16|88)color", 16),
    (r"256(colou?r)?|direct\d*|24bits?|truecolor", 256),
    (r"ghostty|alacritty|kitty|wezterm|foot|contour|rio|putty|mintty|st|stterm|konsole|vte|gnome|xfce", 256),
    (r"iterm2?|nsterm|vscode|terminal|terminator|terminology|termite|mlterm\d?|hterm|domterm|tmux", 256),
    (r"ansi|pcansi|cons25|vt525", 8),
    (r"vt\d+|wy\d+|wyse\d+", 0),
)


def look_for(app: App[Any], settings: Settings, ascii_only: bool) -> Look:
    """The Linux console gets the layout of ASCII, drawn with the lines that its font has."""
    ascii_only, console = ascii_only or settings.ascii, is_linux_console()
    return Look(_colours(app), ascii_only or console, settings, console_font=console and not ascii_only)


def _colours(app: App[Any]) -> int:
    # Not `app.no_color`, which an empty NO_COLOR sets too.
    if os.environ.get("NO_COLOR"):
        return 0
    parts = re.split(r"[-.+]", os.environ.get("TERM", "").lower())
    fitting = (count for name, count in _BY_NAME if any(re.fullmatch(name, part) for part in parts))
    if is_linux_console():
        return min(next(fitting, 8), 8)
    by_rich = _BY_RICH.get(app.console.color_system or "", 0)
    return by_rich if by_rich == 256 else next(fitting, by_rich)
