"""Counts of deadwood and live cards in a player's view, which the coach quotes in its reasons."""

from gintui.bots.known_cards import known_cards
from gintui.bots.patterns import deadwood_after_take, melding_pairs
from gintui.engine.cards import Card, without
from gintui.engine.solver import best_melds, deadwood
from gintui.engine.view import View

_MAX_CARD_POINTS = 10


class HandFacts:
    """A live card is one that the player has not seen."""

    def __init__(self, view: View) -> None:
        memory = known_cards(view)
        self._hand, self._live, self._taken = view.hand, memory.live, memory.opponent_holds
        self._hidden = (*self._live, *self._taken)
        self.loose = best_melds(view.hand).loose

    def deadwood_without(self, card: Card) -> int:
        return deadwood(without(self._hand, card))

    def deadwood_with(self, upcard: Card) -> int:
        return deadwood_after_take(upcard, self._hand)

    def melds(self, card: Card) -> bool:
        """Whether a card could join the hand and add nothing to its deadwood."""
        return deadwood((*self._hand, card)) <= deadwood(self._hand)

    def live_that_meld(self) -> int:
        return sum(map(self.melds, self._live))

    def live_for(self, card: Card) -> int:
        """The number of live cards that would make a meld with this card and another of the deadwood."""
        partners = {*self.loose} - {card}
        pairs = ({*pair} for pair in melding_pairs(card, (*partners, *self._live)))
        return len({new for pair in pairs if pair & partners for new in pair - partners})

    def live_for_gin(self, discard: Card) -> int:
        kept = without(self._hand, discard)
        # For speed, skip the draws that leave more deadwood than one discard could remove.
        near = (new for new in self._live if deadwood((*kept, new)) <= _MAX_CARD_POINTS)
        return sum(any(not deadwood((*without(kept, card), new)) for card in kept) for new in near)

    def taken_near(self, card: Card) -> Card | None:
        """A card that the opponent took and holds, and that could be in a meld with this one."""
        partners = {other for pair in melding_pairs(card, self._hidden) for other in pair}
        return next((taken for taken in self._taken if taken in partners), None)

    def uses_for_opponent(self, card: Card) -> int:
        """The number of three-card melds that the opponent could make with this card."""
        return len(melding_pairs(card, self._hidden))
