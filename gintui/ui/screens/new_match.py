"""Choosing an opponent and rules."""

from collections.abc import Sequence
from functools import partial

from gintui.bots.levels import LEVELS
from gintui.engine.rules import PRESETS, Rules, house_rules
from gintui.play.library import OPPONENTS
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.text.rules import preset_name, preset_summary, rules_label
from gintui.ui import controls, screens
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Scene, Space, Words
from gintui.ui.draw.menus import Emblem, Entry, Menu, chooser
from gintui.ui.look import Colour
from gintui.ui.scenes.parts import opponent_name
from gintui.ui.screens.menu import MenuScreen, beside
from gintui.ui.widgets.bars import Heading

_OPPONENT_ROW, _PRESET_ROW, _HOUSE_ROW, _DEAL_ROW = range(4)


class NewMatchScreen(MenuScreen):
    CONTROLS = (*MenuScreen.CONTROLS, controls.SIDEWAYS)

    def __init__(self, opponent: str, rules: Rules) -> None:
        super().__init__()
        self._opponent, self._rules = opponent, rules
        self._changes = house_rules(rules)
        self.chosen = _DEAL_ROW

    @property
    def rules(self) -> Rules:
        return self._rules

    def heading(self) -> Heading:
        return [((Strong(_("New match")),), ())]

    def offers(self) -> Sequence[Control]:
        change = (controls.SIDEWAYS,) if self.chosen < _HOUSE_ROW else ()
        confirm = controls.CONFIRM.called(N_("Change") if self.chosen == _HOUSE_ROW else N_("Start"))
        return (controls.UP_DOWN, *change, confirm, controls.HELP, controls.BACK)

    def entries(self) -> Sequence[Entry]:
        changes = len(house_rules(self._rules))
        changed = _("{count} changed").format(count=changes) if changes else _("none")
        return (
            chooser(_("Opponent"), opponent_name(self._opponent)),
            chooser(_("Rules"), preset_name(self._rules.preset)),
            Entry(_("House rules"), "house_rules", (changed,)),
            Entry(_("Deal the cards"), "deal"),
        )

    def scene(self, menu: Menu) -> Scene:
        level = LEVELS.get(self._opponent)
        opponent = _(level.summary) if level else _("Two people take turns at this keyboard.")
        rules = rules_label(self._rules) if house_rules(self._rules) else preset_summary(self._rules.preset)
        notes = (Words(((note,),), Colour.DIM, narrow_rows=2) for note in (opponent, rules))
        return (Space(3), Emblem(_("Gin Rummy")), Space(3), menu, Space(2), *notes, Space(2))

    def action_sideways(self, step: int) -> None:
        if self.chosen == _OPPONENT_ROW:
            self._opponent = beside(OPPONENTS, self._opponent, step)
        elif self.chosen == _PRESET_ROW:
            self._rules = Rules(beside(tuple(PRESETS), self._rules.preset, step), **self._changes)

    def action_house_rules(self) -> None:
        self.app.push_screen(screens.HouseRulesScreen(self._rules, self._keep_rules))

    async def action_confirm(self) -> None:
        await self.run_action("house_rules" if self.chosen == _HOUSE_ROW else "deal")

    async def action_deal(self) -> None:
        await self.gin.library.remember(self._opponent, self._rules)
        await self.gin.sit(partial(self.gin.library.start, self._opponent, self._rules))

    def _keep_rules(self, rules: Rules) -> None:
        self._rules, self._changes = rules, house_rules(rules)
