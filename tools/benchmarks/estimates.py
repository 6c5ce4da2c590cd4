"""Means with their 95% intervals."""

from collections import defaultdict
from math import nan
from typing import NamedTuple

import numpy as np


class Estimate(NamedTuple):
    mean: float
    margin: float


def ratio(parts):
    """Of two sums, from (shuffle, amount, count). What comes from one shuffle is not independent."""
    sums = defaultdict(lambda: np.zeros(2))
    for shuffle, amount, count in parts:
        sums[shuffle] += amount, count
    if not sums:
        return Estimate(nan, nan)
    amounts, counts = np.array(list(sums.values())).T
    mean = amounts.sum() / counts.sum()
    variance = ((amounts - mean * counts) ** 2).sum() * len(sums) / max(len(sums) - 1, 1)
    return Estimate(float(mean), float(1.96 * variance**0.5 / counts.sum()))
