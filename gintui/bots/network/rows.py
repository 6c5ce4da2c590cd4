"""Rows of inputs. Features are the fields of named tuples, so each has its name where it is computed."""

from collections.abc import MutableSequence
from typing import TypeAlias

Row: TypeAlias = MutableSequence[float]


def put(row: Row, start: int, features: tuple[float, ...]) -> int:
    """Returns the next free column. Every feature must be a float, or numba cannot loop over them."""
    end = start + len(features)
    row[start:end] = features
    return end


def put_each(row: Row, start: int, features: tuple[float, ...]) -> int:
    """Compiled code gets this in place of `put`."""
    for feature in features:
        row[start] = feature
        start += 1
    return start


def flag(condition: bool | int) -> float:
    return 1.0 if condition else 0.0
