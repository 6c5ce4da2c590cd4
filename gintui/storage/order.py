"""The order in which matches were played, when some were saved under a clock that ran ahead."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from gintui.storage.summaries import Damaged, Summary

Listed = TypeVar("Listed", bound=Summary | Damaged)

# Clocks differ a little, and some file systems round their times.
_TOLERANCE = timedelta(seconds=10)


def latest_first(matches: Iterable[Listed]) -> list[Listed]:
    """A match stamped in the future goes by its file's time, but never before the last match played."""
    now = datetime.now(UTC)
    checked = [(match, is_stamped_ahead(match, now)) for match in matches]
    played = (
        match.updated
        for match, is_ahead in checked
        if isinstance(match, Summary) and not (is_ahead or match.practice)
    )
    last_played = max(played, default=now)

    def rank(entry: tuple[Listed, bool]) -> tuple[datetime, bool, datetime, str]:
        match, is_ahead = entry
        time = min(_written(match), last_played) if is_ahead else match.updated
        return time, not is_ahead, match.updated, match.id

    return [match for match, _is_ahead in sorted(checked, key=rank, reverse=True)]


def is_stamped_ahead(match: Summary | Damaged, now: datetime) -> bool:
    """A stamp later than the file itself stays wrong when the clock has caught up with it."""
    return match.updated - min(_written(match), now) > _TOLERANCE


def _written(match: Summary | Damaged) -> datetime:
    return match.written if isinstance(match, Summary) else match.updated
