"""Tournaments, as their players and organisers see them."""

from enum import StrEnum

from msgspec import Struct

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.engine.scoring import Pair
from gintui.engine.sheet import EndReason
from gintui.play.clock import DAY, MINUTE, TimeControl, now
from gintui.play.club.query import Query
from gintui.play.club.terms import Rating
from gintui.text.phrases import printable

MIN_PLAYERS, MAX_PLAYERS, MAX_ROUNDS, MAX_DEALS, MAX_NAME, MAX_DAYS_AHEAD = 3, 200, 15, 20, 30, 90
USUAL_ROUNDS, USUAL_MINUTES_AHEAD = 4, 10
ONLY_MEMBERS = N_("Tournaments are for members: connect with an ssh key to become one")


class Plan(Struct, frozen=True):
    name: str
    starts: float
    rounds: int
    rules: Rules
    clock: TimeControl
    is_rated: bool = False
    duplicate_deals: int | None = None
    """In each round of a duplicate tournament."""


def checked_name(typed: str) -> str:
    if not 0 < len(name := printable(typed).strip()) <= MAX_NAME:
        raise GinError(N_("A tournament needs a name of at most {count} characters"), count=MAX_NAME)
    return name


def checked_start(starts: float) -> float:
    # A time that is typed to the minute may have just passed.
    if not now() - MINUTE <= starts <= now() + MAX_DAYS_AHEAD * DAY:
        raise GinError(N_("A tournament must start within the next {days} days"), days=MAX_DAYS_AHEAD)
    return starts


class Status(StrEnum):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(Struct, frozen=True):
    number: int
    plan: Plan
    organiser: str | None
    """None for the operator."""
    status: Status
    round: int
    """The latest that was paired."""
    next_round: float | None
    """When it is due. None while a round is in play."""
    players: int

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        """Until halfway."""
        return not self.is_over and 2 * self.round <= self.plan.rounds


class Standing(Struct, frozen=True):
    rank: int
    name: str
    rating: Rating | None
    """On entering."""
    points: float
    tie_breaks: tuple[float, float]
    """Sonneborn-Berger, then Buchholz."""
    rounds: tuple[float | None, ...]
    """The points of each round. None if the player missed it, or it is not decided."""
    is_active: bool


class Pairing(Struct, frozen=True):
    round: int
    names: tuple[str, str | None]
    """The second is None for a bye."""
    match_id: str | None
    scores: Pair[int] | None
    """None for a bye, and while a duplicate round is in play."""
    points: Pair[float] | None
    reason: EndReason | None


class Report(Struct, frozen=True):
    tournament: Tournament
    standings: tuple[Standing, ...]
    pairings: tuple[Pairing, ...]


class ListTournaments(Query[list[Tournament]], frozen=True):
    """Those to come or in play, and then the latest that are over."""


class GetTournament(Query[Report], frozen=True):
    number: int
    round: int | None = None
    """Only this round's pairings are sent. None is the latest."""


class Schedule(Query[int], frozen=True):
    """Its organiser is entered."""

    plan: Plan


class SetEntered(Query[None], frozen=True):
    number: int
    is_entered: bool


class CancelTournament(Query[None], frozen=True):
    number: int
