"""The hint at the table. The coach is imported only when the first one is asked for."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from gintui.engine.cards import Card
from gintui.engine.errors import GinError
from gintui.play.seat import Seat, Update
from gintui.ui.common.hints import ask_for_hint
from gintui.ui.common.move_screen import MoveScreen
from gintui.ui.drawing.blocks import Words
from gintui.ui.drawing.pages import Page
from gintui.ui.input.guard import REACTION

if TYPE_CHECKING:
    from gintui.review.results import Advice


class Hint:
    def __init__(self, advice: "Advice", opponent: str) -> None:
        from gintui.ui.common.advice import cost_captions, hint_band

        self.card: Card | None = advice.best.card
        self.captions, self._advice = cost_captions(advice), advice
        self.band: Callable[[Card | None, int], Words] = cache(partial(hint_band, advice, opponent))
        """For the chosen card, and the screen's width."""

    @classmethod
    async def of(cls, update: Update) -> "Hint":
        from gintui.review import coach

        return cls(await coach.hint(update.view), update.names[update.view.opponent])

    def table(self, chosen: Card | None, width: int) -> Page:
        from gintui.ui.common.advice import discard_of
        from gintui.ui.table.move_table import move_table

        return move_table(self._advice, discard_of(self._advice, chosen), width)


class TableHint:
    """Fetches one decision's hint, and moves the cursor to it unless the player has chosen a card since."""

    def __init__(self, screen: MoveScreen) -> None:
        self.hint: Hint | None = None
        self._screen = screen
        self._choices_when_asked: int | None = None
        self._revision: int | None = None

    @property
    def is_awaited(self) -> bool:
        """Whether the cursor is about to move."""
        return self._choices_when_asked == self._screen.cursor.choices

    def ask(self, seat: Seat, update: Update) -> None:
        ask_for_hint(seat, update)
        self._choices_when_asked = self._screen.cursor.choices
        if self.hint:
            self._move_cursor(self.hint)

    def follow(self, update: Update) -> None:
        if update.revision != self._revision:
            # A resumed match's hint counts as asked for at the start.
            self._choices_when_asked = 0 if update.hinted else None
            self.hint, self._revision = None, update.revision
        if update.refusal:
            self._choices_when_asked = None
        if update.hinted and update.view.decision and self._screen.can_choose and not self.hint:
            self._screen.run_in_background(partial(self._fetch, update), "coach")

    async def _fetch(self, update: Update) -> None:
        try:
            hint = await Hint.of(update)
        except GinError:
            self._choices_when_asked = None
            raise
        if update.revision == self._revision:
            self.hint = hint
            self._move_cursor(hint)

    def _move_cursor(self, hint: Hint) -> None:
        if hint.card and self.is_awaited:
            self._screen.cursor.choose(hint.card)
            self._screen.app.guard.delay_enter(REACTION)
        self._choices_when_asked = None
