"""Saves each move of an open match to its file, which it keeps locked."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from gintui.engine.match import Match
from gintui.storage.atomic_write import remove_leftovers, write_atomically
from gintui.storage.encode_match import Encoder
from gintui.storage.errors import LockUnavailable, SaveError, from_system, in_file
from gintui.storage.folders import Folders
from gintui.storage.json_parser import parse_json
from gintui.storage.listing import note_recent
from gintui.storage.load_match import decode, load, read_bytes
from gintui.storage.saved_match import SavedMatch, check_size

if TYPE_CHECKING:
    from gintui.storage.match_lock import MatchLock

_ID_LENGTH = 8


class MatchFile:
    def __init__(self, folders: Folders, match_id: str) -> None:
        self._folders, self._encoder = folders, Encoder()
        self._lock: MatchLock | None = None
        self._on_disk: bytes | None
        self._use_id(match_id)

    @classmethod
    def create(cls, folders: Folders) -> "MatchFile":
        """Choose the id of a new match. Nothing is written yet."""
        return cls(folders, unused_id(folders))

    @classmethod
    def open(cls, folders: Folders, path: Path) -> tuple["MatchFile", SavedMatch]:
        """Lock and read a match. A file outside the saves folder is played as a copy inside it."""
        match_id, original = folders.id_of(path), None
        if match_id is None:
            match_id = _id_from_content(path)
            if not os.path.lexists(folders.save_path(match_id)):
                original = load(path)
        file = cls(folders, match_id)
        # A match in a read-only folder can still be played. Each save tries the lock again.
        with suppress(LockUnavailable):
            file._acquire()
        if original and not os.path.lexists(file.path):
            return file, original
        try:
            file._on_disk = read_bytes(file.path)
            return file, decode(file._on_disk)
        except SaveError as error:
            file.close()
            raise in_file(file.path, error) from None

    @property
    def exists(self) -> bool:
        return self._on_disk is not None

    def write(self, saved: SavedMatch) -> None:
        """On failure, raises `SaveError` and leaves the previous save intact."""
        try:
            self._acquire()
            if self._is_replaced():
                # Another program has changed the file, so keep that version and save under a new id.
                self.close()
                self._use_id(unused_id(self._folders))
                self._acquire()
                note_recent(self._folders, self.id)
            data = self._encoder.encode(replace(saved, details=replace(saved.details, id=self.id)))
            write_atomically(self.path, data)
            self._on_disk = data
        except OSError as error:
            raise from_system(error) from None

    def has_lost(self, match: Match) -> bool:
        """Whether another program has replaced the file by one that lacks some of this match's moves."""
        try:
            return self._is_replaced() and not _continues(load(self.path).match, match)
        except (SaveError, OSError):
            return True

    def close(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            lock.release()

    def _is_replaced(self) -> bool:
        return self.path.exists() and read_bytes(self.path) != self._on_disk

    def _use_id(self, match_id: str) -> None:
        self.id, self.path = match_id, self._folders.save_path(match_id)
        self._on_disk = None

    def _acquire(self) -> None:
        if self._lock:
            self._lock.renew()
            return
        # filelock takes 10 ms to import, and the home screen does not need it.
        from gintui.storage.match_lock import MatchLock

        self._lock = MatchLock(self._folders.lock_path(self.id))
        remove_leftovers(self.path)


def _continues(later: Match, match: Match) -> bool:
    if len(later.deals) < len(match.deals) or match.sheet.resigned not in (None, later.sheet.resigned):
        return False
    pairs = zip(later.deals, match.deals, strict=False)
    return all(
        long.deck == short.deck and long.moves[: len(short.moves)] == short.moves for long, short in pairs
    )


def unused_id(folders: Folders) -> str:
    match_id = os.urandom(_ID_LENGTH // 2).hex()
    return unused_id(folders) if os.path.lexists(folders.save_path(match_id)) else match_id


def _id_from_content(path: Path) -> str:
    """The same JSON gives the same id, in any release and however it is indented."""
    try:
        data = read_bytes(path)
        check_size(len(data))
        return id_from(json.dumps(parse_json(data), sort_keys=True).encode())
    except SaveError as error:
        raise in_file(path, error) from None


def id_from(content: bytes) -> str:
    return sha256(content).hexdigest()[:_ID_LENGTH]
