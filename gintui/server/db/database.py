"""The connection to the database, and its schema.

It is SQLite so that the operator's commands can change it while the server runs.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from gintui.engine.errors import N_
from gintui.storage.errors import SaveError, in_file
from gintui.storage.load_match import check_version

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded_name TEXT UNIQUE,
    state TEXT NOT NULL, created REAL NOT NULL, seen REAL NOT NULL
);
CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL, added REAL NOT NULL
);
CREATE TABLE duels (id TEXT PRIMARY KEY, digest BLOB);
CREATE TABLE seats (
    duel TEXT NOT NULL REFERENCES duels ON DELETE CASCADE, seat INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    title TEXT NOT NULL DEFAULT '', gone_on INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (duel, seat)
);
CREATE TABLE open_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, host INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    rules TEXT NOT NULL, code TEXT UNIQUE, invited INTEGER REFERENCES accounts ON DELETE CASCADE,
    opened REAL NOT NULL
);
CREATE INDEX keys_by_account ON keys (account);
CREATE INDEX seats_by_account ON seats (account);
CREATE INDEX accounts_by_state ON accounts (state, created);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    """Every method raises `SaveError` if the disk fails, or if a row is not of the kind asked for."""

    def __init__(self, path: Path) -> None:
        try:
            with _as_save_error():
                self._connection = sqlite3.connect(path, isolation_level=None)
            version = self.column(int, "PRAGMA user_version")[0]
            check_version(version, VERSION)
            for setting in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
                self.run(f"PRAGMA {setting}")
            if not version:
                with _as_save_error():
                    self._connection.executescript(_SCHEMA)
        except SaveError as error:
            raise in_file(path, error) from None

    def run(self, statement: str, *values: object) -> list[Any]:
        """Outside `transaction`, a change survives a crash but perhaps not a power cut."""
        with _as_save_error():
            return self._connection.execute(statement, values).fetchall()

    def rows(self, kind: Any, query: str, *values: object) -> list[Any]:
        """SQLite lets any column hold anything, and an operator may have edited it."""
        with _as_save_error():
            return msgspec.convert(self.run(query, *values), list[kind], builtin_types=[bytes])

    def column(self, kind: Any, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self.rows(tuple[kind], query, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Atomic and synced to disk. The sync blocks the event loop, so use it only for rare changes."""
        self.run("PRAGMA synchronous = FULL")
        try:
            self.run("BEGIN IMMEDIATE")
            with _as_save_error(), self._connection:
                yield
        finally:
            self.run("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self._connection.close()


@contextmanager
def _as_save_error() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, msgspec.ValidationError, UnicodeError) as error:
        raise SaveError(N_("The server's database failed: {cause}"), cause=str(error)) from None
