"""A deal in play as one seat knows it, and the full deal that a guess at the hidden cards makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gintui.engine.cards import DECK, HAND_SIZE, Card, Cards, by_rank, check_distinct, without
from gintui.engine.deal import Deal
from gintui.engine.decision import Decision, Phase
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal, excerpt
from gintui.engine.history import History, SeenMove, check_first_upcard
from gintui.engine.match import Match
from gintui.engine.melds import Melds
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.rules import DEAD_STOCK, MAX_TAKES_IN_A_ROW, Rules
from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.engine.sheet import Game, Sheet
from gintui.engine.view import View, dealt_hand, opponent_takes, takes_in_a_row

FULL_STOCK = len(DECK) - 2 * HAND_SIZE - 1
_OPENING = (Phase.OFFER, Phase.STOCK_ONLY)

_HAND = N_("The hand must have {allowed} cards at this point, not {count}")
_THEIRS = N_("The opponent's hand must have {allowed} cards at this point, not {count}")
_KNOWN = N_("The opponent must have {allowed} known cards at this point, not {count}")
_STOCK = N_("The stock must have {allowed} cards at this point, not {count}")
_PILE = N_("The pile must have {allowed} cards at this point, not {count}")
_TAKES = N_("There must be {allowed} takes in a row at this point, not {count}")


class PositionError(GinError):
    """A position that no deal reaches, or a guess that does not fit a position."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """Make one with `of`, with `from_history` or from its parts. An impossible one raises `GinError`."""

    sheet: Sheet
    """The rules, and the scores before this deal. `sheet_with_scores` makes one."""
    seat: int
    dealer: int
    turn: int
    phase: Phase
    hand: Cards
    """A card just drawn is last."""
    first_upcard: Card | None
    """In an eleven-card deal, the stock's bottom card if the rules show it."""
    pile: Cards
    """Top last. Discards that are not remembered may be left out, and then count as unseen."""
    stock_count: int
    opponent_known: Cards = ()
    """The cards known to be in the opponent's hand: those that it took, or all of them after a knock."""
    just_taken: Card | None = None
    takes_in_a_row: int = 0
    knock_melds: Melds = ()
    face_down: Card | None = None
    """The knocker's discard, if this seat knows it."""
    history: History | None = None

    def __post_init__(self) -> None:
        self._check_turn()
        self._check_counts()
        self._check_cards()
        # Building the deal checks a knock.
        deal = self._deal_from_parts(*self._any_guess())
        if self.turn == self.seat:
            _check_can_move(deal)

    @classmethod
    def of(cls, view: View) -> "Position":
        if view.turn is None:
            raise IllegalMove(Refusal.DEAL_IS_OVER if view.result else Refusal.MATCH_IS_OVER)
        events, takes, melds = view.events, opponent_takes(view), view.knock.melds if view.knock else ()
        last = events[-1] if events else Event(view.dealer, Verb.PASS)
        face_down = None
        if last.verb is Verb.KNOCK:
            # A card that the opponent took and did not show is the one that it put face down.
            face_down = last.card or next(iter(without(takes, *view.opponent_hand or ())), None)
        moves = tuple(
            SeenMove(verb, card, melds if verb in (Verb.KNOCK, Verb.BIG_GIN) else ())
            for _, verb, card in events
        )
        return cls(
            sheet=view.sheet,
            seat=view.seat,
            dealer=view.dealer,
            turn=view.turn,
            phase=view.phase,
            hand=view.hand,
            first_upcard=view.first_upcard,
            pile=_pile(view),
            stock_count=view.stock_count,
            opponent_known=view.opponent_hand or takes,
            just_taken=last.card if last.verb is Verb.TAKE else None,
            takes_in_a_row=takes_in_a_row(view),
            knock_melds=melds,
            face_down=face_down,
            history=History(dealt_hand(view.seat, view.hand, events), view.first_upcard, moves),
        )

    @classmethod
    def from_history(cls, sheet: Sheet, seat: int, dealer: int, history: History) -> "Position":
        """The position of the seat to move after a history, whose moves are checked.

        A history does not give a knocker's loose cards. They are taken to be the lowest that fit.
        """
        match = history.replay(sheet, seat, dealer, by_rank(DECK))
        if match.turn != seat:
            raise PositionError(N_("After these moves it is not the turn of seat {seat}"), seat=seat)
        return cls.of(match.view(seat))

    @property
    def rules(self) -> Rules:
        return self.sheet.rules

    @property
    def shown_stock(self) -> Cards:
        """The bottom card, if the rules show it. A guess at the stock must end with this."""
        return (self.first_upcard,) if self.first_upcard and self.rules.eleven_card_deal else ()

    @property
    def opponent_count(self) -> int:
        return self._hand_size(1 - self.seat, self.opponent_known)

    @property
    def unseen(self) -> Cards:
        """The hidden stock, the rest of the opponent's hand, and any forgotten or face-down discard."""
        return without(DECK, *self._seen())

    @property
    def decision(self) -> Decision | None:
        """None unless this seat is to move."""
        return self._deal_from_parts(*self._any_guess()).decision if self.turn == self.seat else None

    def legal_moves(self) -> tuple[Move, ...]:
        """As `Decision.legal_moves`. There are none on the opponent's turn."""
        return decision.legal_moves() if (decision := self.decision) else ()

    def view(self) -> View:
        """For a bot or the coach. Any discards that `pile` leaves out are arbitrary unseen cards."""
        assert self.turn == self.seat, "only for the seat to move"
        return self.match(*self._any_guess()).view(self.seat)

    def match(self, opponent_hand: Iterable[Card], stock: Iterable[Card]) -> Match:
        """A match to play on, with `deal` as its only deal."""
        return Match(self.sheet, (), self.deal(opponent_hand, stock))

    def deal(self, opponent_hand: Iterable[Card], stock: Iterable[Card]) -> Deal:
        """The deal in which the opponent has this whole hand, and the stock is this, top first.

        With a history it is complete. Without one it has no deck and no earlier moves, so it can be played
        on but not rewound or saved, and a bot that reads the order of events has none to read.
        """
        theirs, stock = tuple(opponent_hand), tuple(stock)
        self._check_guess(theirs, stock)
        deal = self._deal_from_parts(theirs, stock)
        _check_can_move(deal)
        if not self.history:
            return deal
        history = self.history
        if deal.face_down and history.moves:
            *earlier, knock = history.moves
            history = history._replace(moves=(*earlier, knock._replace(card=deal.face_down)))
        hidden = (*theirs, *stock, *without(DECK, *theirs, *stock))
        replayed = history.replay(self.sheet, self.seat, self.dealer, hidden).current
        if not replayed or _state(replayed) != _state(deal):
            raise PositionError(N_("The history does not lead to this position"))
        return replayed

    def _seen(self) -> Cards:
        return (
            *self.hand,
            *self.pile,
            *self.opponent_known,
            *filter(None, [self.face_down]),
            *self.shown_stock,
        )

    def _is_first_discard(self) -> bool:
        is_untouched = self.stock_count == FULL_STOCK and not self.just_taken
        return self.rules.eleven_card_deal and self.phase is Phase.DISCARD and is_untouched

    def _hand_size(self, seat: int, known: Cards) -> int:
        if seat == self.turn:
            return HAND_SIZE + (self.phase is Phase.DISCARD)
        is_big_gin = self.phase is Phase.DEFEND and not self.face_down and len(known) > HAND_SIZE
        return HAND_SIZE + is_big_gin

    def _any_guess(self) -> Pair[Cards]:
        unseen, missing = self.unseen, self.opponent_count - len(self.opponent_known)
        stock = unseen[missing:][: self.stock_count - len(self.shown_stock)] + self.shown_stock
        return self.opponent_known + unseen[:missing], stock

    def _deal_from_parts(self, theirs: Cards, stock: Cards) -> Deal:
        # What the guess leaves over is the face-down card and the forgotten discards.
        rest = without(self.unseen, *theirs, *stock)
        hands = by_seat(self.seat, self.hand, theirs)
        deal = Deal(self.rules, self.dealer, (), self.first_upcard, hands, stock, rest + self.pile, self.turn)
        deal = deal._replace(phase=self.phase, takes_in_a_row=self.takes_in_a_row)
        if self._is_first_discard():
            return deal
        if self.phase is Phase.DISCARD:
            verb = Verb.TAKE if self.just_taken else Verb.DRAW
            return deal._replace(events=(Event(self.turn, verb, self.just_taken or hands[self.turn][-1]),))
        if self.phase is not Phase.DEFEND:
            return deal
        knocker, move = 1 - self.turn, Move(Verb.BIG_GIN, None, self.knock_melds)
        if len(hands[knocker]) == HAND_SIZE:
            card = self.face_down or rest[0]
            hands = by_seat(knocker, (*hands[knocker], card), hands[self.turn])
            deal = deal._replace(pile=without(deal.pile, card))
            move = Move(Verb.KNOCK, card, self.knock_melds)
        return deal._replace(hands=hands, turn=knocker, phase=Phase.DISCARD).apply(move)

    def _check_turn(self) -> None:
        for seat in (self.seat, self.dealer, self.turn):
            if seat not in SEATS:
                raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=excerpt(seat))
        if self.sheet.is_over:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        if self.phase is Phase.OVER:
            raise IllegalMove(Refusal.DEAL_IS_OVER)
        if self.sheet.next_dealer not in (None, self.dealer):
            raise IllegalMove(Refusal.WRONG_DEALER, seat=self.sheet.next_dealer)
        if self.phase is Phase.STOCK_ONLY and self.turn == self.dealer:
            raise PositionError(N_("After both players pass, the non-dealer draws"))
        if self.rules.eleven_card_deal and (
            self.phase in _OPENING or (self._is_first_discard() and self.turn == self.dealer)
        ):
            raise PositionError(N_("An eleven-card deal begins with the non-dealer's discard"))
        if self.phase is Phase.LAST_OFFER and not self.rules.fiftieth_card:
            raise PositionError(N_("These rules do not offer the last discard"))
        if self.phase is not Phase.DEFEND and (self.knock_melds or self.face_down):
            raise IllegalMove(Refusal.NOBODY_KNOCKED)

    def _check_counts(self) -> None:
        is_opening = self.phase in _OPENING
        has_picked_up = self.phase in (Phase.DISCARD, Phase.DEFEND)
        # Only the fiftieth card can be taken once no draw is left.
        needs_a_draw_left = self.phase is Phase.DRAW or (self.just_taken and not self.rules.fiftieth_card)
        has_drawn = self.phase is Phase.DISCARD and not (self.just_taken or self._is_first_discard())
        low, high = DEAD_STOCK + bool(needs_a_draw_left), FULL_STOCK - has_drawn
        if is_opening or self.phase is Phase.LAST_OFFER:
            low = high = FULL_STOCK if is_opening else DEAD_STOCK
        check_stock(self.stock_count, low, high)
        own, theirs = self._hand_size(self.seat, self.hand), self.opponent_count
        _check_count(_HAND, len(self.hand), own, own)
        least_known = theirs if self.phase is Phase.DEFEND and self.turn == self.seat else 0
        _check_count(_KNOWN, len(self.opponent_known), least_known, 0 if is_opening else theirs)
        # Each draw adds a card to the pile. Between turns it has one more, and its top card must be known.
        upcards = 0 if has_picked_up else 1
        _check_count(_PILE, len(self.pile), upcards, FULL_STOCK - self.stock_count + upcards)
        most_takes = 0 if is_opening else MAX_TAKES_IN_A_ROW - (self.phase is Phase.DRAW)
        _check_count(_TAKES, self.takes_in_a_row, 0, most_takes)

    def _check_cards(self) -> None:
        check_distinct(self._seen())
        check_first_upcard(self.rules, self.first_upcard)
        if self.first_upcard and self.first_upcard not in (
            self.pile if self.phase in _OPENING else self._seen()
        ):
            raise PositionError(
                N_("The first upcard, {card}, is missing from the pile"), card=self.first_upcard
            )
        held = self.hand if self.turn == self.seat else self.opponent_known
        if self.just_taken and (self.phase is not Phase.DISCARD or self.just_taken not in held):
            raise PositionError(
                N_("{card} was just taken, so it must be in the hand that is to discard"),
                card=self.just_taken,
            )

    def _check_guess(self, theirs: Cards, stock: Cards) -> None:
        _check_count(_THEIRS, len(theirs), self.opponent_count, self.opponent_count)
        check_stock(len(stock), self.stock_count, self.stock_count)
        if missing := without(self.opponent_known, *theirs):
            raise PositionError(N_("{card} is known to be in the opponent's hand"), card=missing[0])
        if self.shown_stock and stock[-1:] != self.shown_stock:
            raise PositionError(N_("{card} is known to be the stock's bottom card"), card=self.first_upcard)
        check_distinct((*without(self._seen(), *self.opponent_known, *self.shown_stock), *theirs, *stock))


