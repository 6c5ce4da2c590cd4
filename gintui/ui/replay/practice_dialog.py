"""Choosing a seat and an opponent, to play on from a position of a replay."""

from collections.abc import Sequence
from functools import partial

from gintui.bots.levels import DEFAULT_LEVEL, LEVELS
from gintui.engine.match import Match
from gintui.engine.scoring import SEATS, Pair
from gintui.text.i18n import N_, _
from gintui.text.roster import Roster
from gintui.ui.common.names import opponent_name, short_names
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import Dialog
from gintui.ui.toolkit.menu import Entry, chooser
from gintui.ui.toolkit.menu_screen import Command, MenuScreen, cycled
from gintui.ui.toolkit.screen import BaseScreen


class PracticeDialog(Dialog, MenuScreen):
    CONTROLS = (*MenuScreen.CONTROLS, controls.SIDEWAYS)

    def __init__(
        self,
        opener: BaseScreen,
        position: Match,
        roster: Roster,
        names: Pair[str],
        first: int,
        levels: Pair[str | None],
    ) -> None:
        """The `first` seat is offered first. The opponent is the match's own level, if it had one."""
        note = (_("You play on against the computer, as practice. The original stays as it is."),)
        super().__init__(opener, _("Play from here"), note)
        self._position, self._roster, self._names, self._seats = position, roster, names, (first, 1 - first)
        self._starters = [partial(self._practise, seat) for seat in SEATS]
        own = (levels[1 - first], levels[first])
        self._level = next((level for level in own if level and level in LEVELS), DEFAULT_LEVEL)

    def footer_keys(self) -> Sequence[Control]:
        change = controls.SIDEWAYS.with_label(N_("Opponent"))
        return (controls.UP_DOWN, change, controls.CONFIRM, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        label, names = _("Take {name}'s cards"), short_names(self._names)
        seats = (Entry[Command](label.format(name=names[seat]), self._starters[seat]) for seat in self._seats)
        return (*seats, chooser(_("Opponent"), opponent_name(self._level)))

    def action_sideways(self, step: int) -> None:
        self._level = cycled(tuple(LEVELS), self._level, step)

    async def _practise(self, seat: int) -> None:
        await self.app.open_table(
            partial(self.app.library.practise, self._position, seat, self._roster, self._level)
        )
