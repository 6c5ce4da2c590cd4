"""How long things stay on screen, in seconds."""

from msgspec import Struct


class Pace(Struct, frozen=True):
    beat: float
    """The pause before each of the opponent's moves."""
    glance: float
    """How long a showdown, or the cover between two people, ignores Enter."""


PACES = {
    "instant": Pace(beat=0, glance=0.15),
    "fast": Pace(beat=0.25, glance=0.3),
    "normal": Pace(beat=0.6, glance=0.5),
    "slow": Pace(beat=1.3, glance=0.5),
}