def sheet_with_scores(rules: Rules, *scores: Pair[int]) -> Sheet:
    """A sheet from the scores of each game, or from one pair of totals, with no earlier deals on it."""
    blank = Sheet.blank(rules)
    count = len(blank.games)
    if len(scores) != count:
        # Only the totals are known, so each Hollywood game is taken to be open, with an equal share.
        ((first, second),) = scores
        scores = ((min(first // count, rules.target - 1), min(second // count, rules.target - 1)),) * count
    # A seat with points has won a deal, which matters for a shutout.
    return replace(blank, games=tuple(Game(rules, (a, b), (int(a > 0), int(b > 0))) for a, b in scores))


def _pile(view: View) -> Cards:
    pile = [view.first_upcard] if view.first_upcard and not view.bottom_card else []
    for event in view.events:
        if event.verb is Verb.TAKE:
            pile.pop()
        elif event.verb is Verb.DISCARD and event.card:
            pile.append(event.card)
    return tuple(pile)


def _state(deal: Deal) -> tuple[object, ...]:
    return *map(set, deal.hands), deal.stock, deal.pile, deal.turn, deal.phase, deal.knock


def _check_can_move(deal: Deal) -> None:
    decision = deal.decision
    if decision.must_knock and not decision.knock_discards():
        raise IllegalMove(Refusal.LAST_CARD_NEEDS_KNOCK, card=decision.just_taken)


def check_stock(count: int, low: int, high: int) -> None:
    _check_count(_STOCK, count, low, high)


def _check_count(message: str, count: int, low: int, high: int) -> None:
    if not low <= count <= high:
        raise PositionError(message, allowed=f"{low}" if low == high else f"{low}-{high}", count=count)
