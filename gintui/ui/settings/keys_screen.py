"""Changing the keys of the table and of the meld arrangement."""

from collections.abc import Sequence

from gintui.storage.keymap import DEFAULT_KEYS
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui.drawing.pages import Cell, Line, Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control, key_label
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen

_ACTIONS = tuple(DEFAULT_KEYS)
_DIRECTED = {
    "left": N_("Choose to the left"),
    "right": N_("Choose to the right"),
    "move_left": N_("Move the card left"),
    "move_right": N_("Move the card right"),
}
_LABELS = {
    binding.setting: control.label
    for guide in controls.KEY_GUIDE.values()
    for control in guide
    for binding in control.bindings
    if not control.bindings[1:]
} | _DIRECTED


class KeysScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.RESET)
    WIDEST = 48

    def __init__(self) -> None:
        super().__init__(len(_ACTIONS), chosen=0)
        self._listening = False

    def heading(self) -> Heading:
        return [((Strong(_("Settings")), " · ", _("Keys")), ())]

    def footer_keys(self) -> Sequence[Control]:
        if self._listening:
            return (controls.BACK.with_label(N_("Cancel")),)
        action = _ACTIONS[self.chosen]
        reset = [controls.RESET] if self.app.look.settings.keys[action] != DEFAULT_KEYS[action] else []
        return (
            controls.SCROLL.with_label(N_("Choose")),
            controls.CONFIRM.with_label(N_("Change")),
            *reset,
            controls.BACK,
        )

    def page(self, width: int) -> Page:
        lines = []
        for row, action in enumerate(_ACTIONS):
            keys = " ".join(
                key_label(key, self.app.look.ascii_only) for key in self.app.look.settings.keys[action]
            )
            shown = _("Press a key") if self._listening and row == self.chosen else keys
            lines.append(
                Line([Cell((_(_LABELS[action]),)), Cell((Strong(shown),), min(width // 3, 16), "right")], row)
            )
        return Page(lines, chosen=range(self.chosen, self.chosen + 1))

    async def typed(self, key: str, text: str) -> bool:
        if not self._listening or key in ("escape", "ctrl+c", ""):
            return False
        self._listening = False
        await self._change(text or key)
        return True

    def action_confirm(self) -> None:
        self._listening = True

    async def action_reset(self) -> None:
        await self._change(None)

    async def action_back(self) -> None:
        if self._listening:
            self._listening = False
        else:
            self.close()

    async def _change(self, key: str | None) -> None:
        try:
            await self.app.library.change_key(_ACTIONS[self.chosen], key)
        finally:
            self.app.apply_settings()
