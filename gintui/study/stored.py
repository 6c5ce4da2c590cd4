"""What a player's study keeps on disk. docs/study.md has the format."""

import os
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from gintui.storage.atomic_write import make_folder, move_file
from gintui.storage.errors import from_system
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.records import Records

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
    stability: Annotated[float, Meta(ge=0.001, le=1e6)]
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


class StudyFiles:
    def __init__(self, folders: Folders) -> None:
        folder = folders.data / "study"
        self.bookmarks = Records(folder / "bookmarks.json", Bookmark)
        self.drills = Records(folder / "drills.json", Schedule)
        self.puzzles = Records(folder / "puzzles.json", Attempt)
        self.daily = Records(folder / "daily.json", DailyResult)
        self.daily_deals = Folders(folder, folders.config)
        """Each is an ordinary save, kept apart from the player's matches."""

    @property
    def all_records(self) -> tuple[Records[Any], ...]:
        return self.bookmarks, self.drills, self.puzzles, self.daily


def merge_study(source: Folders, target: Folders) -> None:
    """For linking two accounts. Where both have an entry, the target's stays."""
    old, new = StudyFiles(source), StudyFiles(target)
    for giving, taking in zip(old.all_records, new.all_records, strict=True):
        if entries := giving.read():
            taking.change(entries | taking.read())
    try:
        for save in list(old.daily_deals.saves.glob(f"*{SUFFIX}")):
            if not os.path.lexists(path := new.daily_deals.save_path(save.stem)):
                make_folder(path.parent)
                move_file(save, path)
    except OSError as error:
        raise from_system(error) from None
