"""The lock that keeps a second gintui out of a match."""

import os
import time
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

# filelock removes the marker of a dead process, but cannot tell if one on another machine is dead.
_MARKER_EXPIRES_S = 10 * 60


class MatchLock:
    """The system's lock or, on a file system that has none, a marker file that names the process."""

    def __init__(self, path: Path) -> None:
        self._path, self._marker = path, path.with_suffix(".pid")
        self._lock: BaseFileLock | None = None

    @property
    def is_held(self) -> bool:
        return self._lock is not None

    def acquire(self) -> None:
        """Raises `Timeout` if someone else holds it, or another `OSError` if no lock can be made."""
        # filelock's own fallback covers only ENOSYS, and takes a lock file left from before for a live one.
        lock = FileLock(self._path, blocking=False, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire()
        except Timeout:
            raise
        except OSError:
            self._lock = self._acquire_marker()
        else:
            self._lock = lock

    def renew(self) -> None:
        if isinstance(self._lock, SoftFileLock):
            with suppress(OSError):
                os.utime(self._marker)

    def release(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            lock.release(force=True)

    def _acquire_marker(self) -> SoftFileLock:
        lock = SoftFileLock(self._marker, blocking=False, thread_local=False)
        with suppress(OSError):
            if abs(time.time() - self._marker.stat().st_mtime) > _MARKER_EXPIRES_S:
                lock.break_lock()
        try:
            lock.acquire()
        except Timeout:
            # The first try may only have removed a dead process's marker.
            lock.acquire()
        return lock
