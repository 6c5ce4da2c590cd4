"""Opening a table in the lobby."""

from collections.abc import Sequence

from gintui.engine.rules import Rules, rule_values
from gintui.text.i18n import N_, _
from gintui.text.phrases import printable
from gintui.text.rule_names import key_name, value_name
from gintui.ui.rules.form import RulesForm
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import Command

_DISCARDS_ROW = 1


class ChallengeScreen(RulesForm):
    HEADING, LAST_ENTRY, ENTER = N_("Open a table"), N_("Open the table"), N_("Open")

    def __init__(self, rules: Rules, invited: str | None) -> None:
        self._invited, self._with_code = invited, False
        super().__init__(rules)

    def choosers(self) -> Sequence[Entry[Command]]:
        whom = chooser(_("For"), _("A friend") if self._with_code else _("Anyone"))
        return (
            Entry(_("For"), None, (printable(self._invited),)) if self._invited else whom,
            chooser(key_name("open_discards"), value_name(self.rules.open_discards)),
        )

    def note(self) -> str:
        if self.chosen == _DISCARDS_ROW:
            return _("For a move a day, open the discards: nobody need remember them.")
        if self._invited:
            return _("The invitation waits in their lobby.")
        if self._with_code:
            return _("You get a code to give your friend.")
        return _("It is listed in the lobby for as long as you are on.")

    def change(self, row: int, step: int) -> None:
        if row == _DISCARDS_ROW:
            keys = rule_values(self.rules) | {"open_discards": not self.rules.open_discards}
            self.keep_rules(Rules(self.rules.preset, **keys))
        elif not self._invited:
            self._with_code = not self._with_code

    async def submit(self) -> None:
        await self.lobby.open_challenge(self.rules, self._with_code, self._invited)
        self.close()
