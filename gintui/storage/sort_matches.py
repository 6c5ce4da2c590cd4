"""Sorts matches by when they were played, allowing for saves from a machine whose clock was ahead."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import TypeVar

from gintui.storage.summaries import Damaged, Summary

Listed = TypeVar("Listed", bound=Summary | Damaged)

# Clocks differ a little, and some file systems round their times.
_TOLERANCE = timedelta(seconds=10)


def latest_first(matches: Iterable[Listed]) -> list[Listed]:
    """A match stamped in the future is sorted by its file's time, but never above the last match played."""
    now, listed = datetime.now(UTC), list(matches)

    @cache
    def last_played() -> datetime:
        played = (match for match in listed if isinstance(match, Summary) and not match.practice)
        return max((match.updated for match in played if not is_stamped_ahead(match, now)), default=now)

    def rank(match: Listed) -> tuple[datetime, bool, datetime, str]:
        is_ahead = is_stamped_ahead(match, now)
        time = min(match.written, last_played()) if is_ahead else match.updated
        return time, not is_ahead, match.updated, match.id

    return sorted(listed, key=rank, reverse=True)


def is_stamped_ahead(match: Summary | Damaged, now: datetime) -> bool:
    """Also compares with the file's time, so the answer stays true after the clock passes the stamp."""
    return match.updated - min(match.written, now) > _TOLERANCE
