"""The opponents that a player can choose. Lookup tables and numpy are imported when a level needs them."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

import msgspec

from gintui.bots import baseline, beginner
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.moves import Move
from gintui.engine.view import View

# In points. It puts the expert about midway between casual and master.
EXPERT_NOISE = 0.86


class Level(msgspec.Struct, frozen=True):
    name: str
    summary: str
    choose: Callable[[View, Random], Move]
    needs_network: bool = False

    def prepare(self) -> None:
        """Loads what the level needs, so that no move waits or fails. Raises `WeightsError`."""
        if self.needs_network:
            from gintui.bots.network.player import load

            load()


def _choose_casual(view: View, rng: Random) -> Move:
    from gintui.bots.casual import choose

    return choose(view, rng)


def _choose_by_network(noise: float, view: View, rng: Random) -> Move:
    from gintui.bots.network.player import choose

    return choose(view, rng, noise)


DEFAULT_LEVEL = "casual"
LEVELS: Mapping[str, Level] = {
    "beginner": Level(
        N_("Beginner"), N_("New to the game: clings to high pairs and misses chances."), beginner.choose
    ),
    "casual": Level(
        N_("Casual"), N_("A sound computer player that knocks as soon as it can."), _choose_casual
    ),
    "expert": Level(
        N_("Expert"),
        N_("Reads your hand and picks its moment, but makes small slips."),
        partial(_choose_by_network, EXPERT_NOISE),
        needs_network=True,
    ),
    "master": Level(
        N_("Master"),
        N_("The strongest: taught by millions of deals, and it never peeks."),
        partial(_choose_by_network, 0.0),
        needs_network=True,
    ),
}
# The baseline is never on a screen, so its words need no translation.
ARENA_LEVELS: Mapping[str, Level] = {
    "baseline": Level("Baseline", "The yardstick of published results.", baseline.choose),
    **LEVELS,
}


def find_level(level: str, among: Mapping[str, Level] = LEVELS) -> Level:
    if level not in among:
        raise GinError(
            N_('There is no opponent "{level}": the levels are {known}'),
            level=excerpt(level),
            known=", ".join(among),
        )
    return among[level]
