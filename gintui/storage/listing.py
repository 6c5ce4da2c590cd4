"""Lists the saved matches.

Replaying every save would slow start-up, so summaries are cached. An entry is used only while its file's
size and times are unchanged, and a missing or damaged cache is rebuilt.
"""

import os
import stat
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeAlias

from gintui._version import __version__
from gintui.storage.cache import read_cache, write_cache
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.load_match import decode, read_bytes
from gintui.storage.sort_matches import latest_first
from gintui.storage.summaries import FIELDS, Damaged, Summary, summarize
from gintui.text.phrases import Reason

# These limits keep `quick_listing` within a few hundredths of a second.
_QUICK_FILES, _QUICK_READS = 300, 8
_RECENT_FILE, _MAX_RECENT = "recent.cache", 2
_CACHE_GROWTH = 16
_COARSEST_FILE_TIME_NS = 2_000_000_000
_YEAR_3000 = 32_503_680_000

# Modification time, change time and size.
_Stamp: TypeAlias = tuple[int, int, int]
_Cache: TypeAlias = dict[str, tuple[_Stamp, Summary | Damaged]]


class Listing(NamedTuple):
    matches: list[Summary | Damaged]
    """The latest first."""
    unread: int = 0
    """The number of files that are not read yet."""


class Lister:
    """Reads the saves folder in batches, keeping summaries in memory as well as in the cache. Thread-safe."""

    def __init__(self, folders: Folders) -> None:
        self._folders, self._cache_path = folders, folders.data / "summaries.cache"
        self._lock = Lock()
        self._known: _Cache = {}
        self._unreadable: list[Damaged] = []
        """Files with an I/O error. It may be temporary, so they are not cached."""
        self._unread: list[tuple[_Stamp, str]] = []
        """The newest last."""
        self._changes = 0
        """Changes to `_known` since the cache was last written."""
        self._folder_time: int | None = None

    @property
    def total(self) -> int:
        return len(self._known) + len(self._unreadable) + len(self._unread)

    @property
    def unread(self) -> int:
        return len(self._unread)

    def scan(self) -> None:
        """Find the files that are new, changed or gone."""
        with self._lock:
            # Every save renames a file, which changes the folder's modification time.
            before, self._folder_time = self._folder_time, _settled_time(self._folders.saves)
            if self._unread and before is not None and before == self._folder_time:
                return
            match_ids = _match_ids(self._folders)
            cached = self._known or read_cache(self._cache_path, __version__ + FIELDS, _Cache) or {}
            self._known, self._unreadable, self._unread = {}, [], []
            for match_id in match_ids:
                self._classify(match_id, cached)
            self._changes += len(cached) - len(self._known)
            self._unread.sort(key=lambda file: (_saved_at(file[0]), file))

    def read(self, most: int | None = None) -> None:
        """Read the newest `most` unread files, or all of them."""
        with self._lock:
            reads = 0
            while self._unread and reads != most:
                stamp, match_id = self._unread.pop()
                try:
                    self._known[match_id] = stamp, _summarize(self._folders, match_id, stamp)
                    reads += 1
                except SaveError as error:
                    self._unreadable.append(Damaged(match_id, _time(stamp[0]), Reason.of(error)))
            self._changes += reads

    def listing(self) -> Listing:
        with self._lock:
            # The cache is written whole, so writes get rarer as the list grows.
            if self._changes > (len(self._known) // _CACHE_GROWTH if self._unread else 0):
                # A file name that is not valid Unicode cannot be stored.
                storable = {key: entry for key, entry in self._known.items() if key.isprintable()}
                write_cache(self._cache_path, __version__ + FIELDS, storable)
                self._changes = 0
            return in_order([summary for _, summary in self._known.values()] + self._unreadable, self.unread)

    def _classify(self, match_id: str, cached: _Cache) -> None:
        try:
            stamp = _stamp(self._folders, match_id)
        except OSError as error:
            self._unreadable.append(Damaged(match_id, _time(0), Reason.of(from_system(error))))
            return
        if stamp and match_id in cached and cached[match_id][0] == stamp:
            self._known[match_id] = cached[match_id]
        elif stamp:
            self._unread.append((stamp, match_id))


def list_matches(folders: Folders, most_reads: int | None = None) -> Listing:
    """Every match in the saves folder. Of the files that are not cached, only the newest `most_reads`."""
    lister = Lister(folders)
    lister.scan()
    lister.read(most_reads)
    return lister.listing()


def quick_listing(folders: Folders) -> Listing:
    """A quick, partial listing. In a large folder it reads only the matches given to `note_recent`."""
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
            (folders.data / _RECENT_FILE).write_text("\n".join([match_id, *known][:_MAX_RECENT]), "utf-8")


def _recent_ids(folders: Folders) -> list[str]:
    try:
        return read_bytes(folders.data / _RECENT_FILE).decode().splitlines()
    except (SaveError, UnicodeError):
        return []


def _match_ids(folders: Folders) -> list[str]:
    try:
        names = os.listdir(folders.saves)  # noqa: PTH208 (a Path for each of thousands is slow)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise in_file(folders.saves, from_system(error)) from None
    # Hidden files are temporary ones, or macOS's metadata files.
    return [name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX) and name[0] != "."]


def _stamp(folders: Folders, match_id: str) -> _Stamp | None:
    """None unless it is a regular file: reading a pipe would hang."""
    status = folders.save_path(match_id).stat()
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None


def _saved_at(stamp: _Stamp) -> int:
    """A sync tool may copy a modification time in the future, but cannot set the change time."""
    modified, changed, _size = stamp
    return modified if modified <= time.time_ns() else changed


def _settled_time(folder: Path) -> int | None:
    """Its modification time, unless that is so recent that another change could leave it the same."""
    with suppress(OSError):
        if (modified := folder.stat().st_mtime_ns) < time.time_ns() - _COARSEST_FILE_TIME_NS:
            return modified
    return None


def _summarize(folders: Folders, match_id: str, stamp: _Stamp) -> Summary | Damaged:
    data = read_bytes(folders.save_path(match_id))
    try:
        return summarize(match_id, decode(data), _time(stamp[0]), _time(max(_saved_at(stamp), stamp[1])))
    except SaveError as error:
        return Damaged(match_id, _time(stamp[0]), Reason.of(error))


def in_order(matches: list[Summary | Damaged], unread: int) -> Listing:
    return Listing(latest_first(matches), unread)


def _time(nanoseconds: int) -> datetime:
    """Some file systems allow years that a datetime cannot hold."""
    return datetime.fromtimestamp(min(max(nanoseconds / 1e9, 0), _YEAR_3000), UTC)
