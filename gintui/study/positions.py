"""The two ways to give a position: as a player describes it, or with its whole history."""

from itertools import chain
from typing import NamedTuple, Self

from gintui.engine.cards import DECK, HAND_SIZE, Card, Cards, by_rank, check_distinct, without
from gintui.engine.errors import N_
from gintui.engine.history import History, SeenMove
from gintui.engine.melds import Melds
from gintui.engine.moves import Move, Verb
from gintui.engine.position import Position, PositionError, sheet_with_scores
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import Sheet
from gintui.engine.view import View, dealt_hand

# In both, the player to move is seat 0.


class Described(NamedTuple):
    """What a player remembers. `histories.fitted` checks it."""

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
        dealer = int(not self.is_dealer)
        if not self.knock:
            return Position.from_history(self.sheet, 0, dealer, self.history).view()
        melds, loose = self.knock
        shown, hand, moves = (*chain(*melds), *loose), self.history.dealt_hand, self.history.moves
        check_distinct(shown)
        named = (*hand, self.history.first_upcard, *(move.card for move in moves if move.card))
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
        return before.apply(Move(verb, face_down[0] if face_down else None, melds)).view(0)
