"""Arrays of records with the fields of a dataclass, which is how compiled code can hold objects."""

from dataclasses import fields, is_dataclass
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


def records(kind: type, *shape: int) -> Any:
    """All zeros. A list field gives its length with `Annotated`."""
    return np.zeros(shape, _dtype(kind))


def _dtype(kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        items, length = get_args(kind)
        return _dtype(get_args(items)[0]), (length,)
    if is_dataclass(kind):
        named = [(name, _dtype(hint)) for name, hint in get_type_hints(kind, include_extras=True).items()]
        return np.dtype((np.record, np.dtype(named, align=True)))
    return _SCALARS[kind]


def as_record(value: Any) -> Any:
    """A dataclass as the tuple from which numpy fills a record."""
    return tuple(getattr(value, field.name) for field in fields(value))


def select(array: Any, which: Any) -> Any:
    """As `array[which]`, but whole records at a time: numpy would copy field by field."""
    return array.view((np.void, array.itemsize))[which].view(array.dtype)
