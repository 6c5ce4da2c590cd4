"""What surrounds every screen's body: the title, any warning or message, the keys, and a plea for room."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Size

from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say
from gintui.ui.drawing.look import Look
from gintui.ui.drawing.text import width_of, wrap
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.bars import Heading, KeyBar, MessageBar, TitleBar, WarningBar, key_lines
from gintui.ui.toolkit.pane import Pane
from gintui.ui.toolkit.too_small import MIN_HEIGHT, MIN_WIDTH, TooSmall


def is_cramped(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


class Frame:
    def __init__(self, look: Look) -> None:
        self._title, self._warning, self._message = TitleBar(look), WarningBar(look), MessageBar(look)
        self.keys, self.too_small = KeyBar(look), TooSmall(look)
        self.above: Sequence[Pane[Any]] = (self._title, self._warning)
        self.below: Sequence[Pane[Any]] = (self._message, self.keys, self.too_small)
        self._asked: object = None
        self._rows_left = 0

    def ask_for_room(self, size: Size) -> bool:
        self.too_small.display = cramped = is_cramped(size)
        if cramped:
            self.too_small.show(say(_("Enlarge to {size} to play"), size=f"{MIN_WIDTH}×{MIN_HEIGHT}"))
        return cramped

    def show(
        self,
        size: Size,
        heading: Heading,
        warnings: Sequence[Phrase],
        message: Phrase,
        footer_keys: Sequence[Control],
    ) -> int:
        """`warnings` are forms of one warning, the fullest first. Returns the rows left for the body."""
        asked = (self.keys.look, size, heading, warnings, message, footer_keys)
        if asked == self._asked:
            return self._rows_left
        self._asked, room = asked, size.width - 2
        warning = next(
            (form for form in warnings if width_of(form) <= room), warnings[-1] if warnings else ()
        )
        self._title.show(heading)
        self.keys.styles.height = used = len(key_lines(footer_keys, size.width, self.keys.look))
        self.keys.show(footer_keys)
        for bar, phrase, most in (
            (self._warning, warning, 1 + (size.height > 24)),
            (self._message, message, 3),
        ):
            bar.display = bool(phrase)
            if phrase:
                bar.styles.height = rows = len(wrap(phrase, room, most))
                bar.show(phrase)
                used += rows
        self._rows_left = size.height - 1 - used
        return self._rows_left
