"""The clock of a match between two people. It is a value: the server stores it, and the screens read it."""

from enum import StrEnum
from time import time
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gintui.engine.decision import Phase
from gintui.engine.match import Match
from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.play.showdown import shown_to

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
GRACE_SECONDS = 2 * MINUTE
"""Each player may be disconnected this long in a match before their time runs. A restart gives it too."""
MIN_TURN_SECONDS, MAX_TURN_SECONDS, MAX_RESERVE_SECONDS = 5, 14 * DAY, HOUR
_FIRST_MOVE_SECONDS, _FIRST_MOVE_WITH_NO_CLOCK, _SHOWDOWN_SECONDS = MINUTE, 7 * DAY, 20


def now() -> float:
    """The time of every deadline. Tests replace it."""
    return time()


class TimeControl(Struct, frozen=True):
    turn_seconds: Annotated[int, Meta(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)]
    reserve_seconds: Annotated[int, Meta(ge=0, le=MAX_RESERVE_SECONDS)] = 0
    """For the whole match. A turn that takes longer uses it up."""

    @property
    def is_live(self) -> bool:
        """Both players stay at the table."""
        return self.turn_seconds < HOUR

    def warning_seconds(self, if_live: float) -> float:
        """How long before the time is up its player is warned."""
        return if_live if self.is_live else self.turn_seconds / 8


USUAL = TimeControl(30, 3 * MINUTE)
TIME_CONTROLS = (
    *(TimeControl(15, MINUTE), USUAL, TimeControl(60, 5 * MINUTE)),
    *(TimeControl(days * DAY) for days in (1, 3, 7)),
)


class Stage(StrEnum):
    FIRST_MOVE = "first_move"
    TURN = "turn"
    DEFENCE = "defence"
    SHOWDOWN = "showdown"
    OVER = "over"


class Clock(Struct, frozen=True):
    control: TimeControl | None
    """With none, only the first moves have a limit."""
    since: float
    """When the figures below were true. It is in the future while the clock is held."""
    reserves: Pair[float]
    grace: Pair[float]
    away: Pair[bool]
    stage: Stage = Stage.SHOWDOWN
    seat: Literal[0, 1, None] = None
    """Whose time is running."""
    spent: float = 0
    """Of this stage."""
    is_opening: bool = True
    """Neither player has moved."""

    @classmethod
    def start(cls, control: TimeControl | None, match: Match, away: Pair[bool]) -> "Clock":
        reserve, is_live = (control.reserve_seconds, control.is_live) if control else (0, False)
        grace, away = GRACE_SECONDS * is_live, away if is_live else (False, False)
        return cls(control, now(), (reserve, reserve), (grace, grace), away).following(match, (0, 0))

    @property
    def is_live(self) -> bool:
        return self.control is not None and self.control.is_live

    @property
    def left(self) -> float | None:
        """The seconds until the stage runs out, with the reserve and without the grace."""
        if (limit := self._limit) is None:
            return None
        reserve = self.reserves[self.seat] if self.seat is not None and self.stage is Stage.TURN else 0
        return max(limit + reserve - self.spent, 0)

    @property
    def left_of_turn(self) -> float:
        return max((self._limit or 0) - self.spent, 0)

    @property
    def grace_left(self) -> float:
        """Zero unless it is being used."""
        if self.seat is None or self.stage is Stage.DEFENCE or not self.away[self.seat]:
            return 0
        return self.grace[self.seat]

    @property
    def deadline(self) -> float | None:
        return None if self.left is None else self.since + self.grace_left + self.left

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= now()

    def at(self, moment: float) -> "Clock":
        elapsed, grace = max(moment - self.since, 0), self.grace
        if self.seat is not None and (used := min(elapsed, self.grace_left)):
            elapsed, grace = elapsed - used, by_seat(self.seat, grace[self.seat] - used, grace[1 - self.seat])
        return replace(self, since=max(moment, self.since), spent=self.spent + elapsed, grace=grace)

    def following(self, match: Match, acknowledged: Pair[int]) -> "Clock":
        """After a change to the match. A draw and its discard are one turn."""
        stage, seat = _stage_of(match, acknowledged)
        if (stage, seat) == (self.stage, self.seat):
            return self
        clock = self.at(now())
        is_opening = not any(map(match.has_moved, SEATS))
        return replace(
            clock, stage=stage, seat=seat, spent=0, reserves=clock.reserves_left, is_opening=is_opening
        )

    @property
    def reserves_left(self) -> Pair[float]:
        if self.seat is None or self.stage is not Stage.TURN or self.left is None:
            return self.reserves
        return by_seat(self.seat, min(self.left, self.reserves[self.seat]), self.reserves[1 - self.seat])

    def with_away(self, seat: int, is_away: bool) -> "Clock":
        if not self.is_live or self.away[seat] == is_away:
            return self
        return replace(self.at(now()), away=by_seat(seat, is_away, self.away[1 - seat]))

    def held(self, stopped: float) -> "Clock":
        """The server failed the players at `stopped`. No time runs from then until they could be back."""
        return replace(self.at(stopped), since=now() + GRACE_SECONDS)

    @property
    def _limit(self) -> float | None:
        if self.stage is Stage.OVER or not self.control:
            return _FIRST_MOVE_WITH_NO_CLOCK if self.stage is Stage.FIRST_MOVE else None
        if self.is_live and self.stage is Stage.FIRST_MOVE:
            return max(_FIRST_MOVE_SECONDS, self.control.turn_seconds)
        return (
            _SHOWDOWN_SECONDS if self.is_live and self.stage is Stage.SHOWDOWN else self.control.turn_seconds
        )


def _stage_of(match: Match, acknowledged: Pair[int]) -> tuple[Stage, int | None]:
    if match.is_over:
        return Stage.OVER, None
    if (seat := match.turn) is None or shown_to(seat, match, acknowledged).turn is None:
        return Stage.SHOWDOWN, None
    if match.deals[-1].phase is Phase.DEFEND:
        return Stage.DEFENCE, seat
    return Stage.TURN if match.has_moved(seat) else Stage.FIRST_MOVE, seat
