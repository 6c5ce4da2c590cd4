"""The discard pile, where the rules leave it open."""

from collections.abc import Sequence

from gintui.engine.cards import SUITS, Cards, by_rank
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.drawing.pages import BLANK, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class DiscardsScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.DISCARDS, controls.CONFIRM)
    WIDEST = 52

    def __init__(self, pile: Cards) -> None:
        super().__init__()
        self._pile = pile

    def heading(self) -> Heading:
        return [((Strong(_("Discards")),), ())]

    def footer_keys(self) -> Sequence[Control]:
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
