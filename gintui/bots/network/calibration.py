"""Corrects the belief for an opponent who plays like `master`, as the coach supposes.

The belief learned from a mix of opponents. Some knock at once and some discard without a plan, so against
`master` it expects too much deadwood, and reads too little into the discards. The value network learned with
that error, and must get the belief as it is.
"""

import numpy as np

from gintui.bots.network import belief
from gintui.bots.network.weights import LEAST_CHANCE, Matrix

DEADWOOD_OUTPUTS = belief.HAND_START + np.arange(len(belief.DEADWOOD_STEPS))
_MAY_KNOCK = np.array(belief.DEADWOOD_STEPS) <= 10
_CARDS = np.arange(0, belief.HAND_START, belief.CARD_FACTS)
# The outputs of one suit that share a correction.
GROUPS = {
    "held": _CARDS + belief.HELD,
    "loose": _CARDS + belief.LOOSE,
    "wanted": _CARDS + belief.WANTED,
    "laid_off": _CARDS + belief.LAID_OFF,
    "gives_gin": _CARDS + belief.GIVES_GIN,
    "low_deadwood": DEADWOOD_OUTPUTS[_MAY_KNOCK],
    "high_deadwood": DEADWOOD_OUTPUTS[~_MAY_KNOCK],
}
# A slope and a shift for the log-odds, from `python -m tools.calibration belief`.
_CORRECTIONS = {
    "held": (1.059, 0.041),
    "loose": (1.084, 0.077),
    "wanted": (1.031, 0.040),
    "laid_off": (1.019, 0.078),
    "gives_gin": (0.987, 0.063),
    "low_deadwood": (0.990, 0.107),
    "high_deadwood": (1.067, 0.134),
}


def log_odds(chances: Matrix) -> Matrix:
    chances = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    return np.asarray(np.log(chances / (1 - chances)))


def against_master(outputs: Matrix) -> Matrix:
    """For one row of the belief's outputs."""
    odds = log_odds(outputs).reshape(4, -1)
    for name, (slope, shift) in _CORRECTIONS.items():
        odds[:, GROUPS[name]] = slope * odds[:, GROUPS[name]] + shift
    return np.asarray(1 / (1 + np.exp(-odds.ravel())))


def deadwood_steps(outputs: Matrix) -> Matrix:
    """The chance of at most each step. Each suit estimates it, and it cannot fall from step to step."""
    return np.maximum.accumulate(outputs.reshape(4, -1)[:, DEADWOOD_OUTPUTS].mean(axis=0))
