"""What a deal and a match score."""

from dataclasses import dataclass
from enum import Enum
from itertools import accumulate
from typing import TypeAlias, TypeVar

from gintui.engine.rules import Rules

T = TypeVar("T")
Pair: TypeAlias = tuple[T, T]
SEATS = (0, 1)


def by_seat(seat: int, own: T, other: T) -> Pair[T]:
    return (other, own) if seat else (own, other)


class Outcome(Enum):
    KNOCK = "knock"
    GIN = "gin"
    UNDERCUT = "undercut"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Result:
    """How a deal ended: one row of the score sheet. `points` includes `bonus`."""

    dealer: int
    outcome: Outcome
    winner: int | None = None
    points: int = 0
    bonus: int = 0
    deadwood: Pair[int] | None = None


def score_knock(rules: Rules, dealer: int, knocker: int, deadwood: Pair[int]) -> Result:
    defender = 1 - knocker
    lead = deadwood[defender] - deadwood[knocker]
    if deadwood[knocker] == 0:
        outcome, winner, bonus = Outcome.GIN, knocker, rules.gin_bonus
    elif lead < 0 or (lead == 0 and rules.undercut_on_tie):
        outcome, winner, bonus = Outcome.UNDERCUT, defender, rules.undercut_bonus
    else:
        outcome, winner, bonus = Outcome.KNOCK, knocker, 0
    return Result(dealer, outcome, winner, abs(lead) + bonus, bonus, deadwood)


@dataclass(frozen=True, slots=True)
class Settlement:
    """The bonuses of a match that reached its target."""

    game_bonus: Pair[int]
    shutout: Pair[int]
    boxes: Pair[int]
    final: Pair[int]
    margin: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """The score of a match so far."""

    rules: Rules
    results: tuple[Result, ...] = ()
    scores: Pair[int] = (0, 0)
    deals_won: Pair[int] = (0, 0)
    resigned: int | None = None

    def enter(self, result: Result) -> "Sheet":
        scores, won = list(self.scores), list(self.deals_won)
        if result.winner is not None:
            scores[result.winner] += result.points
            won[result.winner] += 1
        return Sheet(self.rules, (*self.results, result), (scores[0], scores[1]), (won[0], won[1]))

    def running_scores(self) -> list[Pair[int]]:
        """The scores after each deal."""
        won = [[result.points * (result.winner == seat) for result in self.results] for seat in SEATS]
        return list(zip(accumulate(won[0]), accumulate(won[1]), strict=True))

    @property
    def winner(self) -> int | None:
        if self.resigned is not None:
            return 1 - self.resigned
        return next((seat for seat in SEATS if self.scores[seat] >= self.rules.target), None)

    @property
    def to_go(self) -> Pair[int]:
        return max(0, self.rules.target - self.scores[0]), max(0, self.rules.target - self.scores[1])

    @property
    def settlement(self) -> Settlement | None:
        winner, rules = self.winner, self.rules
        if winner is None or self.resigned is not None:
            return None
        loser = 1 - winner
        doubled = {"game_bonus": rules.game_bonus, "points": self.scores[winner], "none": 0}[rules.shutout]
        game_bonus = by_seat(winner, rules.game_bonus, 0)
        shutout = by_seat(winner, 0 if self.deals_won[loser] else doubled, 0)
        boxes = (rules.box_bonus * self.deals_won[0], rules.box_bonus * self.deals_won[1])
        first, second = map(sum, zip(self.scores, game_bonus, shutout, boxes, strict=True))
        final = (first, second)
        return Settlement(game_bonus, shutout, boxes, final, final[winner] - final[loser])

    @property
    def next_dealer(self) -> int | None:
        """Who deals after the last result; None before the first, which the cut decides."""
        if not self.results:
            return None
        last = self.results[-1]
        if last.winner is None:
            return last.dealer
        after = {"loser": 1 - last.winner, "winner": last.winner, "alternate": 1 - last.dealer}
        return after[self.rules.next_dealer]
