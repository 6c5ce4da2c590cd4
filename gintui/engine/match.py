"""A match: its rules, decks and moves. All other state is computed by applying the moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate

from gintui.engine.cards import Card, by_rank
from gintui.engine.deal import Deal
from gintui.engine.errors import IllegalMove, Refusal, excerpt
from gintui.engine.moves import Move, parse_move
from gintui.engine.rules import Rules
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.sheet import EndReason, Sheet
from gintui.engine.view import View, seen_by


@dataclass(frozen=True, slots=True)
class Match:
    """Immutable: every change returns a new match. Start one with `Match.new`."""

    sheet: Sheet
    # The last deal is kept apart so that a move costs the same however long the match is.
    earlier: tuple[Deal, ...] = ()
    current: Deal | None = None

    @classmethod
    def new(cls, rules: Rules | None = None) -> "Match":
        return cls(Sheet.blank(rules or Rules()))

    @property
    def rules(self) -> Rules:
        return self.sheet.rules

    @property
    def scores(self) -> Pair[int]:
        return self.sheet.scores

    @property
    def winner(self) -> int | None:
        return self.sheet.winner

    @property
    def is_over(self) -> bool:
        return self.sheet.is_over

    @property
    def deals(self) -> tuple[Deal, ...]:
        return (*self.earlier, self.current) if self.current else ()

    @property
    def turn(self) -> int | None:
        """The seat to move; None between deals and after the match."""
        if not self.current or self.current.result or self.sheet.stopped:
            return None
        return self.current.turn

    def deal(self, deck: Iterable[Card], dealer: int | None = None) -> "Match":
        """Start the next deal from this deck, top card first. The rules name every dealer but the first."""
        self._check_not_over()
        if self.current and not self.current.result:
            raise IllegalMove(Refusal.DEAL_IS_OPEN)
        due = self.sheet.next_dealer
        dealer = (due or 0) if dealer is None else _checked_seat(dealer)
        if due not in (None, dealer):
            raise IllegalMove(Refusal.WRONG_DEALER, seat=due)
        return Match(self.sheet, self.deals, Deal.start(self.rules, dealer, tuple(deck)))

    def apply(self, move: Move | str) -> "Match":
        """The match after the player to move makes this move. Raises `IllegalMove`."""
        if self.sheet.stopped:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        deal = self._dealt().apply(parse_move(move) if isinstance(move, str) else move)
        return Match(self.sheet.enter(deal.result) if deal.result else self.sheet, self.earlier, deal)

    def resign(self, seat: int) -> "Match":
        return self.stop(EndReason.RESIGNED, _checked_seat(seat))

    def stop(self, reason: EndReason, loser: int | None) -> "Match":
        """End it before it is played out."""
        self._check_not_over()
        return replace(self, sheet=replace(self.sheet, stopped=reason, resigned=loser))

    def has_moved(self, seat: int) -> bool:
        return bool(self.earlier) or any(event.seat == seat for event in self._dealt().events)

    def view(self, seat: int) -> View:
        deal = self._dealt()
        opponent_hand = deal.hands[1 - _checked_seat(seat)]
        return View(
            seat=seat,
            sheet=self.sheet,
            deal_number=len(self.earlier) + 1,
            dealer=deal.dealer,
            knock_limit=deal.knock_limit,
            doubled=deal.doubled,
            phase=deal.phase,
            turn=self.turn,
            decision=deal.decision if self.turn == seat else None,
            hand=deal.hands[seat],
            opponent_count=len(opponent_hand),
            # Sorted, because the order of a hand tells when each card was drawn.
            opponent_hand=by_rank(opponent_hand) if deal.knock or deal.result else None,
            first_upcard=deal.first_upcard,
            upcard=deal.upcard,
            pile=deal.pile if self.rules.open_discards else None,
            stock_count=len(deal.stock),
            draws_left=deal.draws_left,
            bottom_card=deal.bottom_card,
            events=tuple(seen_by(seat, event) for event in deal.events),
            knocker=deal.knocker,
            knock=deal.knock,
            defence=deal.defence,
            result=deal.result,
        )

    def _dealt(self) -> Deal:
        if not self.current:
            raise IllegalMove(Refusal.NO_DEAL)
        return self.current

    def _check_not_over(self) -> None:
        if self.is_over:
            raise IllegalMove(Refusal.MATCH_IS_OVER)


def finished_part(match: Match) -> Match:
    """The match without a deal that is still being played, whose cards are still hidden."""
    if not match.current or match.current.result:
        return match
    return Match(match.sheet, match.earlier[:-1], match.earlier[-1] if match.earlier else None)


def positions(match: Match, deal_number: int) -> list[Match]:
    """The match as it stood when this deal was dealt, and after each of its moves."""
    index = deal_number - 1
    deal = match.deals[index]
    blank = Sheet.blank(match.rules, match.sheet.fixed_deals)
    sheet = reduce(Sheet.enter, match.sheet.results[:index], blank)
    return list(
        accumulate(deal.moves, Match.apply, initial=Match(sheet, match.deals[:index], deal.rewound()))
    )


def _checked_seat(seat: int) -> int:
    if type(seat) is not int or seat not in SEATS:
        raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=excerpt(seat))
    return seat
