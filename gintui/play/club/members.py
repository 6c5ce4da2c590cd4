"""The leaderboard, and a member's record."""

from datetime import datetime

from msgspec import Struct

from gintui.engine.scoring import Pair
from gintui.engine.sheet import EndReason
from gintui.play.club.chat import Relation
from gintui.play.club.query import Query
from gintui.play.club.terms import Rating


class Ranked(Struct, frozen=True):
    name: str
    rank: int | None
    """None while the rating is provisional."""
    rating: Rating | None
    matches: int
    """Rated ones."""
    loss_per_deal: float | None
    is_online: bool


class PastMatch(Struct, frozen=True):
    """From the side of the member whose record it is."""

    id: str
    ended: datetime
    opponent: str
    scores: Pair[int]
    has_won: bool | None
    reason: EndReason
    rating_change: int | None
    can_replay: bool


class Profile(Struct, frozen=True):
    member: Ranked
    history: tuple[tuple[datetime, int], ...]
    """The rating after each rated match."""
    record: Pair[int]
    """Matches won and lost."""
    head_to_head: Pair[int]
    """Matches that the reader has won and lost against this member."""
    latest: tuple[PastMatch, ...]
    relation: Relation | None
    live_match: str | None
    """A public one that the member is playing now."""


class GetLeaderboard(Query[list[Ranked]], frozen=True):
    pass


class GetProfile(Query[Profile], frozen=True):
    name: str
