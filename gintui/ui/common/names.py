"""Players' names as the screens show them."""

import re

from gintui.bots.levels import LEVELS
from gintui.engine.scoring import Pair
from gintui.play.seat import HUMAN
from gintui.text.i18n import _
from gintui.text.phrases import printable
from gintui.ui.drawing.cells import shorten

LONGEST_NAME = 16


def short_names(names: Pair[str], width: int = LONGEST_NAME) -> Pair[str]:
    """Shortened to a width. If that would make them the same, their ends are kept instead."""
    # A guest's mark is left out whole, and the dots show that there is more.
    first, second = (re.sub(r" (\(\w*)?…$", "…", shorten(name, width)) for name in names)
    if first == second:
        first, second = (shorten(name.replace(" (guest)", "…"), width, keep_end=True) for name in names)
    return first, second


def opponent_name(level: str | None) -> str:
    if level in (None, HUMAN):
        return _("A friend")
    return _(LEVELS[level].name) if level in LEVELS else printable(str(level))
