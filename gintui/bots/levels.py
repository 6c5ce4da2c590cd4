"""The opponents that a player can choose."""

from collections.abc import Callable, Mapping
from random import Random

import msgspec

from gintui.bots import casual
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.moves import Move
from gintui.engine.view import View


class Level(msgspec.Struct, frozen=True):
    name: str
    summary: str
    choose: Callable[[View, Random], Move]


DEFAULT_LEVEL = "casual"
LEVELS: Mapping[str, Level] = {
    "casual": Level(
        N_("Casual"), N_("A sound computer player that knocks as soon as it can."), casual.choose
    ),
}


def find_level(level: str) -> Level:
    if level not in LEVELS:
        raise GinError(
            N_('There is no opponent "{level}": the levels are {known}'),
            level=excerpt(level),
            known=", ".join(LEVELS),
        )
    return LEVELS[level]
