"""Compiles plain functions with numba, so that play and training share one copy of the features."""

from collections.abc import Callable
from functools import cache
from inspect import unwrap
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

from gintui.bots import masks

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """The same code, in which each function that it names is compiled too and each list is an array."""
    return cast(Function, _compile(function))


@cache
def _compile(function: FunctionType) -> Any:
    if function in _INSTRUCTIONS:
        return intrinsic(_INSTRUCTIONS[function])
    scope = dict(function.__globals__)
    for name in function.__code__.co_names:
        # Compiled code needs no cache, and could not allocate one.
        value: Any = scope.get(name)
        value = masks.each_place if value is masks.places else unwrap(value)
        if isinstance(value, FunctionType):
            scope[name] = _compile(value)
        elif isinstance(value, list):
            scope[name] = np.array(value, np.int16)
    # Nothing here allocates, and counting references to the arrays would take half the time.
    return numba.njit(FunctionType(function.__code__, scope), nogil=True, error_model="numpy", _nrt=False)


def _lowest(_typing: Any, cards: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _count(_typing: Any, cards: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


# numba lacks int.bit_length and int.bit_count, and the processor has an instruction for each.
_INSTRUCTIONS: dict[object, Callable[..., Any]] = {masks.lowest: _lowest, masks.count: _count}
