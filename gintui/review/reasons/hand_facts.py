"""Deadwood and live cards in a player's view, which the coach quotes in its reasons."""

from gintui.bots.known_cards import known_cards
from gintui.bots.patterns import deadwood_after_take, melding_pairs, near
from gintui.engine.cards import Card, Cards, by_rank, without
from gintui.engine.solver import best_discard, best_melds, deadwood
from gintui.engine.view import View


class HandFacts:
    """A live card is one that the player has not seen."""

    def __init__(self, view: View) -> None:
        memory = known_cards(view)
        self._hand, self._taken, self._thrown = view.hand, memory.opponent_holds, memory.opponent_discarded
        self.live = by_rank(memory.live)
        self.loose = best_melds(view.hand).loose
        self._melding_draws: dict[Card | None, dict[Card, int]] = {}
        self.turns_left = view.draws_left // 2
        """The player's own draws after this turn, if nobody takes."""

    def deadwood_without(self, card: Card) -> int:
        return deadwood(without(self._hand, card))

    def deadwood_with(self, upcard: Card) -> int:
        return deadwood_after_take(upcard, self._hand)

    def meld_with(self, upcard: Card) -> Cards:
        """The other cards of the meld that it would be in, after the best discard."""
        _, after = best_discard((*self._hand, upcard), keep=upcard)
        return next((without(meld, upcard) for meld in after.melds if upcard in meld), ())

    def melding_draws(self, discard: Card | None = None) -> dict[Card, int]:
        """The live cards that would join a meld after this discard, with the deadwood that each leaves."""
        if discard not in self._melding_draws:
            self._melding_draws[discard] = self._melding_with(
                without(self._hand, discard) if discard else self._hand
            )
        return self._melding_draws[discard]

    def _melding_with(self, kept: Cards) -> dict[Card, int]:
        """A card that only trades one meld for another does not count."""
        now, found = best_melds(kept), {}
        for new in (new for new in self.live if melding_pairs(new, kept)):
            _, after = best_discard((*kept, new), keep=new)
            if new not in after.loose and len(after.loose) < len(now.loose) and after.deadwood < now.deadwood:
                found[new] = after.deadwood
        return found

    def draws_that_meld_with(self, upcard: Card) -> Cards:
        """The live cards that would make a meld of it and a loose card."""
        pairs = melding_pairs(upcard, (*self.live, *self.loose))
        return by_rank(
            {new for pair in pairs if {*pair} & {*self.loose} for new in without(pair, *self.loose)}
        )

    def gin_draws(self, discard: Card | None = None) -> Cards:
        return tuple(card for card, left in self.melding_draws(discard).items() if not left)

    def gin_draws_after_any_discard(self) -> Cards:
        return by_rank({new for card in self._hand for new in self.gin_draws(card)})

    def taken_near(self, card: Card) -> Cards:
        """The cards that the opponent took and holds, and that could be in a meld with this one."""
        partners = {other for pair in melding_pairs(card, (*self.live, *self._taken)) for other in pair}
        return tuple(taken for taken in self._taken if taken in partners)

    def thrown_near(self, card: Card) -> Card | None:
        """The opponent's latest discard of this rank, or else next to this card."""
        close = [thrown for thrown in self._thrown[::-1] if thrown != card and near(card, (thrown,))]
        return min(close, key=lambda thrown: thrown.rank != card.rank, default=None)

    def is_dead(self, card: Card) -> bool:
        """Whether no cards that the opponent could hold would meld with it."""
        return not melding_pairs(card, (*self.live, *self._taken))

    def possible_melds(self, card: Card) -> int:
        """The melds of three that it could be in, with live cards and the player's own."""
        return len(melding_pairs(card, (*self.live, *without(self._hand, card))))
