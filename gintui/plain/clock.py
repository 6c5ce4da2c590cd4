"""Says what a table's clock shows, and warns before it runs out."""

from gintui.plain.deal_lines import Lines
from gintui.plain.speech import duration
from gintui.play.clock import Clock, Stage, TimeControl, now
from gintui.play.club.terms import Terms
from gintui.play.club.wording import stakes_name
from gintui.play.seat import Update
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

# Twice the screens' warning, because a move has to be heard and typed.
LAST_SECONDS = 20


def terms_lines(terms: Terms) -> Lines:
    yield control_words(terms.clock)
    yield say(_("The match is {stakes}"), stakes=stakes_name(terms.is_rated))


def control_words(control: TimeControl | None) -> Phrase:
    if not control:
        return (_("There is no clock."),)
    words = (
        _("{turn} for each turn, and {reserve} in reserve.")
        if control.reserve_seconds
        else _("{turn} for each turn.")
    )
    return say(words, turn=duration(control.turn_seconds), reserve=duration(control.reserve_seconds))


def clock_words(update: Update) -> Phrase:
    """Empty if no clock is running."""
    if not (clock := _running(update)):
        return ()
    clock = clock.at(now())
    left = duration((clock.left or 0) + clock.grace_left)
    if clock.seat is None:
        return say(_("The next deal begins in {time}"), time=left)
    if clock.seat != update.view.seat:
        return say(_("{name} has {time} left"), name=update.names[clock.seat], time=left)
    if clock.stage is Stage.TURN and clock.left_of_turn and (reserve := clock.reserves_left[clock.seat]):
        words = _("You have {time} for this turn, and {reserve} in reserve")
        return say(words, time=duration(clock.left_of_turn), reserve=duration(reserve))
    return say(_("You have {time} left"), time=left)


class ClockWarnings:
    """Two in a turn: as it begins to use the reserve, and shortly before the time is up."""

    def __init__(self) -> None:
        self._turn: object = None
        self._given: set[bool] = set()

    def seconds_until_next(self, update: Update) -> float | None:
        times = self._still_to_give(update).values()
        return max(min(times) - now(), 0) if times else None

    def due(self, update: Update) -> Phrase:
        due = {is_last for is_last, time in self._still_to_give(update).items() if time <= now()}
        if not due:
            return ()
        self._given |= due
        words = _("Time is running out. {clock}") if True in due else _("You are using your reserve. {clock}")
        return say(words, clock=clock_words(update))

    def _still_to_give(self, update: Update) -> dict[bool, float]:
        """The time of each warning, by whether it is the last."""
        clock, view = _running(update), update.view
        if not (clock and clock.control and clock.deadline and clock.seat == view.seat):
            return {}
        # A draw and its discard are one turn.
        if (turn := (view.deal_number, len(view.events) - bool(view.new_card))) != self._turn:
            self._turn, self._given = turn, set()
        notice = clock.control.warning_seconds(LAST_SECONDS)
        times = {True: clock.deadline - notice}
        if clock.left_of_turn and (reserve_begins := clock.since + clock.left_of_turn) < times[True]:
            times[False] = reserve_begins
        return {is_last: time for is_last, time in times.items() if is_last not in self._given}


def _running(update: Update) -> Clock | None:
    return update.table.running_clock if update.table else None
