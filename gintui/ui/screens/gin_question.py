"""Passing up a gin asks once."""

from gintui.text.phrases import Key, Strong, say
from gintui.ui.pace import Glance
from gintui.ui.screens.in_match import MatchScreen


class GinQuestion:
    def __init__(self, screen: MatchScreen) -> None:
        self._screen = screen
        self._glance: Glance | None = None

    def answered(self, question: str) -> bool:
        """Asks, the first time. True once the player insists, which a bounce of the same key does not."""
        app = self._screen.gin
        if self._glance is None:
            self._glance = Glance(app.pace.glance)
        elif self._glance.passed(app.input_time):
            return True
        self._screen.notice = say(question, enter=Strong("Enter"), knock=Key("knock"))
        return False
