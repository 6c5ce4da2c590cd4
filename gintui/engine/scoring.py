"""The score of a deal."""

from enum import Enum
from typing import NamedTuple, TypeAlias, TypeVar

from gintui.engine.rules import Rules

T = TypeVar("T")
Pair: TypeAlias = tuple[T, T]
SEATS = (0, 1)


def by_seat(seat: int, own: T, other: T) -> Pair[T]:
    return (other, own) if seat else (own, other)


class Outcome(Enum):
    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "big_gin"
    UNDERCUT = "undercut"
    DRAW = "draw"


class Result(NamedTuple):
    """How a deal ended: one row of the score sheet. `points` includes `bonus` and any doubling."""

    dealer: int
    outcome: Outcome
    winner: int | None = None
    points: int = 0
    bonus: int = 0
    deadwood: Pair[int] | None = None
    doubled: bool = False

    def points_for(self, seat: int) -> int:
        """Negative if the other seat won them."""
        return self.points if self.winner == seat else -self.points


def score_knock(
    rules: Rules, dealer: int, knocker: int, deadwood: Pair[int], big_gin: bool = False, doubled: bool = False
) -> Result:
    defender = 1 - knocker
    lead = deadwood[defender] - deadwood[knocker]
    if big_gin:
        outcome, winner, bonus = Outcome.BIG_GIN, knocker, rules.big_gin_bonus or 0
    elif deadwood[knocker] == 0:
        outcome, winner, bonus = Outcome.GIN, knocker, rules.gin_bonus
    elif lead < 0 or (lead == 0 and rules.undercut_on_tie):
        outcome, winner, bonus = Outcome.UNDERCUT, defender, rules.undercut_bonus
    else:
        outcome, winner, bonus = Outcome.KNOCK, knocker, 0
    points = (abs(lead) + bonus) * (2 if doubled else 1)
    return Result(dealer, outcome, winner, points, bonus, deadwood, doubled)
