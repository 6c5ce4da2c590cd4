"""The base of the forms that start a match: their own choices, then the preset and the house rules."""

from collections.abc import Sequence
from typing import ClassVar

from gintui.engine.rules import PRESETS, Rules, house_rules
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.text.rule_names import preset_name, preset_summary, rules_label
from gintui.ui.cards.logo import Logo
from gintui.ui.drawing.blocks import LONGEST_LINE, Scene, Space, Words
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.rules.house_rules_screen import HouseRulesScreen
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Menu, chooser
from gintui.ui.toolkit.menu_screen import Command, MenuScreen, cycled


class RulesForm(MenuScreen):
    CONTROLS = (*MenuScreen.CONTROLS, controls.SIDEWAYS)
    HEADING: ClassVar[str]
    LAST_ENTRY: ClassVar[str]
    ENTER: ClassVar[str]
    """What the footer calls the last entry, which Enter picks from any chooser."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.keep_rules(rules)
        self._preset_row = len(self.choosers())
        self._house_row, self.chosen = self._preset_row + 1, self._preset_row + 2

    def choosers(self) -> Sequence[Entry[Command]]:
        raise NotImplementedError

    def note(self) -> str:
        raise NotImplementedError

    def change(self, row: int, step: int) -> None:
        raise NotImplementedError

    async def submit(self) -> None:
        raise NotImplementedError

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def _opens_an_editor(self) -> bool:
        return self.chosen <= self._house_row and self.entries()[self.chosen].value is not None

    def keep_rules(self, rules: Rules) -> None:
        self._rules, self._changes = rules, house_rules(rules)

    def heading(self) -> Heading:
        return [((Strong(_(self.HEADING)),), ())]

    def footer_keys(self) -> Sequence[Control]:
        change = (controls.SIDEWAYS,) if self.chosen < self._house_row and not self._opens_an_editor else ()
        confirm = controls.CONFIRM.with_label(N_("Change") if self._opens_an_editor else self.ENTER)
        return (controls.UP_DOWN, *change, confirm, controls.HELP, controls.BACK)

    def entries(self) -> Sequence[Entry[Command]]:
        changes = len(house_rules(self._rules))
        changed = _("{count} changed").format(count=changes) if changes else _("none")
        return (
            *self.choosers(),
            chooser(_("Rules"), preset_name(self._rules.preset)),
            Entry(_("House rules"), self._edit_house_rules, (changed,)),
            Entry(_(self.LAST_ENTRY), self.submit),
        )

    def around(self, menu: Menu) -> Scene:
        rules = rules_label(self._rules) if house_rules(self._rules) else preset_summary(self._rules.preset)
        is_long = text_width(rules) > min(self.app.size.width, LONGEST_LINE) - 2
        notes = (
            Words(((self.note(),),), Colour.DIM, narrow_rows=2),
            Words(((rules,),), Colour.DIM, rows=1 + is_long, narrow_rows=2),
        )
        return (Space(2), Logo(_("Gin Rummy")), Space(3), menu, Space(3), *notes, Space(2))

    def action_sideways(self, step: int) -> None:
        if self.chosen < self._preset_row:
            self.change(self.chosen, step)
        elif self.chosen == self._preset_row:
            self._rules = Rules(cycled(tuple(PRESETS), self._rules.preset, step), **self._changes)

    def _edit_house_rules(self) -> None:
        self.app.push_screen(HouseRulesScreen(self._rules, self.keep_rules))

    async def action_confirm(self) -> None:
        await (super().action_confirm() if self._opens_an_editor else self.submit())
