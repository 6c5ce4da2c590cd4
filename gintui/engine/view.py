"""All that one seat may know. Live players, human or bot, get this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from gintui.engine.cards import Card, Cards, without
from gintui.engine.decision import Decision, Phase
from gintui.engine.melds import Arrangement
from gintui.engine.moves import Event, Verb
from gintui.engine.rules import Rules
from gintui.engine.scoring import Result
from gintui.engine.sheet import Sheet


@dataclass(frozen=True, slots=True, kw_only=True)
class TableView:
    """What anybody at the table can see."""

    sheet: Sheet
    deal_number: int
    dealer: int
    knock_limit: int
    doubled: bool
    phase: Phase
    turn: int | None
    """None when nobody is to move."""
    upcard: Card | None
    pile: Cards | None
    """The whole discard pile, top last; None unless the rules open it."""
    stock_count: int
    draws_left: int
    bottom_card: Card | None = None
    """Of the stock, if the rules show it."""

    @property
    def rules(self) -> Rules:
        return self.sheet.rules


@dataclass(frozen=True, slots=True, kw_only=True)
class View(TableView):
    seat: int
    decision: Decision | None
    """None unless this seat is to move."""
    hand: Cards
    opponent_count: int
    opponent_hand: Cards | None
    """None until a knock or a drawn deal opens both hands."""
    first_upcard: Card | None
    """In an eleven-card deal, the same as `bottom_card`."""
    events: tuple[Event, ...]
    """The deal's moves as this seat saw them. Bots read them all; the screen shows only the last turn."""
    knocker: int | None
    knock: Arrangement | None
    defence: Arrangement | None
    result: Result | None

    @property
    def opponent(self) -> int:
        return 1 - self.seat

    @property
    def is_last_discard(self) -> bool:
        """Whether a discard now ends the deal: no draw is left, and the rules do not offer that card."""
        return self.draws_left == 0 and not self.rules.fiftieth_card

    @property
    def new_card(self) -> Card | None:
        """The card that this seat has just drawn, taken or been dealt as its eleventh, until it discards."""
        if self.phase is not Phase.DISCARD or self.turn != self.seat:
            return None
        return self.events[-1].card if self.events else self.hand[-1]


def seen_by(seat: int, event: Event) -> Event:
    hidden = event.seat != seat and event.verb in (Verb.DRAW, Verb.KNOCK)
    return Event(event.seat, event.verb) if hidden else event


def public_events(events: Sequence[Event]) -> tuple[Event, ...]:
    """What both players saw. Naming a stock card could give away the knocker's face-down discard."""
    return tuple(seen_by(1 - event.seat, event) for event in events)


def dealt_hand(seat: int, hand: Cards, events: Sequence[Event]) -> Cards:
    """The cards dealt to the seat, found by undoing its moves."""
    for event in reversed(events):
        if event.seat == seat and event.card:
            picked_up = event.verb in (Verb.DRAW, Verb.TAKE)
            hand = without(hand, event.card) if picked_up else (*hand, event.card)
    return hand


def takes_in_a_row(view: View) -> int:
    since_draw = takewhile(lambda event: event.verb is not Verb.DRAW, reversed(view.events))
    return sum(event.verb is Verb.TAKE for event in since_draw)


def opponent_takes(view: View) -> Cards:
    """The cards that the opponent took from the pile and has not discarded face up since."""
    held: Cards = ()
    for event in view.events:
        if event.seat == view.opponent and event.card:
            held = (*held, event.card) if event.verb is Verb.TAKE else without(held, event.card)
    return held
