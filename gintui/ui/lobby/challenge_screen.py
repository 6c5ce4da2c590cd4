"""Opening a table in the lobby."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.engine.rules import Rules, rule_values
from gintui.play.clock import TIME_CONTROLS
from gintui.play.club.wording import clock_name, clock_summary
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong, printable, say
from gintui.text.rule_names import key_name, value_name
from gintui.ui import navigation
from gintui.ui.input.controls import Control
from gintui.ui.rules.form import RulesForm
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import Command, cycled

_FOR, _CLOCK, _RATED, _PUBLIC, _DISCARDS = range(5)
_NOTES = {
    _RATED: N_("It moves both ratings, and the coach waits until it ends."),
    _PUBLIC: N_("They see no hidden card, and can replay it afterwards."),
    _DISCARDS: N_("For a move a day, open the discards: nobody need remember them."),
}


class ChallengeScreen(RulesForm):
    HEADING, LAST_ENTRY, ENTER = N_("Open a table"), N_("Open the table"), N_("Open")

    def __init__(self, request: navigation.TableForm) -> None:
        choice = request.choice
        self._invited, self._with_code, self._terms = request.invited, choice.with_code, choice.terms
        super().__init__(choice.rules)

    def heading(self) -> Heading:
        return [((Strong(_("Invite to a match")),), ())] if self._invited else super().heading()

    def entries(self) -> Sequence[Entry[Command]]:
        *choices, last = super().entries()
        return (*choices, Entry(_("Send the invitation"), self.submit) if self._invited else last)

    def footer_keys(self) -> Sequence[Control]:
        send = {self.ENTER: N_("Send")} if self._invited else {}
        return [each.with_label(send.get(each.label, each.label)) for each in super().footer_keys()]

    def choosers(self) -> Sequence[Entry[Command]]:
        whom = chooser(_("For"), _("A friend") if self._with_code else _("Anyone"))
        return (
            Entry(_("For"), None, (printable(self._invited),)) if self._invited else whom,
            chooser(_("Clock"), clock_name(self._terms.clock)),
            chooser(_("Rated"), value_name(self._terms.is_rated)),
            chooser(_("Others may watch"), value_name(self._terms.is_public)),
            chooser(key_name("open_discards"), value_name(self.rules.open_discards)),
        )

    def note(self) -> str:
        if self.chosen == _CLOCK:
            return clock_summary(self._terms.clock)
        if self.chosen in _NOTES:
            return _(_NOTES[self.chosen])
        if self._invited:
            return _("The invitation waits on their home screen.")
        if self._with_code:
            return _("You get a code to give your friend.")
        return _("It is listed in the lobby for as long as you are on.")

    def change(self, row: int, step: int) -> None:
        terms = self._terms
        if row == _DISCARDS:
            keys = rule_values(self.rules) | {"open_discards": not self.rules.open_discards}
            self.keep_rules(Rules(self.rules.preset, **keys))
        elif row == _CLOCK:
            clocks = tuple(dict.fromkeys((None, *TIME_CONTROLS, terms.clock)))
            self._terms = replace(terms, clock=cycled(clocks, terms.clock, step))
        elif row == _RATED:
            self._terms = replace(terms, is_rated=not terms.is_rated)
        elif row == _PUBLIC:
            self._terms = replace(terms, is_public=not terms.is_public)
        elif not self._invited:
            self._with_code = not self._with_code

    async def submit(self) -> None:
        await self.lobby.open_challenge(self.rules, self._with_code, self._invited, self._terms)
        self.close_with(say(_("{name} is invited."), name=self._invited) if self._invited else ())
