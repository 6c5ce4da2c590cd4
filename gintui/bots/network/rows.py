"""Rows of inputs. Features are the fields of structs, so each has its name where it is computed."""

from collections.abc import MutableSequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Row: TypeAlias = MutableSequence[float]


class Features(Struct, gc=False):
    """Four times as quick to make as a named tuple, which compiled code gets in its place.

    Every feature must be a float, or numba cannot loop over them.
    """

    @classmethod
    def names(cls) -> tuple[str, ...]:
        return cls.__struct_fields__


def put(row: Row, start: int, features: Features) -> int:
    """Returns the next free column."""
    values = astuple(features)
    end = start + len(values)
    row[start:end] = values
    return end


def put_each(row: Row, start: int, features: tuple[float, ...]) -> int:
    """Compiled code gets this in place of `put`."""
    for feature in features:
        row[start] = feature
        start += 1
    return start


def flag(condition: bool | int) -> float:
    return 1.0 if condition else 0.0
