"""How long things stay on screen, in seconds."""

from time import monotonic

from msgspec import Struct

_SLOWEST_REPEAT = 0.1


class Pace(Struct, frozen=True):
    beat: float
    """The pause before each of the opponent's moves."""
    glance: float
    """A key that comes this soon after a surprise was typed before anyone could have seen it."""


PACES = {
    "instant": Pace(beat=0, glance=0.15),
    "fast": Pace(beat=0.25, glance=0.3),
    "normal": Pace(beat=0.6, glance=0.5),
    "slow": Pace(beat=1.3, glance=0.5),
}


class Glance:
    """The moment in which something new appears. A key pressed before it has passed was not meant for it."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._ends = monotonic() + seconds

    def passed(self, input_time: float) -> bool:
        if input_time >= self._ends:
            return True
        # A key held down never counts, however long it repeats.
        self._ends = max(self._ends, input_time + min(self._seconds, _SLOWEST_REPEAT))
        return False
