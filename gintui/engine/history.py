"""Replays the moves that one seat saw, on a deck whose hidden cards are filled in to fit them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, Card, Cards, check_distinct, without
from gintui.engine.errors import N_, GinError, NotationError
from gintui.engine.match import Match
from gintui.engine.melds import Melds
from gintui.engine.moves import DRAW, TAKE, Move, Verb
from gintui.engine.rules import Rules, turns_up_a_card
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import Sheet


class SeenMove(NamedTuple):
    """A move as one seat saw it. Its own draws name the card, and the opponent's knock need not."""

    verb: Verb
    card: Card | None = None
    melds: Melds = ()


class History(NamedTuple):
    """A deal from its start, as one seat saw it."""

    dealt_hand: Cards
    first_upcard: Card | None
    moves: Sequence[SeenMove]

    def replay(self, sheet: Sheet, seat: int, dealer: int, hidden: Cards) -> Match:
        """The cards of `hidden` that no move names fill the opponent's hand and then the stock, in order."""
        match = Match(sheet).deal(self._deck(sheet.rules, seat == dealer, hidden), dealer)
        for number, move in enumerate(self.moves, 1):
            try:
                match = match.apply(_playable(move, match))
            except GinError as error:
                raise GinError(N_("move {move}: {cause}"), move=number, cause=error) from None
        return match

    def _deck(self, rules: Rules, is_dealer: bool, hidden: Cards) -> Cards:
        hand, upcard = self.dealt_hand, self.first_upcard
        check_first_upcard(rules, upcard)
        own_size, their_size = by_seat(is_dealer, HAND_SIZE + rules.eleven_card_deal, HAND_SIZE)
        if len(hand) != own_size:
            words = N_("The hand must be the {size} cards dealt, not {count}")
            raise NotationError(words, size=own_size, count=len(hand))
        turned_up = (upcard,) if upcard else ()
        known, mine = [*hand, *turned_up], not is_dealer
        # The cards that the opponent has shown to be its own, and the stock with None for each of its draws.
        theirs: list[Card] = []
        draws: list[Card | None] = []
        for number, move in enumerate(self.moves, 1):
            if move.verb is Verb.DRAW:
                if mine != bool(move.card):
                    raise GinError(
                        N_("move {move}: the seat's own draws must name the card, and no others may"),
                        move=number,
                    )
                draws.append(move.card)
                known += filter(None, [move.card])
            elif not mine:
                for card in chain([move.card], *move.melds):
                    if card and card not in known and card not in theirs:
                        theirs.append(card)
            mine ^= move.verb not in (Verb.DRAW, Verb.TAKE)
        check_distinct((*known, *theirs))
        # The opponent gets its cards in the order that it shows them, so each arrives in time.
        theirs += without(hidden, *known, *theirs)
        first, second = by_seat(is_dealer, hand, tuple(theirs[:their_size]))
        rest = iter(theirs[their_size:])
        drawn = [card or next(rest, None) for card in draws]
        dealt, stock = tuple(chain(*zip(first, second, strict=False))), (*filter(None, drawn), *rest)
        if rules.eleven_card_deal:
            return (*dealt, *first[HAND_SIZE:], *stock, *turned_up)
        return (*dealt, *turned_up, *stock)


def check_first_upcard(rules: Rules, card: Card | None) -> None:
    if card and not turns_up_a_card(rules):
        raise NotationError(N_("These rules turn up no first card"))
    if not card and turns_up_a_card(rules):
        raise NotationError(N_("These rules turn up a first card, which is not named"))


def _playable(move: SeenMove, match: Match) -> Move:
    if move.verb in (Verb.DRAW, Verb.TAKE):
        return DRAW if move.verb is Verb.DRAW else TAKE
    card = move.card
    if move.verb is Verb.KNOCK and not card and match.current:
        # The face-down card was not seen. The highest loose card gives the knock its best chance to be legal.
        decision, melded = match.current.decision, set(chain(*move.melds))
        card = max(
            decision.hand, key=lambda held: (held not in melded, held != decision.just_taken, held.points)
        )
    return Move(move.verb, card, move.melds)
