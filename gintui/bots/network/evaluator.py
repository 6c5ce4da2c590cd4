"""Values the moves of one decision with the networks."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

import numpy as np

from gintui.bots.masks import NO_CARD, lowest
from gintui.bots.network import belief, features
from gintui.bots.network.context import CONTEXT_WIDTH, describe_context
from gintui.bots.network.grid import GRID_INPUTS, describe_grid
from gintui.bots.network.heads import BIG_GIN, DRAW, HEADS, KEEP, KNOCK, value_of
from gintui.bots.network.seen import (
    BOTH_PASSED,
    Seen,
    see_deal,
    see_discard,
    see_draw,
    see_eleven_card_deal,
    see_pass,
    see_take,
)
from gintui.bots.network.stakes import I_END, Stakes, big_gin_over_gin, stakes_for_the_match
from gintui.bots.network.weights import matrix_of, shipped_network
from gintui.engine.cards import Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.view import View, dealt_hand

# Ten cards kept, and the place of the discard. With `NO_CARD`, the upcard is refused.
Option = tuple[int, int]


class Choice(NamedTuple):
    """A move without its melds, which are taken to be the best."""

    verb: Verb
    card: Card | None = None

    def as_move(self, decision: Decision) -> Move:
        return decision.with_best_melds(Move(*self))


class Described(NamedTuple):
    deadwood: int
    row: list[float]


class Evaluator:
    """Every value is a payoff of the stakes."""

    def __init__(self, seen: Seen, stakes: Stakes, drawn: Card | None = None) -> None:
        """`seen` is from before a card is picked up, as the belief's first stage needs."""
        self.seen, self.stakes, self.odds = seen, stakes, [0.0] * belief.ODDS
        network, history, cards = shipped_network(), [0.0] * (4 * belief.SUIT_INPUTS), [0.0] * GRID_INPUTS
        belief.describe_history(seen, stakes, history)
        first_stage = network.predict_belief(matrix_of([history]))
        if drawn:
            see_draw(seen, lowest(drawn))
        belief.fill_odds(seen, first_stage[0].tolist(), self.odds)
        describe_grid(seen, stakes, self.odds, cards)
        (self.belief,) = network.refine_belief(matrix_of([cards]), first_stage)
        belief.fill_odds(seen, self.belief.tolist(), self.odds)
        self._context = self._context_row()
        self._described: dict[Option, Described] = {}

    @classmethod
    def of(cls, view: View) -> Self:
        """A take is valued by what follows it, so the discard after one is judged just as it was then."""
        if view.new_card and not view.events:
            # The highest card stands for a draw, so that the order of dealing changes nothing.
            highest = max(view.hand)
            return cls(seen_before_the_eleventh(view, highest), stakes_for_the_match(view), highest)
        seen = seen_after(view, view.events[:-1] if view.new_card else view.events)
        drawn = view.new_card if view.new_card and view.events[-1].verb is Verb.DRAW else None
        return cls(seen, stakes_for_the_match(view), drawn)

    def with_stakes(self, stakes: Stakes) -> Self:
        """The same belief, and the work done so far, with other payoffs."""
        other = copy(self)
        other.stakes, other._described = stakes, {}
        other._context = other._context_row()
        for (kept, discard), (deadwood, old_row) in self._described.items():
            row = other._context[:CONTEXT_WIDTH] + old_row[CONTEXT_WIDTH:]
            features.describe_holding(stakes, self.odds, kept, deadwood, row)
            other._described[kept, discard] = Described(deadwood, row)
        return other

    def plausible_moves(self, decision: Decision) -> dict[Choice, float]:
        """The values of the moves that a good player might make. If there is a gin, only that."""
        if decision.phase is Phase.DISCARD:
            return self._plausible_discards_and_knocks(decision)
        values = {}
        if decision.allows(Verb.TAKE):
            after = after_taking(decision)
            values[Choice(Verb.TAKE)] = max(self._plausible_discards_and_knocks(after).values())
            if after.has_gin():
                return values
        return values | self._pass_or_draw(decision)

    def every_move(self, decision: Decision) -> dict[Choice, float]:
        """Training seldom meets the other moves, so none is valued above the best plausible one."""
        plausible = self.plausible_moves(decision)
        if decision.phase is Phase.DISCARD:
            # With gin, the plausible moves leave out the plain discards of their cards.
            valued = 0 if decision.has_gin() else sum({choice.card or 0 for choice in plausible})
            others = sum(decision.discards()) & ~valued
            every = self._discards_and_knocks(decision, others) if others else {}
        elif plausible.keys() == {Choice(Verb.TAKE)}:  # The upcard gives gin.
            every = self._pass_or_draw(decision)
        else:
            return plausible
        best = max(plausible.values())
        return plausible | {choice: min(every[choice], best) for choice in every if choice not in plausible}

    def dangers(self, decision: Decision) -> dict[Card, float]:
        """For each discard, how much less it is worth than if it were as safe as the hand's mean."""
        cards, eleven = sorted(decision.discards()), sum(decision.hand)
        rows = np.tile(
            matrix_of([self._describe((eleven ^ card, lowest(card))).row for card in cards]), (2, 1)
        )
        rows[len(cards) :, features.DANGER_COLUMNS] = rows[:, features.DANGER_COLUMNS].mean(axis=0)
        real, usual = shipped_network().value(rows)[:, KEEP].reshape(2, -1)
        return dict(zip(cards, (usual - real).tolist(), strict=True))

    def _context_row(self) -> list[float]:
        """A row of inputs with only the context filled in."""
        row = [0.0] * features.WIDTH
        describe_context(self.seen, self.stakes, self.odds, row)
        return row

    def _describe(self, option: Option) -> Described:
        if option not in self._described:
            row = self._context.copy()
            deadwood = features.describe_option(self.seen, self.stakes, self.odds, *option, row)
            self._described[option] = Described(deadwood, row)
        return self._described[option]

    def _evaluate(self, options: list[Option]) -> list[tuple[int, list[float]]]:
        """For each option, its deadwood and the value of each head."""
        deadwoods, rows = zip(*map(self._describe, options), strict=True)
        values = shipped_network().value(matrix_of(rows))
        return [
            (deadwood, [value_of(self.seen, self.stakes, outputs, head) for head in range(HEADS)])
            for deadwood, outputs in zip(deadwoods, values.tolist(), strict=True)
        ]

    def _pass_or_draw(self, decision: Decision) -> dict[Choice, float]:
        if decision.phase is Phase.LAST_OFFER:
            return {Choice(Verb.PASS): 0.0}
        ((_, heads),) = self._evaluate([(self.seen.hand, NO_CARD)])
        if decision.phase is Phase.OFFER:
            return {Choice(Verb.PASS): heads[KEEP]}
        return {Choice(Verb.DRAW): heads[DRAW]}

    def _plausible_discards_and_knocks(self, decision: Decision) -> dict[Choice, float]:
        plausible = features.plausible_discards(sum(decision.hand), _place(decision.just_taken))
        values = self._discards_and_knocks(decision, plausible)
        if decision.has_gin():
            verb = Verb.BIG_GIN if decision.big_gin_pays() else Verb.KNOCK
            return {choice: value for choice, value in values.items() if choice.verb is verb}
        return values

    def _discards_and_knocks(self, decision: Decision, discards: int) -> dict[Choice, float]:
        """The legal moves that discard one of these cards."""
        eleven, values = sum(decision.hand), {}
        cards = sorted(card for card in decision.hand if card & discards)
        options = self._evaluate([(eleven ^ card, lowest(card)) for card in cards])
        may_discard, may_show_all = decision.allows(Verb.DISCARD), decision.allows(Verb.BIG_GIN)
        for card, (deadwood, heads) in zip(cards, options, strict=True):
            if deadwood <= decision.knock_limit:
                values[Choice(Verb.KNOCK, card)] = heads[KNOCK]
            if may_discard:
                values[Choice(Verb.DISCARD, card)] = heads[KEEP]
            if may_show_all and deadwood == 0:
                # Training meets Big Gin only where it pays. Elsewhere it is gin with a smaller bonus.
                as_gin = heads[KNOCK] + big_gin_over_gin(self.stakes, I_END)
                values[Choice(Verb.BIG_GIN)] = heads[BIG_GIN] if self.stakes.big_gin else as_gin
        return values


