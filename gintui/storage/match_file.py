"""The save of a match in play: locked against a second gintui, and rewritten after each move."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from gintui.engine.errors import N_
from gintui.storage.atomic import make_folder, remove_leftovers, write_atomically
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import Folders
from gintui.storage.reading import decode, load, read_bytes
from gintui.storage.record import SavedMatch
from gintui.storage.writing import encode

_ID_LENGTH = 8


class MatchInPlay(SaveError):
    """Another process holds the match's lock."""


class MatchFile:
    def __init__(self, folders: Folders, match_id: str) -> None:
        self.id = match_id
        self.path = folders.save_path(match_id)
        self._lock_path = folders.lock_path(match_id)
        # The system frees this kind of lock when its process dies, so none is ever stale.
        self._lock = FileLock(self._lock_path, blocking=False, thread_local=False, fallback_to_soft=False)
        self._as_opened: bytes | None = None

    @classmethod
    def create(cls, folders: Folders) -> "MatchFile":
        """A place for a new match. Nothing is written yet."""
        while True:
            file = cls(folders, os.urandom(_ID_LENGTH // 2).hex())
            if not os.path.lexists(file.path):
                return file

    @classmethod
    def open(cls, folders: Folders, path: Path) -> tuple["MatchFile", SavedMatch]:
        """Lock and read a match. A file from elsewhere is played as a copy in the saves folder."""
        match_id, original = folders.id_of(path), None
        if match_id is None:
            original = load(path)
            # Named by content, so that the same file always leads to the same copy.
            match_id = sha256(encode(original)).hexdigest()[:_ID_LENGTH]
        file = cls(folders, match_id)
        # A folder that cannot be written is no reason not to play: each save tries the lock again.
        with suppress(OSError):
            file._acquire()
        if original and not os.path.lexists(file.path):
            return file, original
        try:
            file._as_opened = read_bytes(file.path)
            return file, decode(file._as_opened)
        except SaveError as error:
            file.close()
            raise in_file(file.path, error) from None

    def write(self, saved: SavedMatch) -> None:
        """Raises `SaveError` with the last good save untouched."""
        try:
            if not self._lock.is_locked:
                self._acquire_late()
            write_atomically(self.path, encode(saved))
        except OSError as error:
            raise from_system(error) from None

    def close(self) -> None:
        self._lock.release(force=True)

    def _acquire(self) -> None:
        make_folder(self._lock_path.parent)
        try:
            self._lock.acquire()
        except Timeout:
            raise MatchInPlay(N_("Match {id} is already open in another gintui"), id=self.id) from None
        remove_leftovers(self.path)

    def _acquire_late(self) -> None:
        """Without the lock, somebody else may have played on; their moves must not be overwritten."""
        self._acquire()
        try:
            if (read_bytes(self.path) if self.path.exists() else None) != self._as_opened:
                raise SaveError(N_("Another gintui has changed this match"))
        except (SaveError, OSError):
            self.close()
            raise
