"""What a player's study keeps on disk. docs/study.md has the format."""

from datetime import datetime
from hashlib import sha256
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from gintui.play.study_store import StudyStore

MAX_STABILITY = 1e6
_Time: TypeAlias = Annotated[datetime, Meta(tz=True)]
_Points: TypeAlias = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Bookmark(Struct, frozen=True):
    """Its key is the position's line."""

    added: _Time
    name: str = ""
    deal: int | None = None
    """The fingerprint of the finished deal that it is from, if any. A match's id may change."""
    seat: Annotated[int, Meta(ge=0, le=1)] = 0


class Schedule(Struct, frozen=True):
    """A drill's card in FSRS."""

    due: _Time
    last_review: _Time
    state: Literal[1, 2, 3]
    step: Literal[0] | None
    stability: Annotated[float, Meta(ge=0.001, le=MAX_STABILITY)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]


class Attempt(Struct, frozen=True):
    """The first try at a puzzle."""

    time: _Time
    rating: Annotated[int, Meta(ge=0, le=4000)]
    solved: bool


class DailyResult(Struct, frozen=True):
    """Its key is the date and the deal's number, as in 2027-01-31-2."""

    points: _Points
    master: _Points


def key_of(position: str) -> str:
    return sha256(position.encode()).hexdigest()[:16]


RECORDS: dict[str, type] = {
    "bookmarks": Bookmark,
    "drills": Schedule,
    "puzzles": Attempt,
    "daily": DailyResult,
}


class StudyFiles:
    def __init__(self, store: StudyStore) -> None:
        self.bookmarks = store.records("bookmarks", Bookmark)
        self.drills = store.records("drills", Schedule)
        self.puzzles = store.records("puzzles", Attempt)
        self.daily = store.records("daily", DailyResult)
        self.daily_deals = store
        """Each is an ordinary save."""
