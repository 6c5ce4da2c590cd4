"""The legal moves of the player to move. It holds no hidden card, so it is part of a view.

Phase        Move            Leads to
OFFER        pass            OFFER for the dealer, then STOCK_ONLY
             take            DISCARD
STOCK_ONLY   draw            DISCARD
DRAW         draw, take      DISCARD
DISCARD      discard         DRAW; at the end of the stock OVER or, with the fiftieth card, LAST_OFFER
             knock, biggin   DEFEND
LAST_OFFER   pass            OVER
             take            DISCARD, where only a knock will do
DEFEND       defend          OVER

A deal begins at OFFER, or with eleven cards at DISCARD.
"""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

from gintui.engine import solver
from gintui.engine.cards import Card, Cards, first_repeat, without
from gintui.engine.errors import IllegalMove, Refusal
from gintui.engine.melds import Arrangement, Melds, arrange, check_meld, layable
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.engine.rules import Rules, big_gin_pays


class Phase(Enum):
    OFFER = "offer"
    STOCK_ONLY = "stock_only"
    DRAW = "draw"
    DISCARD = "discard"
    LAST_OFFER = "last_offer"
    DEFEND = "defend"
    OVER = "over"


# The verbs of each phase, and the default refusal of any other.
_PHASES: Mapping[Phase, tuple[tuple[Verb, ...], Refusal]] = {
    Phase.OFFER: ((Verb.TAKE, Verb.PASS), Refusal.UPCARD_ON_OFFER),
    Phase.STOCK_ONLY: ((Verb.DRAW,), Refusal.MUST_DRAW_STOCK),
    Phase.DRAW: ((Verb.DRAW, Verb.TAKE), Refusal.DRAW_FIRST),
    Phase.DISCARD: ((Verb.DISCARD, Verb.KNOCK, Verb.BIG_GIN), Refusal.ALREADY_DREW),
    Phase.LAST_OFFER: ((Verb.TAKE, Verb.PASS), Refusal.LAST_CARD_ON_OFFER),
    Phase.DEFEND: ((Verb.DEFEND,), Refusal.MUST_DEFEND),
    Phase.OVER: ((), Refusal.DEAL_IS_OVER),
}


