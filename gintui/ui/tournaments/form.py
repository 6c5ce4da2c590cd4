"""Scheduling a tournament."""

from collections.abc import Sequence
from math import ceil

from gintui.engine.rules import Rules
from gintui.play.clock import MINUTE, TIME_CONTROLS, USUAL, now
from gintui.play.club.tournaments import (
    MAX_NAME,
    MAX_ROUNDS,
    USUAL_MINUTES_AHEAD,
    USUAL_ROUNDS,
    GetTournament,
    Plan,
    Schedule,
    checked_name,
    checked_start,
)
from gintui.play.club.typed_times import parse_start
from gintui.play.club.wording import clock_name, clock_summary, kind_name, kind_summary, start_time, time_left
from gintui.text.i18n import N_, _
from gintui.text.phrases import say
from gintui.text.rule_names import value_name
from gintui.ui import navigation
from gintui.ui.drawing.cells import shorten
from gintui.ui.rules.form import RulesForm
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import Command, cycled

_NAME, _STARTS, _KIND, _ROUNDS, _CLOCK, _RATED = range(6)
_KINDS: tuple[int | None, ...] = (None, 2, 4, 6, 8)


class ScheduleScreen(RulesForm):
    HEADING, LAST_ENTRY, ENTER = N_("Schedule a tournament"), N_("Schedule it"), N_("Schedule")

    def __init__(self, organiser: str) -> None:
        self._title = _("{name}'s tournament").format(name=organiser)[:MAX_NAME]
        self._starts: float = (ceil(now() / MINUTE) + USUAL_MINUTES_AHEAD) * MINUTE
        self._deals, self._rounds, self._control, self._is_rated = _KINDS[0], USUAL_ROUNDS, USUAL, True
        super().__init__(Rules())

    def choosers(self) -> Sequence[Entry[Command]]:
        rated = chooser(_("Rated"), value_name(self._is_rated))
        return (
            Entry(_("Name"), self._ask_for_name, (shorten(self._title, 24),)),
            Entry(_("Starts"), self._ask_for_start, (start_time(self._starts),)),
            chooser(_("Kind"), kind_name(self._deals)),
            chooser(_("Rounds"), str(self._rounds)),
            chooser(_("Clock"), clock_name(self._control)),
            Entry(_("Rated"), None, (value_name(False),)) if self._deals else rated,
        )

    def note(self) -> str:
        if self.chosen == _CLOCK:
            return clock_summary(self._control)
        if self.chosen == _STARTS:
            return _("That is in {time}.").format(time=time_left(self._starts - now()))
        return kind_summary(self._deals)

    def change(self, row: int, step: int) -> None:
        if row == _KIND:
            self._deals = cycled(_KINDS, self._deals, step)
        elif row == _ROUNDS:
            self._rounds = cycled(range(1, MAX_ROUNDS + 1), self._rounds, step)
        elif row == _CLOCK:
            self._control = cycled(TIME_CONTROLS, self._control, step)
        elif row == _RATED and not self._deals:
            self._is_rated = not self._is_rated

    async def submit(self) -> None:
        is_rated = self._is_rated and not self._deals
        plan = Plan(self._title, self._starts, self._rounds, self.rules, self._control, is_rated, self._deals)
        report = await self.lobby.ask(GetTournament(await self.lobby.ask(Schedule(plan))))
        self.close()
        self.app.open(navigation.Tournament(report))

    def _ask_for_name(self) -> None:
        async def accept(typed: str) -> None:
            self._title = checked_name(typed)

        ask_text(self, _("Name"), say(_("At most {count} characters."), count=MAX_NAME), accept, self._title)

    def _ask_for_start(self) -> None:
        async def accept(typed: str) -> None:
            self._starts = checked_start(parse_start(typed))

        note = say(
            _("20:00, 2027-01-31 20:00, or +15 for minutes from now. It is {time} now."),
            time=start_time(now()),
        )
        ask_text(self, _("Starts"), note, accept)
