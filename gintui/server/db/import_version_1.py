"""Imports server data of version 1: `ledger.sqlite` and folders of files. The files are left as they are."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import asyncssh
import msgspec
from sqlalchemy import insert

from gintui.engine.errors import N_, GinError
from gintui.server.accounts.model import State
from gintui.server.config import MATCH_PREFIX
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, documents, matches, schema, server_values
from gintui.server.db.accounts import Seconds
from gintui.server.db.backup import continue_ids
from gintui.server.db.database import Database, Transaction
from gintui.server.db.seats import SeatRow, SeatState
from gintui.server.documents import LAST_CHOICE, SETTINGS
from gintui.server.log import log, quoted
from gintui.server.packed_match import checked_match
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.load_match import check_version, read_bytes
from gintui.storage.saved_match import check_size
from gintui.storage.settings import settings_from
from gintui.storage.summaries import Summary
from gintui.text.phrases import printable

# Written in the ledger after the import. The earlier release then refuses the folder, as it is out of date.
_IMPORTED = 2
_SEATS: tuple[Literal[0, 1], ...] = (0, 1)


def needs_import(data: DataFolder) -> bool:
    if not os.path.lexists(data.ledger):
        return False
    with _ledger(data) as ledger:
        (version,) = ledger.execute("PRAGMA user_version").fetchone()
        check_version(version, _IMPORTED)
        return bool(version == 1)


def import_version_1(data: DataFolder, database: Database) -> None:
    """In one transaction, so after a kill it simply runs again. The caller holds the folder's lock."""
    with _ledger(data) as ledger:
        # All of it, so that a folder that was put back and played on is not taken for the one imported.
        identity = sha256("".join(ledger.iterdump()).encode()).digest()
        with database.transaction() as tx:
            if server_values.get(tx, server_values.IMPORTED_FOLDER) != identity:
                if accounts.ids(tx):
                    raise SaveError(N_("It cannot be imported into a database that has other accounts"))
                log.info("importing the data in %s", quoted(data.root, 200))
                _Importer(data, ledger, tx).run()
                server_values.put(tx, server_values.IMPORTED_FOLDER, identity)
        ledger.execute(f"PRAGMA user_version = {_IMPORTED}")


@contextmanager
def _ledger(data: DataFolder) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(data.ledger, isolation_level=None)) as ledger:
            ledger.text_factory = lambda text: printable(text.decode(errors="replace"))
            yield ledger
    except sqlite3.Error as error:
        raise in_file(data.ledger, SaveError("{cause}", cause=str(error))) from None
    except SaveError as error:
        raise in_file(data.ledger, error) from None