class Decision(NamedTuple):
    rules: Rules
    phase: Phase
    hand: Cards
    knock_limit: int
    upcard: Card | None = None
    just_taken: Card | None = None
    must_knock: bool = False
    knock: Arrangement | None = None

    def allows(self, verb: Verb) -> bool:
        """Whether some move with this verb is legal."""
        if self._refusal(verb):
            return False
        if verb is Verb.BIG_GIN:
            return solver.deadwood(self.hand) == 0
        return verb is not Verb.KNOCK or bool(self.knock_discards())

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move. Of the ways to show one knock, Big Gin or defence, only the best is listed."""
        if self.phase is Phase.DEFEND:
            return (self.best_defence(),)
        moves = [move for move in (TAKE, PASS, DRAW) if self.allows(move.verb)]
        if self.allows(Verb.DISCARD):
            moves += (Move(Verb.DISCARD, card) for card in self.discards())
        moves += map(self.best_knock, self.knock_discards())
        if self.allows(Verb.BIG_GIN):
            moves.append(self.big_gin())
        return tuple(moves)

    def discards(self) -> Mapping[Card, int]:
        """Each card that may be discarded, with the least deadwood it leaves."""
        return _discards(self.hand, self.just_taken)

    def knock_discards(self) -> Cards:
        """The discards with which a knock is legal."""
        if self.phase is not Phase.DISCARD:
            return ()
        return tuple(card for card, left in self.discards().items() if left <= self.knock_limit)

    def has_gin(self) -> bool:
        return self.phase is Phase.DISCARD and min(self.discards().values()) == 0

    def big_gin_pays(self) -> bool:
        """Whether there is a Big Gin to show, worth at least the plain gin that it contains."""
        return self.allows(Verb.BIG_GIN) and big_gin_pays(self.rules)

    def big_gin(self) -> Move:
        return Move(Verb.BIG_GIN, None, solver.best_melds(self.hand).melds)

    def best_knock(self, discard: Card | None = None) -> Move:
        """The knock or Big Gin that scores best, with this discard if one is named. Raises if illegal."""
        self.check_verb(Verb.KNOCK)
        if self.big_gin_pays() and not discard:
            return self.big_gin()
        if discard:
            shown = solver.after_discard(self.hand, discard)
        else:
            discard, shown = solver.best_discard(self.hand, keep=self.just_taken)
        move = Move(Verb.KNOCK, discard, shown.melds)
        self.check(move)
        return move

    def with_best_melds(self, move: Move) -> Move:
        """A knock or Big Gin that names no melds, made playable. Any other move is returned as it is."""
        if move.verb is Verb.BIG_GIN:
            return self.big_gin()
        return self.best_knock(move.card) if move.verb is Verb.KNOCK else move

    def open_melds(self) -> Melds:
        """The knocker's melds, if cards may be laid off on them."""
        return self.knock.melds if self.knock and may_lay_off(self.rules, self.knock) else ()

    def possible_layoffs(self) -> Cards:
        return layable(self.open_melds(), self.hand)

    def best_defence(self) -> Move:
        self.check_verb(Verb.DEFEND)
        shown = solver.best_layoffs(self.hand, self.open_melds())
        return Move(Verb.DEFEND, None, shown.melds, shown.laid_off)

    def check_verb(self, verb: Verb) -> None:
        if refusal := self._refusal(verb):
            raise IllegalMove(refusal, card=self.upcard)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless the move is legal."""
        self.check_verb(move.verb)
        if move.card:
            self._check_discard(move.card)
        if move.verb is Verb.KNOCK:
            self._check_shown(move)
            self._check_limit(self.shown(move).deadwood)
        if move.verb is Verb.BIG_GIN:
            self._check_shown(move)
            if self.shown(move).loose:
                raise IllegalMove(Refusal.BIG_GIN_NEEDS_ALL)
        if move.verb is Verb.DEFEND:
            self._check_shown(move)
            self._check_layoffs(move.laid_off)

    def shown(self, move: Move) -> Arrangement:
        """The hand as a knock or a defence lays it down."""
        return arrange((card for card in self.hand if card != move.card), move.melds, move.laid_off)

    def _refusal(self, verb: Verb) -> Refusal | None:
        verbs, usual = _PHASES[self.phase]
        if verb is Verb.BIG_GIN and self.rules.big_gin_bonus is None:
            return Refusal.NO_BIG_GIN
        if verb not in verbs:
            if verb is Verb.DEFEND and self.phase is not Phase.OVER:
                return Refusal.NOBODY_KNOCKED
            return Refusal.PASSING_IS_OVER if (verb, self.phase) == (Verb.PASS, Phase.DRAW) else usual
        if verb is Verb.DISCARD and self.must_knock:
            return Refusal.MUST_KNOCK
        if verb is Verb.TAKE and self.phase is Phase.LAST_OFFER and self.upcard:
            # Any Big Gin contains a gin, so looking for a knock is enough.
            _, shown = solver.best_discard((*self.hand, self.upcard), keep=self.upcard)
            return Refusal.LAST_CARD_NEEDS_KNOCK if shown.deadwood > self.knock_limit else None
        return None

    def _check_discard(self, card: Card) -> None:
        if card not in self.hand:
            raise IllegalMove(Refusal.NOT_HELD, card=card)
        if card == self.just_taken:
            raise IllegalMove(Refusal.JUST_TAKEN, card=card)

    def _check_shown(self, move: Move) -> None:
        cards = [*chain(*move.melds), *move.laid_off]
        for card in cards:
            if card not in self.hand:
                raise IllegalMove(Refusal.NOT_HELD, card=card)
            if card == move.card:
                raise IllegalMove(Refusal.DISCARD_IN_MELD, card=card)
        if repeated := first_repeat(cards):
            raise IllegalMove(Refusal.USED_TWICE, card=repeated)
        for meld in move.melds:
            check_meld(meld)

    def _check_limit(self, deadwood: int) -> None:
        if deadwood > self.knock_limit:
            refusal = Refusal.OVER_LIMIT if self.knock_limit else Refusal.NEEDS_GIN
            raise IllegalMove(refusal, deadwood=deadwood, limit=self.knock_limit)

    def _check_layoffs(self, cards: Cards) -> None:
        if not cards or not self.knock:
            return
        if not may_lay_off(self.rules, self.knock):
            raise IllegalMove(Refusal.LAYOFF_ON_GIN)
        if misfits := without(cards, *layable(self.knock.melds, cards)):
            raise IllegalMove(Refusal.LAYOFF_DOES_NOT_FIT, card=misfits[0])


def may_lay_off(rules: Rules, knock: Arrangement) -> bool:
    return bool(knock.deadwood) or rules.layoff_on_gin


@lru_cache(maxsize=4)
def _discards(hand: Cards, kept: Card | None) -> Mapping[Card, int]:
    """Cached, as one frame of the table asks six times."""
    return MappingProxyType({card: solver.deadwood(without(hand, card)) for card in hand if card != kept})
