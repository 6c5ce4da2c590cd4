"""The value network's training targets: TD(λ) returns along each seat's own decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from typing import Annotated, Any, NamedTuple

from gintui.bots.network.features import WIDTH
from gintui.bots.network.heads import HEADS
from gintui.bots.network.rows import Row

# How much of a return comes from what happened, rather than from the next decision's own estimate.
LAMBDA = 0.65
MAX_STEPS = 64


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
class Trajectory:
    """One seat's decisions in the deal being played."""

    length: int
    steps: Annotated[list[Step], MAX_STEPS]
    rows: Annotated[list[float], MAX_STEPS * WIDTH]


class ExampleBuffer(NamedTuple):
    """Finished rows with their targets, NaN for a head that has none."""

    rows: Sequence[Row]
    targets: Sequence[Row]
    count: Any
    """An array of one number, since compiled code cannot change a tuple."""


def add_step(trajectory: Trajectory, row: Row, head: int, value: float, best: float) -> Step:
    # In a very long deal, the last step is overwritten.
    index = min(trajectory.length, MAX_STEPS - 1)
    trajectory.length = index + 1
    rows = trajectory.rows
    for column in range(WIDTH):
        rows[index * WIDTH + column] = row[column]
    step = trajectory.steps[index]
    step.head, step.value, step.best, step.luck = head, value, best, 0.0
    for other in range(HEADS):
        step.targets[other] = nan
    return step


def emit_examples(trajectory: Trajectory, payoff: float, examples: ExampleBuffer) -> None:
    """Turns the trajectory into training examples, once the deal's result is known."""
    result, rows = payoff, trajectory.rows
    for index in range(trajectory.length - 1, -1, -1):
        step = trajectory.steps[index]
        step.targets[step.head] = result - step.luck
        # Earlier decisions are judged as if this one had been the best.
        result = step.best + LAMBDA * (result - step.luck - step.value)
        if examples.count[0] < len(examples.rows):
            row, targets = examples.rows[examples.count[0]], examples.targets[examples.count[0]]
            examples.count[0] += 1
            for column in range(WIDTH):
                row[column] = rows[index * WIDTH + column]
            for head in range(HEADS):
                targets[head] = step.targets[head]
    trajectory.length = 0
