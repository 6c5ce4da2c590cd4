"""The list of saved matches.

Replaying every save would slow each start, so summaries are cached. The caches are only ever
shortcuts: they may be deleted or damaged, and an entry counts only while its file is unchanged.
"""

import os
import stat
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gintui._version import __version__
from gintui.storage.cache import read_cache, write_cache
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.reading import decode, read_bytes
from gintui.storage.summaries import Damaged, Summary, summarize
from gintui.text.phrases import Reason

# A first look stays within a few hundredths of a second.
_QUICK_FILES, _QUICK_READS = 300, 8
_RECENT = 2
_YEAR_3000 = 32_503_680_000

_Stamp: TypeAlias = tuple[int, int, int]
_Cache: TypeAlias = dict[str, tuple[_Stamp, Summary | Damaged]]


class Listing(NamedTuple):
    matches: list[Summary | Damaged]
    """The latest first."""
    unread: int = 0
    """How many more there are, for a later call to read."""


def list_matches(folders: Folders, most_reads: int | None = None) -> Listing:
    """Every match in the saves folder. Of the files that are not cached, only the newest `most_reads`."""
    cache_path = folders.data / "summaries.cache"
    cached = read_cache(cache_path, __version__, _Cache) or {}
    fresh: _Cache = {}
    changed: list[tuple[_Stamp, str]] = []
    uncached: list[Summary | Damaged] = []
    for match_id in _match_ids(folders):
        try:
            stamp = _stamp(folders, match_id)
        except OSError as error:
            uncached.append(Damaged(match_id, _time(0), Reason.of(from_system(error))))
            continue
        if stamp and match_id in cached and cached[match_id][0] == stamp:
            fresh[match_id] = cached[match_id]
        elif stamp:
            changed.append((stamp, match_id))
    changed.sort(reverse=True)
    reads = 0
    while changed and reads != most_reads:
        stamp, match_id = changed.pop(0)
        try:
            summary = _summarize(folders, match_id, stamp)
        except SaveError as error:
            # The system's refusals may pass, so they are not cached.
            uncached.append(Damaged(match_id, _time(stamp[0]), Reason.of(error)))
            continue
        # A file name that is not text cannot be stored.
        if match_id.isprintable():
            fresh[match_id], reads = (stamp, summary), reads + 1
        else:
            uncached.append(summary)
    kept = (not reads and len(fresh) == len(cached)) or write_cache(cache_path, __version__, fresh)
    if changed and not kept:
        # Without a cache, a later call would get no further.
        return list_matches(folders)
    return in_order([summary for _, summary in fresh.values()] + uncached, len(changed))


def first_look(folders: Folders) -> Listing:
    """Quick however many matches there are: of a great many, only those noted as recent."""
    match_ids = _match_ids(folders)
    if len(match_ids) <= _QUICK_FILES:
        return list_matches(folders, _QUICK_READS)
    recent = []
    for match_id in set(_recent_ids(folders)).intersection(match_ids):
        with suppress(OSError, SaveError):
            if stamp := _stamp(folders, match_id):
                recent.append(_summarize(folders, match_id, stamp))
    return in_order(recent, len(match_ids) - len(recent))


def note_recent(folders: Folders, match_id: str) -> None:
    known = _recent_ids(folders)
    if match_id not in known:
        with suppress(OSError, UnicodeError):
            _recent_path(folders).write_text("\n".join([match_id, *known][:_RECENT]), "utf-8")


def _recent_ids(folders: Folders) -> list[str]:
    try:
        return read_bytes(_recent_path(folders)).decode().splitlines()
    except (SaveError, UnicodeError):
        return []


def _recent_path(folders: Folders) -> Path:
    return folders.data / "recent.cache"


def count_matches(folders: Folders) -> int:
    return len(_match_ids(folders))


def _match_ids(folders: Folders) -> list[str]:
    try:
        names = os.listdir(folders.saves)  # noqa: PTH208 (a Path for each of thousands is slow)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise in_file(folders.saves, from_system(error)) from None
    # Hidden files are temporary ones, or what macOS leaves on foreign drives.
    return [name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX) and name[0] != "."]


def _stamp(folders: Folders, match_id: str) -> _Stamp | None:
    """None for what is not a file: reading a pipe would hang."""
    status = folders.save_path(match_id).stat()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None


def _summarize(folders: Folders, match_id: str, stamp: _Stamp) -> Summary | Damaged:
    data = read_bytes(folders.save_path(match_id))
    try:
        return summarize(match_id, decode(data), _time(stamp[0]))
    except SaveError as error:
        return Damaged(match_id, _time(stamp[0]), Reason.of(error))


def in_order(matches: list[Summary | Damaged], unread: int) -> Listing:
    return Listing(sorted(matches, key=lambda match: (match.updated, match.id), reverse=True), unread)


def _time(nanoseconds: int) -> datetime:
    """Some file systems allow years that a datetime cannot hold."""
    return datetime.fromtimestamp(min(max(nanoseconds / 1e9, 0), _YEAR_3000), UTC)
