"""One deal, from the shuffle to its result. `decision.py` draws the flow of its phases."""

from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, Card, Cards, check_deck, without
from gintui.engine.decision import Decision, Phase
from gintui.engine.melds import Arrangement
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.rules import DEAD_STOCK, MAX_TAKES_IN_A_ROW, Rules, shows_bottom_card
from gintui.engine.scoring import Outcome, Pair, Result, by_seat, score_knock

_DEALT = 2 * HAND_SIZE


class Deal(NamedTuple):
    """A deal, hidden cards included. The top of the stock comes first, the top of the pile last."""

    rules: Rules
    dealer: int
    deck: Cards
    """Empty in a deal built from a position with no history, which cannot be rewound or saved."""
    first_upcard: Card | None
    """In an eleven-card deal, the stock's bottom card if the rules show it."""
    hands: Pair[Cards]
    stock: Cards
    pile: Cards
    turn: int
    phase: Phase = Phase.OFFER
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    takes_in_a_row: int = 0
    face_down: Card | None = None
    knocker: int | None = None
    knock: Arrangement | None = None
    defence: Arrangement | None = None
    result: Result | None = None

    @classmethod
    def start(cls, rules: Rules, dealer: int, deck: Cards) -> "Deal":
        check_deck(deck)
        dealers, others, card, stock = deck[1:_DEALT:2], deck[0:_DEALT:2], deck[_DEALT], deck[_DEALT + 1 :]
        if not rules.eleven_card_deal:
            return cls(
                rules, dealer, deck, card, by_seat(dealer, dealers, others), stock, (card,), 1 - dealer
            )
        hands, bottom = (
            by_seat(dealer, dealers, (*others, card)),
            stock[-1] if shows_bottom_card(rules) else None,
        )
        return cls(rules, dealer, deck, bottom, hands, stock, (), 1 - dealer, Phase.DISCARD)

    def rewound(self) -> "Deal":
        """This deal before its first move."""
        return Deal.start(self.rules, self.dealer, self.deck)

    @property
    def knock_limit(self) -> int:
        if not (self.rules.oklahoma and self.first_upcard):
            return self.rules.knock_limit
        return 0 if self.first_upcard.rank == 1 and self.rules.ace_means_gin else self.first_upcard.points

    @property
    def doubled(self) -> bool:
        return bool(self.rules.spades_double and self.first_upcard and self.first_upcard.suit == "S")

    @property
    def bottom_card(self) -> Card | None:
        """Of the stock, if both players see it."""
        return self.first_upcard if self.rules.eleven_card_deal else None

    @property
    def hidden_stock(self) -> Cards:
        return self.stock[:-1] if self.bottom_card else self.stock

    @property
    def upcard(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def draws_left(self) -> int:
        return len(self.stock) - DEAD_STOCK

    @property
    def decision(self) -> Decision:
        took = self.events and self.events[-1].verb is Verb.TAKE
        just_taken = self.events[-1].card if took else None
        must_knock = bool(just_taken) and self.draws_left == 0
        hand = self.hands[self.turn]
        return Decision(
            self.rules, self.phase, hand, self.knock_limit, self.upcard, just_taken, must_knock, self.knock
        )

    def apply(self, move: Move) -> "Deal":
        """The deal after the player to move makes this move. Raises `IllegalMove`."""
        decision = self.decision
        decision.check(move)
        card = move.card
        match move.verb:
            case Verb.PASS if self.phase is Phase.LAST_OFFER:
                after = self._drawn()
            case Verb.PASS:
                phase = Phase.STOCK_ONLY if self.turn == self.dealer else Phase.OFFER
                after = self._replace(phase=phase, turn=1 - self.turn)
            case Verb.TAKE:
                card = self.pile[-1]
                after = self._receive(card, self.stock, self.pile[:-1], self.takes_in_a_row + 1)
            case Verb.DRAW:
                card = self.stock[0]
                after = self._receive(card, self.stock[1:], self.pile, takes_in_a_row=0)
            case Verb.DISCARD:
                assert card
                after = self._discard(card)
            case Verb.KNOCK | Verb.BIG_GIN:
                after = self._knock(card, decision.shown(move))
            case Verb.DEFEND:
                after = self._defend(decision.shown(move))
        event = Event(self.turn, move.verb, card)
        return after._replace(moves=(*self.moves, move), events=(*self.events, event))

    def _holding(self, hand: Cards) -> Pair[Cards]:
        return by_seat(self.turn, hand, self.hands[1 - self.turn])

    def _receive(self, card: Card, stock: Cards, pile: Cards, takes_in_a_row: int) -> "Deal":
        hands = self._holding((*self.hands[self.turn], card))
        return self._replace(
            hands=hands, stock=stock, pile=pile, takes_in_a_row=takes_in_a_row, phase=Phase.DISCARD
        )

    def _discard(self, card: Card) -> "Deal":
        hands = self._holding(without(self.hands[self.turn], card))
        after = self._replace(hands=hands, pile=(*self.pile, card), turn=1 - self.turn, phase=Phase.DRAW)
        if self.draws_left == 0 and self.rules.fiftieth_card:
            return after._replace(phase=Phase.LAST_OFFER)
        return after._drawn() if self.draws_left == 0 or self.takes_in_a_row == MAX_TAKES_IN_A_ROW else after

    def _drawn(self) -> "Deal":
        return self._replace(phase=Phase.OVER, result=Result(self.dealer, Outcome.DRAW))

    def _knock(self, card: Card | None, shown: Arrangement) -> "Deal":
        return self._replace(
            hands=self._holding(tuple(held for held in self.hands[self.turn] if held != card)),
            face_down=card,
            knocker=self.turn,
            knock=shown,
            turn=1 - self.turn,
            phase=Phase.DEFEND,
        )

    def _defend(self, shown: Arrangement) -> "Deal":
        assert self.knock
        deadwood = by_seat(self.turn, shown.deadwood, self.knock.deadwood)
        big_gin = self.face_down is None
        result = score_knock(self.rules, self.dealer, 1 - self.turn, deadwood, big_gin, self.doubled)
        return self._replace(defence=shown, phase=Phase.OVER, result=result)
