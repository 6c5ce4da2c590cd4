"""Grouping a hand in the player's own way, which the table then keeps."""

from gintui.engine.errors import N_
from gintui.engine.solver import best_melds
from gintui.storage.hand_layout import Layout, Order
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui import navigation
from gintui.ui.drawing.blocks import Block
from gintui.ui.input import controls
from gintui.ui.melds import scene as scenes
from gintui.ui.melds.screen import MeldScreen


class GroupingScreen(MeldScreen):
    CONTROLS = (*MeldScreen.CONTROLS, controls.MELDS)
    CONFIRM_LABEL = N_("Keep")
    SHOWS_TUTOR = False

    def __init__(self, request: navigation.Grouping) -> None:
        super().__init__(request.update, best_melds(request.update.view.hand))
        self.draft = (
            request.layout if request.layout.order is Order.OWN and request.layout.groups else self.best
        )
        self.chosen, self._keep = request.chosen, request.keep

    def above(self) -> tuple[Block, ...]:
        return scenes.own_grouping_guide()

    def instruction(self) -> Phrase:
        return say(_("{key} keeps this grouping on the table."), key=Strong("Enter"))

    def action_confirm(self) -> None:
        # If the best grouping is kept, the hand goes on being grouped automatically.
        self._keep(Layout(Order.MELDS) if self.draft == self.best else self.draft)
        self.close()

    action_melds = action_confirm