def after_taking(decision: Decision) -> Decision:
    assert decision.upcard
    return decision._replace(
        phase=Phase.DISCARD,
        hand=(*decision.hand, decision.upcard),
        just_taken=decision.upcard,
        must_knock=decision.phase is Phase.LAST_OFFER,
    )


def seen_after(view: View, events: Iterable[Event], seat: int | None = None) -> Seen:
    """As a seat saw the deal after only these, the first of its events.

    For the opponent's seat, all is right but the hand.
    """
    seen, draws = Seen(), sum(event.verb is Verb.DRAW for event in view.events)
    seat = view.seat if seat is None else seat
    hand = sum(dealt_hand(seat, view.hand, view.events)) if seat == view.seat else 0
    if view.first_upcard and not view.bottom_card:
        see_deal(seen, hand, lowest(view.first_upcard), view.draws_left + draws)
    else:
        see_eleven_card_deal(seen, hand, view.bottom_card or 0, view.draws_left + draws)
    for event in events:
        _see(seen, seat, event)
    return seen


def seen_before_the_eleventh(view: View, card: Card | None) -> Seen:
    """An eleven-card deal as the networks know it: the seat has ten cards, and is to draw this one."""
    seen = seen_after(view, ())
    see_eleven_card_deal(seen, seen.hand ^ (card or 0), seen.pile, seen.draws_left + 1)
    seen.stage = BOTH_PASSED
    return seen


def _see(seen: Seen, seat: int, event: Event) -> None:
    mine = event.seat == seat
    if event.verb is Verb.DISCARD:
        see_discard(seen, mine, _place(event.card))
    elif event.verb is Verb.DRAW:
        see_draw(seen, lowest(event.card or 1) if mine else NO_CARD)
    elif event.verb is Verb.TAKE:
        see_take(seen, mine)
    else:
        see_pass(seen, mine)


def _place(card: Card | None) -> int:
    return lowest(card) if card else NO_CARD
