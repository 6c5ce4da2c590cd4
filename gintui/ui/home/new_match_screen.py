"""Choosing an opponent and rules."""

from collections.abc import Sequence

from gintui.bots.levels import LEVELS
from gintui.engine.rules import Rules
from gintui.play.library import OPPONENTS
from gintui.text.i18n import N_, _
from gintui.ui.cards.parts import opponent_name
from gintui.ui.rules.form import RulesForm
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import beside


class NewMatchScreen(RulesForm):
    HEADING, LAST_ENTRY, ENTER = N_("New match"), N_("Deal the cards"), N_("Start")

    def __init__(self, opponent: str, rules: Rules) -> None:
        self._opponent = opponent
        super().__init__(rules)

    def choosers(self) -> Sequence[Entry]:
        return (chooser(_("Opponent"), opponent_name(self._opponent)),)

    def note(self) -> str:
        level = LEVELS.get(self._opponent)
        return _(level.summary) if level else _("Two people take turns at this keyboard.")

    def change(self, row: int, step: int) -> None:
        self._opponent = beside(OPPONENTS, self._opponent, step)

    async def action_agree(self) -> None:
        await self.gin.library.remember(self._opponent, self.rules)
        await self.gin.sit(lambda: self.gin.library.start(self._opponent, self.rules))
