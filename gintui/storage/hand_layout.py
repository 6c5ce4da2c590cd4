"""The order and grouping of a player's hand on screen. Private to that player; the rules ignore it."""

from dataclasses import dataclass
from enum import Enum
from itertools import chain

from gintui.engine.cards import Cards, without

MAX_GROUPS = 3


class Order(Enum):
    MELDS = "melds"
    SUIT = "suit"
    RANK = "rank"
    OWN = "own"


@dataclass(frozen=True, slots=True)
class Layout:
    order: Order = Order.MELDS
    groups: tuple[Cards, ...] = ()
    loose: Cards = ()
    laid_off: tuple[Cards, ...] = ()
    """During a defence, the cards placed so far on each of the knocker's melds."""

    @property
    def lists_cards(self) -> bool:
        """True of the player's own order and of a defence. The other orders are computed from the hand."""
        return self.order is Order.OWN or bool(self.laid_off)

    def holding(self, hand: Cards) -> "Layout":
        """This layout for a hand that may have changed: cards that left are dropped, new ones come last."""
        if not self.lists_cards:
            return Layout(self.order)
        unplaced = hand

        def still_held(cards: Cards) -> Cards:
            nonlocal unplaced
            held = tuple(card for card in dict.fromkeys(cards) if card in unplaced)
            unplaced = without(unplaced, *held)
            return held

        groups = tuple(filter(None, map(still_held, self.groups)))
        laid_off = tuple(map(still_held, self.laid_off))
        loose = (*chain(*groups[MAX_GROUPS:]), *still_held(self.loose))
        return Layout(self.order, groups[:MAX_GROUPS], loose + unplaced, laid_off)

    def for_next_deal(self) -> "Layout":
        return Layout(Order.MELDS if self.order is Order.OWN else self.order)
