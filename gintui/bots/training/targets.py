"""What the value network should have said: TD(λ) returns along each seat's own decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from typing import Annotated, Any, NamedTuple

from gintui.bots.network.features import HEADS, WIDTH
from gintui.bots.network.rows import Row

# How much of a return comes from what happened, rather than from the next decision's own estimate.
LAMBDA = 0.7
MOST_STEPS = 64


@dataclass
class Step:
    head: int
    value: float
    """The network's value of the move made."""
    best: float
    """Its value of the best move, which differs when the seat explores."""
    luck: float
    """What the draws before the seat's next decision gave it, beyond their average."""
    targets: Annotated[list[float], HEADS]


@dataclass
class Trail:
    """One seat's decisions in the deal being played."""

    length: int
    steps: Annotated[list[Step], MOST_STEPS]
    rows: Annotated[list[float], MOST_STEPS * WIDTH]


class Lessons(NamedTuple):
    """Finished rows with their targets, NaN for a head that has none."""

    rows: Sequence[Row]
    targets: Sequence[Row]
    count: Any
    """An array of one number, since compiled code cannot change a tuple."""


def add_step(trail: Trail, row: Row, head: int, value: float, best: float) -> Step:
    # In a freakishly long deal, the last step is written over.
    index = min(trail.length, MOST_STEPS - 1)
    trail.length = index + 1
    rows = trail.rows
    for column in range(WIDTH):
        rows[index * WIDTH + column] = row[column]
    step = trail.steps[index]
    step.head, step.value, step.best, step.luck = head, value, best, 0.0
    for other in range(HEADS):
        step.targets[other] = nan
    return step


def settle(trail: Trail, payoff: float, lessons: Lessons) -> None:
    """Turns the trail into lessons, now that its result is known."""
    result, rows = payoff, trail.rows
    for index in range(trail.length - 1, -1, -1):
        step = trail.steps[index]
        step.targets[step.head] = result - step.luck
        # Earlier decisions are judged as if this one had been the best.
        result = step.best + LAMBDA * (result - step.luck - step.value)
        if lessons.count[0] < len(lessons.rows):
            row, targets = lessons.rows[lessons.count[0]], lessons.targets[lessons.count[0]]
            lessons.count[0] += 1
            for column in range(WIDTH):
                row[column] = rows[index * WIDTH + column]
            for head in range(HEADS):
                targets[head] = step.targets[head]
    trail.length = 0
