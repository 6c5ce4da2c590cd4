"""Passing up a gin asks once."""

from time import monotonic
from typing import Any

from gintui.text.phrases import Strong, say
from gintui.ui.screens.base import GinScreen


class GinQuestion:
    def __init__(self, screen: GinScreen[Any]) -> None:
        self._screen = screen
        self._readable_from: float | None = None

    def answered(self, question: str) -> bool:
        """Asks, the first time. True once the player insists, which a bounce of the same key does not."""
        app = self._screen.gin
        if self._readable_from is None:
            self._readable_from = monotonic() + app.pace.glance
        elif app.input_time >= self._readable_from:
            return True
        self._screen.notice = say(question, enter=Strong("Enter"), knock=Strong("k"))
        return False
