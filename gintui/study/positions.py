"""The two ways to give a position: as a player describes it, or with its whole history."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

from gintui.engine.cards import DECK, HAND_SIZE, Card, Cards, by_rank, check_distinct, without
from gintui.engine.errors import N_
from gintui.engine.history import History, SeenMove
from gintui.engine.match import Match
from gintui.engine.melds import Melds
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.position import Position, PositionError, sheet_with_scores
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import Sheet
from gintui.engine.view import View, dealt_hand, opponent_takes

# In both, the player to move is seat 0.


class Described(NamedTuple):
    """What a player remembers. `histories.with_made_up_histories` checks it."""

    sheet: Sheet
    hand: Cards
    upcard: Card | None = None
    """With ten cards."""
    took: Card | None = None
    """With eleven cards, if the last came from the pile."""
    taken: Cards = ()
    theirs: Cards = ()
    mine: Cards = ()
    stock: int | None = None
    first: Card | None = None
    is_dealer: bool | None = None

    @classmethod
    def of(cls, view: View) -> "Described":
        """With every discard remembered."""
        recorded = Recorded.of(view)
        start = cls(recorded.sheet, (), first=view.first_upcard, is_dealer=recorded.is_dealer)
        return start.after(view.events, view)

    def after(self, events: Sequence[Event], view: View) -> "Described":
        """Once these moves, which follow this position, have led to this view."""
        assert view.decision
        taken = opponent_takes(view)

        def discards(earlier: Cards, seat: int, held: Cards) -> Cards:
            cards = (each.card for each in events if each.card and each[:2] == (seat, Verb.DISCARD))
            # A card that was discarded twice counts at its later place.
            return without(tuple(dict.fromkeys((*earlier, *cards)[::-1]))[::-1], *held)

        upcard = (self.upcard,) if self.upcard and self.upcard != self.first else ()
        return self._replace(
            hand=by_rank(view.hand),
            upcard=view.upcard if len(view.hand) == HAND_SIZE else None,
            took=view.decision.just_taken,
            taken=by_rank(taken),
            theirs=discards((*self.theirs, *upcard), view.opponent, taken),
            mine=discards(self.mine, view.seat, view.hand),
            stock=view.stock_count,
        )


class Recorded(NamedTuple):
    """A deal from its start. It names no card that the player has not seen."""

    sheet: Sheet
    is_dealer: bool
    history: History
    """Up to a knock, if there is one."""
    knock: tuple[Melds, Cards] | None = None
    """The melds and the deadwood that the opponent has shown."""

    @classmethod
    def of(cls, view: View) -> Self:
        scores = (by_seat(view.seat, *game.scores) for game in view.sheet.games)
        moves = [SeenMove(verb, None if verb is Verb.TAKE else card) for _, verb, card in view.events]
        hand, knock = by_rank(dealt_hand(view.seat, view.hand, view.events)), view.knock
        return cls(
            sheet_with_scores(view.rules, *scores),
            view.dealer == view.seat,
            History(hand, view.first_upcard, tuple(moves[:-1] if knock else moves)),
            (knock.melds, by_rank(knock.loose)) if knock else None,
        )

    def view(self) -> View:
        if self.knock:
            return self.any_match().view(0)
        return Position.from_history(self.sheet, 0, int(not self.is_dealer), self.history).view()

    def any_match(self) -> Match:
        """With arbitrary hidden cards."""
        dealer = int(not self.is_dealer)
        if not self.knock:
            return self.history.replay(self.sheet, 0, dealer, by_rank(DECK))
        melds, loose = self.knock
        shown, hand, moves = (*chain(*melds), *loose), self.history.dealt_hand, self.history.moves
        check_distinct(shown)
        named = (*hand, *filter(None, (self.history.first_upcard, *(move.card for move in moves))))
        hidden = (*without(shown, *named), *without(DECK, *shown))
        before = self.history.replay(self.sheet, 0, dealer, hidden)
        assert before.current
        theirs = before.current.hands[1]
        if (
            before.turn != 1
            or len(theirs) != HAND_SIZE + 1
            or len(shown) < HAND_SIZE
            or without(shown, *theirs)
        ):
            raise PositionError(N_("After these moves the opponent cannot show those cards"))
        verb, face_down = Verb.KNOCK if len(shown) == HAND_SIZE else Verb.BIG_GIN, without(theirs, *shown)
        return before.apply(Move(verb, face_down[0] if face_down else None, melds))
