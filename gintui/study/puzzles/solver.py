"""The solver's rating, and the choice of the next puzzle."""

from collections.abc import Iterable, Mapping, Sequence
from math import hypot, log
from random import Random
from typing import NamedTuple

from gintui.study.puzzles.collection import Puzzle
from gintui.study.stored import Attempt, key_of

_Q = log(10) / 400
_FIRST_DEVIATION, _PROVISIONAL_FROM = 250.0, 110.0
# Added to the deviation at each puzzle, so that the rating can still follow a solver who improves.
_DRIFT = 12.0
_NEAREST = 30


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = _FIRST_DEVIATION

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' * (self.deviation > _PROVISIONAL_FROM)}"

    def after(self, attempt: Attempt) -> "Rating":
        """Glicko, with the puzzle's rating taken as exact."""
        expected = 1 / (1 + 10 ** ((attempt.rating - self.value) / 400))
        deviation = min(hypot(self.deviation, _DRIFT), _FIRST_DEVIATION)
        variance = 1 / (1 / deviation**2 + _Q**2 * expected * (1 - expected))
        return Rating(self.value + _Q * variance * (attempt.solved - expected), variance**0.5)


def rating_of(attempts: Iterable[Attempt]) -> Rating:
    rating = Rating()
    for attempt in sorted(attempts, key=lambda attempt: attempt.time):
        rating = rating.after(attempt)
    return rating


def next_puzzle(puzzles: Sequence[Puzzle], attempts: Mapping[str, Attempt]) -> Puzzle:
    """A new one near the solver's rating. Once all are tried, any of them.

    It is the same until it is answered, so that leaving cannot skip a hard one.
    """
    new = [puzzle for puzzle in puzzles if key_of(puzzle.position) not in attempts]
    if not new:
        return Random().choice(puzzles)
    rating = rating_of(attempts.values()).value
    return Random(len(attempts)).choice(
        sorted(new, key=lambda puzzle: abs(puzzle.rating - rating))[:_NEAREST]
    )
