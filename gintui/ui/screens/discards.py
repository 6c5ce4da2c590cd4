"""The discard pile, where the rules leave it open."""

from collections.abc import Sequence

from gintui.engine.cards import SUITS, Cards, by_rank
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import controls
from gintui.ui.controls import Control
from gintui.ui.draw.pages import BLANK, Page, Weight, paragraph
from gintui.ui.screens.paper import PaperScreen
from gintui.ui.widgets.bars import Heading


class DiscardsScreen(PaperScreen):
    CONTROLS = (*PaperScreen.CONTROLS, controls.DISCARDS, controls.CONFIRM)
    WIDEST = 52

    def __init__(self, pile: Cards) -> None:
        super().__init__()
        self._pile = pile

    def heading(self) -> Heading:
        return [((Strong(_("Discards")),), ())]

    def offers(self) -> Sequence[Control]:
        return (controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        if not self._pile:
            return Page(paragraph((_("The discard pile is empty."),), width))
        lines = [*paragraph((_("From the top"),), width, weight=Weight.BOLD)]
        lines += [*paragraph(say("{cards}", cards=self._pile[::-1]), width), BLANK]
        lines += paragraph((_("By suit"),), width, weight=Weight.BOLD)
        for suit in SUITS:
            if cards := by_rank(card for card in self._pile if card.suit == suit):
                lines += paragraph(say("{cards}", cards=cards), width)
        return Page(lines)

    def action_confirm(self) -> None:
        self.close()

    action_discards = action_confirm
