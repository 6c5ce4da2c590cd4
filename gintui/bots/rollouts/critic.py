"""Tells true hands from sampled ones, by what the belief's separate chances cannot say of a whole hand.

Sampled hands have long melds too often. In true ones, low deadwood and cards to lay off go together.
"""

from collections.abc import Sequence

from gintui.bots.masks import COUNT_BITS, COUNT_MASK, solve
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.simulation.simulator import deadwood_after_layoffs


class Shape(Features):
    one_loose: float
    two_loose: float
    three_loose: float
    five_loose: float
    six_loose: float
    seven_loose: float
    no_meld: float
    deadwood_to_5: float
    deadwood_to_10: float
    deadwood_to_14: float
    deadwood_to_20: float
    share_laid_off: float
    """Of the deadwood, on the melds that the seat holds now."""


# What each adds to the log of a hand's weight, from `python -m tools.calibration critic`.
WEIGHTS = Shape(
    one_loose=-0.26,
    two_loose=-1.06,
    three_loose=-0.23,
    five_loose=-1.16,
    six_loose=-0.53,
    seven_loose=0.10,
    no_meld=0.03,
    deadwood_to_5=0.04,
    deadwood_to_10=0.18,
    deadwood_to_14=-0.06,
    deadwood_to_20=0.10,
    share_laid_off=0.33,
)


def describe_shapes(mine: int, hands: Sequence[int], rows: Sequence[Row]) -> None:
    for index, hand in enumerate(hands):
        cost = solve(hand, 0)[0]
        deadwood, loose = cost >> COUNT_BITS, cost & COUNT_MASK
        shape = Shape(
            one_loose=flag(loose == 1),
            two_loose=flag(loose == 2),
            three_loose=flag(loose == 3),
            five_loose=flag(loose == 5),
            six_loose=flag(loose == 6),
            seven_loose=flag(loose == 7),
            no_meld=flag(loose > 7),
            deadwood_to_5=flag(deadwood <= 5),
            deadwood_to_10=flag(deadwood <= 10),
            deadwood_to_14=flag(deadwood <= 14),
            deadwood_to_20=flag(deadwood <= 20),
            share_laid_off=(deadwood - deadwood_after_layoffs(mine, hand)) / max(deadwood, 1),
        )
        put(rows[index], 0, shape)
