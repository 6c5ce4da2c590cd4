"""A screen of a match in play: it has the match's heading, and a prompt line for its messages."""

from gintui.engine.rules import Rules
from gintui.play.seat import Update
from gintui.text.lesson import advice
from gintui.text.phrases import Phrase, Strong, plain
from gintui.ui import navigation
from gintui.ui.common.heading import daily_heading, match_heading
from gintui.ui.common.talking import TalkingScreen
from gintui.ui.drawing.blocks import Words, advice_band
from gintui.ui.drawing.look import Colour
from gintui.ui.toolkit.frame import Heading


class MatchScreen(TalkingScreen):
    PLAYS_MOVES = KEEPS_STATUS_BAR = True
    SHOWS_TUTOR = True
    """Whether the lesson's advice applies on this screen."""

    def __init__(self, update: Update) -> None:
        super().__init__()
        self.update = update
        self._heading: tuple[object, Heading] = None, ()

    @property
    def rules(self) -> Rules:
        return self.update.view.rules

    @property
    def room(self) -> str | None:
        return self.update.online_id

    def on_screen_resume(self) -> None:
        self.close_if_outdated()

    def close_if_outdated(self) -> None:
        """A clock can end a defence or a match while the player is still arranging cards for it."""
        table = next((each for each in self.app.screen_stack if isinstance(each, MatchScreen)), self)
        if self.room and self.app.screen is self and _stage(table.update) != _stage(self.update):
            self.close()
            self.app.redraw()

    def heading(self) -> Heading:
        """Kept between frames, as it has many forms and changes only with the score."""
        update, view = self.update, self.update.view
        if (key := (self.app.look, view.sheet, view.deal_number, view.seat)) != self._heading[0]:
            heading = match_heading(view, update.names, update.shared, update.practice)
            self._heading = key, daily_heading(view, update.names, *update.daily) if update.daily else heading
        return self._heading[1]

    @property
    def has_place_for_notice(self) -> bool:
        return True

    def prompt(self, phrase: Phrase) -> Words:
        """The line that says what to do, unless there is a notice. In the lesson, the tutor says it."""
        if self.update.advice and self.SHOWS_TUTOR:
            phrases = (advice(self.update.advice), *([(Strong(plain(self.notice)),)] if self.notice else []))
            return advice_band(*phrases)
        return Words((self.notice or phrase,), Colour.ACCENT if self.notice else Colour.TEXT, narrow_rows=2)

    def action_score(self) -> None:
        self.app.open(navigation.Score(self.update))


def _stage(update: Update) -> object:
    view = update.view
    return view.deal_number, view.knocker, view.result, view.sheet.is_over
