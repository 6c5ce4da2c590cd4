"""A versioned JSON file of entries by key. Each change is locked, atomic and durable."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from gintui.engine.errors import N_, excerpt
from gintui.storage.atomic_write import move_file, remove_leftovers, write_atomically
from gintui.storage.errors import LockUnavailable, SaveError, from_system, in_file
from gintui.storage.json_parser import parse_json
from gintui.storage.load_match import read_bytes
from gintui.storage.saved_match import check_size

VERSION = 1
_SECONDS_TO_WAIT = 2
Entry = TypeVar("Entry")


class _Damaged(SaveError):
    pass


class Records(Generic[Entry]):
    """Each method may raise a `SaveError` that names the file. Fields that it does not know are kept.

    A server overrides the last four methods, to keep the same JSON in its database.
    """

    def __init__(self, path: Path, kind: type[Entry]) -> None:
        self.path, self._kind, self._format = path, kind, f"gintui-{path.stem}"

    def read(self) -> dict[str, Entry]:
        """In the order in which they were first added."""
        try:
            return self._load()[1]
        except _Damaged as error:
            template = N_("{file} is damaged: {cause}. The next change keeps it under another name")
            raise SaveError(template, file=self.path.name, cause=error) from None
        except SaveError as error:
            raise in_file(self.path.name, error) from None

    def change(self, changes: Mapping[str, Entry | None]) -> None:
        """None removes an entry."""
        try:
            with self._locked():
                self._rewrite(changes)
        except (OSError, SaveError) as error:
            cause = from_system(error) if isinstance(error, OSError) else error
            raise SaveError(N_("Not saved in {file}: {cause}"), file=self.path.name, cause=cause) from None

    def _rewrite(self, changes: Mapping[str, Entry | None]) -> None:
        try:
            raw = self._load()[0]
        except _Damaged:
            aside = f"{self.path.stem}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.json"
            self._move(self.path.with_name(aside))
            raw = self._empty()
        entries = raw["entries"]
        for key, entry in changes.items():
            if entry is None:
                entries.pop(key, None)
            else:
                entries[key] = entries.get(key, {}) | msgspec.to_builtins(entry)
        data = json.dumps(raw, indent=1).encode() + b"\n"
        check_size(len(data))
        self._write(data)

    def _empty(self) -> dict[str, Any]:
        return {"format": self._format, "version": VERSION, "entries": {}}

    def _load(self) -> tuple[dict[str, Any], dict[str, Entry]]:
        if (data := self._read()) is None:
            return self._empty(), {}
        try:
            check_size(len(data))
            raw = parse_json(data)
            header = msgspec.convert(raw, _Header, strict=False)
            if (header.format, header.version) == (self._format, VERSION):
                kind: Any = self._kind
                return raw, msgspec.convert(raw.get("entries"), dict[str, kind], strict=False)
        except SaveError as error:
            raise _Damaged("{cause}", cause=error) from None
        except (msgspec.ValidationError, UnicodeError) as error:
            raise _Damaged("{cause}", cause=excerpt(error, 80)) from None
        if header.format == self._format and header.version > VERSION:
            raise SaveError(N_("A newer gintui wrote it: upgrade to use it"))
        raise _Damaged(N_('Its format is not "{format}"'), format=f"{self._format} {VERSION}")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from gintui.storage.match_lock import MatchLock

        try:
            lock = MatchLock(self.path.with_suffix(".lock"), _SECONDS_TO_WAIT)
        except LockUnavailable as error:
            raise SaveError("{cause}", cause=error.values["cause"]) from None
        except SaveError:
            raise SaveError(N_("Another gintui is writing it")) from None
        try:
            remove_leftovers(self.path)
            yield
        finally:
            lock.release()

    def _read(self) -> bytes | None:
        return read_bytes(self.path) if os.path.lexists(self.path) else None

    def _write(self, data: bytes) -> None:
        write_atomically(self.path, data)

    def _move(self, aside: Path) -> None:
        move_file(self.path, aside)


class _Header(msgspec.Struct):
    format: str
    version: int
