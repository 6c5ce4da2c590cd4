"""The coach's results as plain data. Quick to import: only `move_costs` and `luck` load the network."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from enum import Enum, IntEnum
from typing import NamedTuple

from msgspec import Struct

from gintui.engine.cards import Card
from gintui.engine.moves import Move, Verb
from gintui.engine.view import View
from gintui.review.knock_odds import KnockOdds, knock_odds

METHOD = 6
"""Raise it when the weights or the grading change, so that cached totals and rollouts are made again."""


class Grade(IntEnum):
    FINE = 0
    INACCURACY = 1
    MISTAKE = 2
    BLUNDER = 3


# The least loss, in points, for each grade but the first.
THRESHOLDS = {Grade.INACCURACY: 1.5, Grade.MISTAKE: 3.0, Grade.BLUNDER: 6.0}
# A fault's loss is also at least this many times its error.
CLEAR_ERRORS = 1.8
_LEAST_LOSS_BY_MELDS = 0.3
_GRADES, _LEAST_LOSSES = tuple(Grade), tuple(THRESHOLDS.values())


class Kind(Enum):
    TAKE = "take"
    DISCARD = "discard"
    KNOCK = "knock"


class Option(NamedTuple):
    move: Move
    """A knock has melds here only if they are not the best."""
    cost: float
    """The expected points lost, compared with the best move."""
    expected: float
    """The points to expect from the deal after it."""
    for_match: float = 0.0
    """The change in the chance of winning the match, scaled like deal points."""
    error: float = 0.0
    """How far the cost typically is from the truth."""
    wins_match: bool = False
    """Whether it is a knock that more likely than not ends the match."""

    @property
    def grade(self) -> Grade:
        """Uses the cost as displayed, rounded to one decimal. One that may be mere error is not a fault."""
        shown = round(self.cost, 1)
        return _GRADES[bisect(_LEAST_LOSSES, shown)] if shown >= CLEAR_ERRORS * self.error else Grade.FINE


class Rolled(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The rollout of one decision."""

    points: dict[str, float]
    """By move, in the notation of saves."""
    error: float
    """The largest standard error of a move's gap to the best."""
    errors: dict[str, dict[str, float]] = {}
    """The standard error of the gap between each two moves. A deep review does not keep it."""
    outcomes: dict[str, dict[str, float]] = {}
    """By move, the share of each way that the deal ended."""
    spreads: dict[str, float] = {}
    """By move, the standard deviation of its gap to the move with most points, over the samples."""


class Advice(Struct, frozen=True):
    """Every legal move of one view, the best first."""

    view: View
    options: tuple[Option, ...]
    holds: Mapping[Card, float] = {}
    """The chance that the opponent holds each hidden card."""
    wants: Mapping[Card, float] = {}
    deadwood_at_most: Mapping[int, float] = {}
    loose: Mapping[Card, float] = {}
    dangers: Mapping[Card, float] = {}
    """The points that each discard loses by helping the opponent, compared with the others."""
    is_rolled_out: bool = False

    @property
    def best(self) -> Move:
        return self.options[0].move

    def option(self, move: Move) -> Option:
        named = move if move.verb is Verb.DEFEND else Move(move.verb, move.card)
        option = next(option for option in self.options if option.move == named)
        if move.verb is Verb.KNOCK and move.melds:
            lost = self.odds(named).points - self.odds(move).points
            if lost > _LEAST_LOSS_BY_MELDS:
                # The error of the network's values does not blur a loss that the melds alone make.
                error = option.error if option.cost else 0.0
                return option._replace(
                    move=move, cost=option.cost + lost, expected=option.expected - lost, error=error
                )
        return option

    def best_of(self, verb: Verb) -> Option | None:
        return next((option for option in self.options if option.move.verb is verb), None)

    def playable(self, option: Option) -> Move:
        assert self.view.decision
        return self.view.decision.with_best_melds(option.move)

    def odds(self, knock: Move) -> KnockOdds:
        """With the best melds, unless it has its own."""
        decision = self.view.decision
        assert decision
        shown = decision.shown(knock if knock.melds else decision.best_knock(knock.card))
        return knock_odds(self.view, shown, self.deadwood_at_most, self.loose)


class Verdict(Struct, frozen=True):
    move: int
    """Its number in the deal, from 1."""
    played: Option
    advice: Advice

    @property
    def seat(self) -> int:
        return self.advice.view.seat

    @property
    def deal(self) -> int:
        return self.advice.view.deal_number

    @property
    def loss(self) -> float:
        return self.played.cost

    @property
    def grade(self) -> Grade:
        return self.played.grade

    @property
    def kind(self) -> Kind:
        """Whether to knock, with what, and the defence all count as knocking."""
        played = self.played.move.verb
        if played in (Verb.TAKE, Verb.DRAW, Verb.PASS):
            return Kind.TAKE
        return Kind.DISCARD if played is self.advice.best.verb is Verb.DISCARD else Kind.KNOCK


class Totals(Struct, frozen=True, array_like=True):
    """One player's totals over any number of deals."""

    deals: int = 0
    losses: tuple[float, ...] = (0.0,) * len(Kind)
    grades: tuple[int, ...] = (0,) * len(Grade)
    luck: float = 0.0
    luck_variance: float = 0.0

    @classmethod
    def of(cls, parts: Iterable["Totals"]) -> "Totals":
        parts = (cls(), *parts)
        return cls(
            sum(part.deals for part in parts),
            tuple(map(sum, zip(*(part.losses for part in parts), strict=True))),
            tuple(map(sum, zip(*(part.grades for part in parts), strict=True))),
            sum(part.luck for part in parts),
            sum(part.luck_variance for part in parts),
        )

    @property
    def loss(self) -> float:
        return sum(self.losses)

    @property
    def luck_range(self) -> float:
        """Half the width of the 95% interval of total luck under fair shuffles."""
        return float(1.96 * self.luck_variance**0.5)

    def per_deal(self, amount: float) -> float:
        return amount / self.deals if self.deals else 0.0


class Parts(NamedTuple):
    """What a deal's result is the sum of, for one player."""

    cards: float
    my_errors: float
    their_errors: float
    unseen: float
    """The rest: how the cards that neither could see turned out for the choices made."""


class DealReview(Struct, frozen=True):
    number: int
    verdicts: tuple[Verdict, ...]
    luck: float
    """Seat 0's luck. Seat 1's is its negative."""
    luck_variance: float
    result: int
    """Seat 0's points from the deal, less seat 1's."""

    def parts(self, seat: int) -> Parts:
        """To one decimal, so that they add up as they are shown."""
        sign, own, other = -1 if seat else 1, self.totals(seat), self.totals(1 - seat)
        known = round(own.luck, 1), round(0.0 - own.loss, 1), round(other.loss, 1)
        return Parts(*known, round(sign * self.result - sum(known), 1))

    def of_seat(self, seat: int) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.seat == seat]

    def totals(self, seat: int) -> Totals:
        losses, grades = dict.fromkeys(Kind, 0.0), dict.fromkeys(Grade, 0)
        for verdict in self.of_seat(seat):
            losses[verdict.kind] += verdict.loss
            grades[verdict.grade] += 1
        return Totals(
            1,
            tuple(losses.values()),
            tuple(grades.values()),
            -self.luck if seat else self.luck,
            self.luck_variance,
        )