class _Importer:
    def __init__(self, data: DataFolder, ledger: sqlite3.Connection, tx: Transaction) -> None:
        self._root, self._ledger, self._tx = data.root, ledger, tx
        self._names: dict[int | None, str] = {}
        self._matches = 0

    def run(self) -> None:
        self._host_key()
        self._accounts()
        self._challenges()
        self._refereed_matches()
        for account in filter(None, self._names):
            self._own_files(account, self._root / "accounts" / str(account))
        for folder in self._files(self._root / "accounts", "*"):
            if not (folder.name.isdecimal() and int(folder.name) in self._names):
                log.warning("%s belongs to no account, and is left out", self._shown(folder))
        continue_ids(self._tx)
        log.info("imported %d accounts and %d matches", len(self._names), self._matches)

    def _host_key(self) -> None:
        if os.path.lexists(path := self._root / "host_key"):
            try:
                key = path.read_bytes()
                asyncssh.import_private_key(key)
            except (OSError, ValueError):
                self._damaged(path, "not a private key that can be read")
            else:
                server_values.put(self._tx, server_values.HOST_KEY, key)

    def _accounts(self) -> None:
        taken = set[str | None]()
        kind = tuple[int, str, State, Seconds, Seconds]
        for number, name, state, created, seen in self._rows(
            "accounts", "id, name, state, created, seen", kind
        ):
            row: dict[str, Any] = accounts.name_columns(name)
            if state is State.DELETED or row["folded_name"] in taken:
                row |= {"folded_name": None, "skeleton": None}
            taken.add(row["folded_name"])
            self._insert(schema.accounts, id=number, state=state, created=created, seen=seen, **row)
            self._names[number] = name
        for key, account, algorithm, added in self._rows(
            "keys", "fingerprint, account, kind, added", tuple[str, int, str, Seconds]
        ):
            if account in self._names:
                row = {"fingerprint": key, "account": account, "kind": algorithm, "added": added}
                self._insert(schema.keys, is_invited=False, **row)

    def _challenges(self) -> None:
        columns = "host, rules, code, invited, opened"
        for values in self._rows("open_tables", columns, tuple[int, str, str | None, int | None, Seconds]):
            row = dict(zip(columns.split(", "), values, strict=True))
            if row["host"] in self._names and row["invited"] in (None, *self._names):
                self._insert(schema.challenges, is_rematch=False, **row)

    def _refereed_matches(self) -> None:
        seats: dict[str, dict[int, SeatRow]] = {}
        kind = tuple[str, Literal[0, 1], int, str, int, int]
        for match_id, seat, account, title, seen, deleted in self._rows(
            "seats", "duel, seat, account, title, gone_on, deleted", kind
        ):
            if account in self._names and match_id.startswith(MATCH_PREFIX):
                state = SeatState.REMOVED if deleted else SeatState.LISTED
                row = SeatRow(seat, account, self._names[account], title, min(max(seen, 0), 1 << 20), state)
                seats.setdefault(match_id, {})[seat] = row
        paths = {path.stem: path for path in self._files(self._root / "duels", "*.json")}
        for match_id in paths.keys() - seats.keys():
            log.warning("%s is in nobody's list, and is left out", self._shown(paths[match_id]))
        for match_id, known in seats.items():
            self._match(match_id, self._root / "duels" / f"{match_id}.json", known, is_refereed=True)

    def _own_files(self, account: int, folder: Path) -> None:
        for path in self._files(folder / "saves", "*.json"):
            is_usable = path.stem.isprintable() and not path.stem.startswith(MATCH_PREFIX)
            is_free = is_usable and not matches.is_taken(self._tx, path.stem)
            seat = SeatRow(0, account, self._names[account])
            self._match(path.stem if is_free else secrets.token_hex(6), path, {0: seat}, is_refereed=False)
        study = (*self._files(folder / "study", "*.json"), *self._files(folder / "study" / "saves", "*.json"))
        for path in (*filter(os.path.lexists, (folder / SETTINGS, folder / LAST_CHOICE)), *study):
            if (data := self._read(path)) is not None:
                documents.write(self._tx, account, printable(path.relative_to(folder).as_posix()), data)
                if path.name == SETTINGS and (mistakes := settings_from(data)[1]):
                    self._damaged(path, mistakes[0])

    def _match(self, match_id: str, path: Path, seats: dict[int, SeatRow], is_refereed: bool) -> None:
        if (data := self._read(path)) is None:
            return
        packed = checked_match(match_id, data, accounts.as_time(path.stat().st_mtime), is_refereed)
        summary, names = packed.summary, ("?", "?")
        if isinstance(summary, Summary):
            names = summary.names
        else:
            # The cause may name a hidden card.
            self._damaged(path, '"gintui check" says why')
        rows = [
            seats.get(seat) or SeatRow(seat, None, names[seat], state=SeatState.REMOVED)
            for seat in _SEATS[: 1 + is_refereed]
        ]
        created = getattr(summary, "created", None) or summary.updated
        matches.add(self._tx, match_id, packed, rows, max(created.timestamp(), 0))
        self._matches += 1

    def _rows(self, table: str, columns: str, kind: Any) -> Iterator[Any]:
        for number, *row in self._ledger.execute(f"SELECT rowid, {columns} FROM {table} ORDER BY rowid"):
            try:
                yield msgspec.convert(row, kind)
            except msgspec.ValidationError:
                log.warning("row %d of %s in ledger.sqlite is damaged, and is left out", number, table)

    def _files(self, folder: Path, pattern: str) -> list[Path]:
        try:
            return sorted(path for path in folder.iterdir() if path.match(pattern) and path.name[0] != ".")
        except FileNotFoundError:
            return []
        except OSError as error:
            self._damaged(folder, from_system(error))
            return []

    def _read(self, path: Path) -> bytes | None:
        try:
            # Reading a pipe would hang.
            if path.exists() and not path.is_file():
                raise SaveError(N_("Not an ordinary file"))
            check_size(len(data := read_bytes(path)))
        except (GinError, OSError) as error:
            self._damaged(path, error)
            return None
        return data

    def _insert(self, table: Any, **row: Any) -> None:
        self._tx.run(insert(table), row)

    def _damaged(self, path: Path, cause: object) -> None:
        log.warning("%s is damaged, and is kept where it is: %s", self._shown(path), printable(str(cause)))

    def _shown(self, path: Path) -> str:
        return quoted(path.relative_to(self._root), 200)
