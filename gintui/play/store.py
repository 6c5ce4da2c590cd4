"""Saving a match after each move: the referee's `Store`, and the one that writes a local save file."""

from asyncio import to_thread
from typing import Protocol

from gintui.engine.errors import N_
from gintui.engine.scoring import Pair
from gintui.engine.sheet import EndReason
from gintui.play import transitions
from gintui.storage.autosave import MatchFile
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import SavedMatch
from gintui.text.phrases import Reason

_FILE_REPLACED = N_(
    "Another program replaced this match's save. Your moves are safe in a new file, and Matches lists both."
)


class StaleError(SaveError):
    """Another referee has saved the match since this one read it."""


class Store(Protocol):
    must_succeed: bool
    """If so, a change that cannot be saved is refused. If not, play goes on with a warning."""

    async def save(
        self, saved: SavedMatch, acknowledged: Pair[int], flush: bool
    ) -> tuple[SavedMatch, Reason | None]:
        """Returns the record with its new timestamps, and any message for the player. Raises `SaveError`."""

    async def newer(self) -> tuple[SavedMatch, Pair[int]] | None:
        """What another referee has saved since this store last read or wrote, if any can."""
        return None


def acknowledged_deals(saved: SavedMatch) -> Pair[int]:
    """How many showdowns the players of a local save have left."""
    count = len(saved.match.earlier) + (saved.match.is_over and not saved.details.at_showdown)
    return count, count


def as_changed(saved: SavedMatch, acknowledged: Pair[int], stored: SavedMatch | None) -> SavedMatch | None:
    """The record of a player's own match as it is to be written. None if it is stored already."""
    match = saved.match
    at_showdown = match.sheet.end_reason is EndReason.PLAYED_OUT and min(acknowledged) < len(match.deals)
    if at_showdown != saved.details.at_showdown:
        saved = transitions.amended(saved, at_showdown=at_showdown)
    if stored and match is stored.match and saved.details == stored.details:
        return None
    return transitions.stamped(saved)


class FileStore(Store):
    must_succeed = False

    def __init__(self, file: MatchFile, loaded: SavedMatch) -> None:
        self._file, self._announced_id = file, file.id
        self._on_disk = loaded if file.exists else None
        self._has_written = False

    async def save(
        self, saved: SavedMatch, acknowledged: Pair[int], flush: bool
    ) -> tuple[SavedMatch, Reason | None]:
        if changed := as_changed(saved, acknowledged, self._on_disk):
            saved = changed
        # Unchanged, it is written only if a sync tool has put back an earlier copy since our last write.
        elif not (flush and self._has_written and await to_thread(self._file.has_lost, saved.match)):
            return saved, None
        await to_thread(self._file.write, saved)
        self._on_disk, self._has_written = saved, True
        was_replaced, self._announced_id = self._file.id != self._announced_id, self._file.id
        return saved, Reason(_FILE_REPLACED, {}) if was_replaced else None
