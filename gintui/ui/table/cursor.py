"""The player's own hand at the table: how it is laid out, and which card is chosen."""

from collections.abc import Callable
from dataclasses import replace

from gintui.engine.cards import Card, Cards
from gintui.engine.moves import Verb
from gintui.engine.view import View
from gintui.storage.layout import Layout
from gintui.ui.cards import grouping


class HandCursor:
    def __init__(self, layout: Layout, view: View, keep: Callable[[Layout], None]) -> None:
        """`keep` is told of every change that the player makes to the layout."""
        self._keep = keep
        self._hand: Cards = ()
        self.layout = layout if view.knock else replace(layout, laid_off=())
        self.chosen: Card | None = None
        self.by_player = False
        """Whether the player chose the card, rather than the cursor landing on it."""
        self.choices = 0
        """How many choices have been made, so that a late hint can tell if one came after it."""
        self.row_before_draw: Cards | None = None
        """How the cards lay, if one has since come from the stock and may have moved them."""
        self._clicked_on: Card | None = None
        self.follow(view)

    def follow(self, view: View) -> None:
        if view.hand != self._hand:
            drew = self._hand and view.new_card and view.events[-1].verb is Verb.DRAW
            self.row_before_draw = grouping.in_row(self.layout) if drew else None
            self._hand, self.layout = view.hand, grouping.laid_out(self.layout, view.hand)
            self.chosen, self.by_player, self._clicked_on = view.new_card, False, None

    def choose(self, card: Card) -> None:
        self.chosen, self.by_player, self._clicked_on = card, True, None
        self.choices += 1

    def step(self, step: int) -> None:
        self.choose(grouping.neighbour(grouping.in_row(self.layout), self.chosen, step))

    def kept_its_number(self, index: int) -> bool:
        """Whether the same card had this place before the draw."""
        before, row = self.row_before_draw or (), grouping.in_row(self.layout)
        return index < len(before) and before[index] == row[index]

    def click(self, card: Card) -> bool:
        """Choose the card. True if this is the second click on it."""
        again = card == self._clicked_on
        self.choose(card)
        self._clicked_on = card
        return again

    def arrange(self, layout: Layout) -> None:
        self.layout = grouping.laid_out(layout, self._hand)
        self._keep(self.layout)

    def keep_defence(self, draft: Layout) -> None:
        """The order stays, for the next deal."""
        self.arrange(replace(draft, order=self.layout.order))
