"""The menu behind Esc at the table. It holds whatever a narrow footer leaves out."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from gintui.engine.rules import Rules
from gintui.play.seat import Update
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import controls
from gintui.ui.controls import Control
from gintui.ui.draw.blocks import Plaque, Scene, Space
from gintui.ui.draw.menus import Entry, Menu
from gintui.ui.look import Colour
from gintui.ui.scenes.parts import short_names
from gintui.ui.screens.menu import MenuScreen
from gintui.ui.widgets.bars import Heading


class TableMenu(MenuScreen[str | None]):
    """Answers with the name of one of the table's actions."""

    BINDINGS: ClassVar[list[BindingType]] = controls.bindings(controls.BACK)

    def __init__(self, update: Update, heading: Heading, hand_in_play: bool) -> None:
        super().__init__()
        self._view, self._heading, self._hand_in_play = update.view, heading, hand_in_play
        self._names = short_names(update.names)
        self._resigning = False

    @property
    def rules(self) -> Rules:
        return self._view.rules

    def heading(self) -> Heading:
        return self._heading

    def offers(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry]:
        if self._resigning:
            return (Entry(_("No, play on"), "back"), Entry(_("Yes, resign"), "dismiss('resign')"))
        hand = [
            Entry(_("Arrange melds"), "dismiss('melds')"),
            Entry(_("Change the order"), "dismiss('order')"),
        ]
        return (
            Entry(_("Back to the table"), "back"),
            *(hand if self._hand_in_play else ()),
            Entry(_("Score sheet"), "dismiss('score')"),
            Entry(_("Help"), "dismiss('help')"),
            *([Entry(_("Resign the match"), "ask_to_resign")] if self._view.sheet.winner is None else ()),
            Entry(_("Home"), "dismiss('home')"),
            Entry(_("Quit"), "app.quit"),
        )

    def scene(self, menu: Menu) -> Scene:
        if self._resigning:
            title, winner = _("Resign?"), Strong(self._names[self._view.opponent])
            note = say(_("{winner} wins. This cannot be undone."), winner=winner)
        else:
            title, note = (
                _("Menu"),
                () if self.gin.unsaved else say(_("Every move is saved. Leave any time.")),
            )
        return (
            Space(4),
            Plaque(title.upper(), Colour.PAPER),
            Space(),
            menu,
            Space(),
            self.prompt(note, Colour.DIM),
            Space(4),
        )

    def action_ask_to_resign(self) -> None:
        self._resigning, self.chosen = True, 0

    def action_back(self) -> None:
        self.dismiss(None)
