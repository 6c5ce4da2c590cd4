"""The lock that stops a second process from opening a match."""

import os
import time
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from gintui.engine.errors import N_
from gintui.storage.atomic_write import make_folder
from gintui.storage.errors import LockUnavailable, SaveError, from_system

# filelock removes the marker of a dead process, but cannot tell if one on another machine is dead.
_MARKER_EXPIRES_S = 10 * 60


class MatchLock:
    """An operating-system lock or, on a file system without those, a marker file that names the process."""

    def __init__(self, path: Path, seconds_to_wait: float = 0) -> None:
        """Acquires the lock, or raises `SaveError`."""
        self._marker: Path | None = None
        try:
            make_folder(path.parent)
            self._lock = self._acquire(path, seconds_to_wait)
        except Timeout:
            raise SaveError(N_("Match {id} is already open in another gintui"), id=path.stem) from None
        except OSError as error:
            raise LockUnavailable(
                "{cause} ({folder})", cause=from_system(error), folder=path.parent
            ) from None

    def renew(self) -> None:
        if self._marker:
            with suppress(OSError):
                os.utime(self._marker)

    def release(self) -> None:
        self._lock.release(force=True)

    def _acquire(self, path: Path, seconds_to_wait: float) -> BaseFileLock:
        # filelock's own fallback covers only ENOSYS, and mistakes a stale lock file for a held lock.
        lock = FileLock(path, timeout=seconds_to_wait, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire()
        except Timeout:
            raise
        except OSError:
            self._marker = path.with_suffix(".pid")
            return _acquire_marker(self._marker, seconds_to_wait)
        return lock


def _acquire_marker(marker: Path, seconds_to_wait: float) -> BaseFileLock:
    # filelock loads this class on first use, which takes milliseconds.
    from filelock import SoftFileLock

    lock = SoftFileLock(marker, timeout=seconds_to_wait, thread_local=False)
    with suppress(OSError):
        if abs(time.time() - marker.stat().st_mtime) > _MARKER_EXPIRES_S:
            lock.break_lock()
    try:
        lock.acquire()
    except Timeout:
        # The first try may only have removed a dead process's marker.
        lock.acquire()
    return lock
