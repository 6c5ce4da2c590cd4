"""The terms of a match between two people, beyond its rules."""

from msgspec import Struct

from gintui.engine.scoring import Pair
from gintui.play.clock import Clock, Stage, TimeControl


class Terms(Struct, frozen=True):
    clock: TimeControl | None = None
    is_rated: bool = False
    is_public: bool = True
    """Anyone may watch it, and replay it afterwards."""

    @property
    def is_live(self) -> bool:
        return self.clock is not None and self.clock.is_live


CASUAL = Terms()


class Rating(Struct, frozen=True):
    value: int
    is_provisional: bool

    def __str__(self) -> str:
        return f"{self.value}{'?' * self.is_provisional}"


class InTournament(Struct, frozen=True):
    number: int
    name: str
    round: int


class OnlineTable(Struct, frozen=True):
    """What players and spectators see of a match, besides its cards."""

    terms: Terms
    clock: Clock | None = None
    """None in a match from before there were clocks."""
    is_closed: bool = False
    """Its deals are not given out yet: it is rated and in play, or in an unfinished duplicate round."""
    ratings: Pair[Rating | None] = (None, None)
    """Of a rated match."""
    rating_changes: Pair[int | None] = (None, None)
    tournament: InTournament | None = None

    @property
    def running_clock(self) -> Clock | None:
        clock = self.clock
        return clock if clock and clock.control and clock.stage is not Stage.OVER else None
