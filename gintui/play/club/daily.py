"""The club's own daily deals."""

from datetime import date

from msgspec import Struct

from gintui.play.club.query import Query


class DailyScore(Struct, frozen=True):
    rank: int
    name: str
    score: int


class GetDailySeed(Query[bytes], frozen=True):
    """Only of today's deals."""

    day: date
    number: int


class ReportDaily(Query[None], frozen=True):
    """The server takes the player's own points from the save."""

    day: date
    number: int
    masters_points: int


class GetDailyRanking(Query[list[DailyScore]], frozen=True):
    """Of the members who have finished all of that day's deals."""

    day: date
