"""Sorts matches by when they were played, allowing for saves from a machine whose clock was ahead."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from gintui.storage.summaries import Damaged, Summary

Listed = TypeVar("Listed", bound=Summary | Damaged)

# Clocks differ a little, and some file systems round their times.
_TOLERANCE = timedelta(seconds=10)


def latest_first(matches: Iterable[Listed]) -> list[Listed]:
    """A match stamped in the future is sorted by its file's time, but never above the last match played."""
    now = datetime.now(UTC)
    checked = [(match, is_stamped_ahead(match, now)) for match in matches]
    trusted = (match for match, is_ahead in checked if isinstance(match, Summary) and not is_ahead)
    last_played = max((match.updated for match in trusted if not match.practice), default=now)

    def rank(entry: tuple[Listed, bool]) -> tuple[datetime, bool, datetime, str]:
        match, is_ahead = entry
        time = min(match.written, last_played) if is_ahead else match.updated
        return time, not is_ahead, match.updated, match.id

    return [match for match, _is_ahead in sorted(checked, key=rank, reverse=True)]


def is_stamped_ahead(match: Summary | Damaged, now: datetime) -> bool:
    """Also compares with the file's time, so the answer stays true after the clock passes the stamp."""
    return match.updated - min(match.written, now) > _TOLERANCE
