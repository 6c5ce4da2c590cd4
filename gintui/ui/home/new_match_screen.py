"""Choosing an opponent and rules."""

from collections.abc import Sequence

from gintui.bots.levels import LEVELS
from gintui.play.library import OPPONENTS
from gintui.text.i18n import N_, _
from gintui.ui import navigation
from gintui.ui.common.names import opponent_name
from gintui.ui.rules.form import RulesForm
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import Command, cycled


class NewMatchScreen(RulesForm):
    HEADING, LAST_ENTRY, ENTER = N_("New match"), N_("Deal the cards"), N_("Start")

    def __init__(self, request: navigation.NewMatch) -> None:
        self._opponent = request.opponent
        super().__init__(request.rules)

    def choosers(self) -> Sequence[Entry[Command]]:
        return (chooser(_("Opponent"), opponent_name(self._opponent)),)

    def note(self) -> str:
        level = LEVELS.get(self._opponent)
        return _(level.summary) if level else _("Two people take turns at this keyboard.")

    def change(self, row: int, step: int) -> None:
        self._opponent = cycled(OPPONENTS, self._opponent, step)

    async def submit(self) -> None:
        await self.app.library.remember(self._opponent, self.rules)
        await self.app.open_table(lambda: self.app.library.start(self._opponent, self.rules))
