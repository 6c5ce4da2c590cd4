"""Choosing an opponent and rules."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from gintui.bots.levels import LEVELS
from gintui.engine.rules import PRESETS, Rules
from gintui.play.library import OPPONENTS
from gintui.storage.last_choice import Choice
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.text.rules import preset_name, preset_summary
from gintui.ui import controls
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Scene, Space, Words
from gintui.ui.draw.menus import Emblem, Entry, Menu
from gintui.ui.look import Colour
from gintui.ui.screens.menu import MenuScreen
from gintui.ui.widgets.bars import Heading

_OPPONENT_ROW, _RULES_ROW, _DEAL_ROW = range(3)


class NewMatchScreen(MenuScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = controls.bindings(controls.SIDEWAYS, controls.BACK)

    def __init__(self, last: Choice) -> None:
        super().__init__()
        self._opponent, self._preset = last.opponent, last.preset
        self.chosen = _DEAL_ROW

    @property
    def rules(self) -> Rules:
        return Rules(self._preset)

    def heading(self) -> Heading:
        return [((Strong(_("New match")),), ())]

    def offers(self) -> Sequence[Control]:
        change = () if self.chosen == _DEAL_ROW else (controls.SIDEWAYS,)
        return (controls.UP_DOWN, *change, controls.CONFIRM.called(N_("Deal")), controls.HELP, controls.BACK)

    def entries(self) -> Sequence[Entry]:
        level = LEVELS.get(self._opponent)
        return (
            Entry(_("Opponent"), "sideways(1)", (f"◂ {_(level.name) if level else _('A friend')} ▸",)),
            Entry(_("Rules"), "sideways(1)", (f"◂ {preset_name(self._preset)} ▸",)),
            Entry(_("Deal the cards"), "confirm"),
        )

    def scene(self, menu: Menu) -> Scene:
        level = LEVELS.get(self._opponent)
        opponent = _(level.summary) if level else _("Two people take turns at this keyboard.")
        return (
            Space(3),
            Emblem(_("Gin Rummy")),
            Space(3),
            menu,
            Space(2),
            self.prompt((opponent,), Colour.DIM),
            Words(((preset_summary(self._preset),),), Colour.DIM, narrow_rows=2),
            Space(2),
        )

    def action_sideways(self, step: int) -> None:
        if self.chosen == _OPPONENT_ROW:
            self._opponent = _beside(OPPONENTS, self._opponent, step)
        elif self.chosen == _RULES_ROW:
            self._preset = _beside(tuple(PRESETS), self._preset, step)

    async def action_confirm(self) -> None:
        await self.gin.library.remember(Choice(self._opponent, self._preset))
        await self.gin.start_match(self._opponent, self.rules)

    def action_back(self) -> None:
        self.dismiss()


def _beside(options: Sequence[str], current: str, step: int) -> str:
    return options[(options.index(current) + step) % len(options)]
