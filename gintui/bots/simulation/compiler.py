"""Compiles plain functions with numba, so that play, training and rollouts share one copy of the features."""

from collections import namedtuple
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import unwrap
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from msgspec.structs import astuple
from numba.extending import intrinsic

from gintui.bots import masks
from gintui.bots.network import rows

Function = TypeVar("Function", bound=Callable[..., Any])

# These do the same, in a way that numba can compile.
_SUBSTITUTES: dict[object, object] = {masks.places: masks.each_place, rows.put: rows.put_each}


def compiled(function: Function) -> Function:
    """The same code, in which each function that it names is compiled too and each list is an array."""
    return cast(Function, _compile(function, is_kept=True))


@cache
def _compile(function: FunctionType, is_kept: bool = False) -> Any:
    """A kept function is saved in numba's cache on disk, with all that it calls."""
    if function in _INSTRUCTIONS:
        return intrinsic(_INSTRUCTIONS[function])
    scope = dict(function.__globals__)
    for name, value in _named_by(function).items():
        if isinstance(value, FunctionType):
            scope[name] = _compile(value)
        else:
            scope[name] = np.array(value, np.int16) if isinstance(value, list) else value
    copy = FunctionType(function.__code__, scope)
    # numba sees changes to a function's own file only, but it also names the cache after the function.
    copy.__qualname__ += f"_{_digest(function)[:12]}"
    # Nothing here allocates, and counting references to the arrays would take half the time.
    dispatcher = numba.njit(copy, nogil=True, error_model="numpy", _nrt=False)
    if is_kept:
        # numba raises this if it finds no folder to write to. Each process then compiles for itself.
        with suppress(RuntimeError):
            dispatcher.enable_caching()
    return dispatcher


def _named_by(function: FunctionType) -> dict[str, Any]:
    scope = function.__globals__
    return {name: _for_numba(scope[name]) for name in function.__code__.co_names if name in scope}


def _for_numba(value: Any) -> Any:
    if isinstance(value, rows.Features):
        return _named_tuple(type(value))(*astuple(value))
    if isinstance(value, type) and issubclass(value, rows.Features):
        return _named_tuple(value)
    # Compiled code needs no cache, and could not allocate one, so it gets the function under it.
    return _SUBSTITUTES.get(value) or unwrap(value) if callable(value) else value


@cache
def _named_tuple(features: type[rows.Features]) -> Any:
    return namedtuple(features.__name__, features.names())


@cache
def _digest(function: FunctionType) -> str:
    """Of its file, and of each function and constant that it uses."""
    used = [
        _digest(each) if isinstance(each, FunctionType) else each for each in _named_by(function).values()
    ]
    return sha256(Path(function.__code__.co_filename).read_bytes() + repr(used).encode()).hexdigest()


def _lowest(_typing: Any, _cards: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _count(_typing: Any, _cards: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


# numba lacks int.bit_length and int.bit_count, and the processor has an instruction for each.
_INSTRUCTIONS: dict[object, Callable[..., Any]] = {masks.lowest: _lowest, masks.count: _count}
