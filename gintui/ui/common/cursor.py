"""The player's own hand: how it is laid out, and which card is chosen."""

from dataclasses import replace

from gintui.engine.cards import Card, Cards
from gintui.engine.moves import Verb
from gintui.engine.view import View
from gintui.storage.hand_layout import Layout
from gintui.ui.cards import grouping


class HandCursor:
    def __init__(self, layout: Layout, view: View) -> None:
        self._hand: Cards = ()
        self.layout = layout if view.knock else replace(layout, laid_off=())
        self.chosen: Card | None = None
        self.by_player = False
        """Whether the player chose the card, rather than the cursor landing on it."""
        self.clicked: Card | None = None
        """The chosen card, if a click chose it. A second click then plays it."""
        self.choices = 0
        """How many choices have been made, so that a late hint can tell if one came after it."""
        self.row_before_draw: Cards | None = None
        """How the cards lay, if one has since come from the stock and may have moved them."""
        self.follow(view)

    @property
    def row(self) -> Cards:
        return grouping.in_row(self.layout)

    def follow(self, view: View) -> None:
        if view.hand != self._hand:
            drew = self._hand and view.new_card and view.events and view.events[-1].verb is Verb.DRAW
            self.row_before_draw = self.row if drew else None
            self._hand, self.layout = view.hand, grouping.laid_out(self.layout, view.hand)
            self.chosen, self.by_player, self.clicked = view.new_card, False, None

    def choose(self, card: Card) -> None:
        self.chosen, self.by_player, self.clicked = card, True, None
        self.choices += 1
