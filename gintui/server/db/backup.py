"""Copying the whole database to a file and back. The file is an SQLite database with the same tables."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import delete, func, insert, select

from gintui.engine.errors import N_, GinError
from gintui.server.db import accounts, challenges, schema
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.engines import sqlite_engine
from gintui.server.db.errors import DatabaseError
from gintui.server.db.events import EverythingChanged
from gintui.server.db.operator_events import operator_transaction
from gintui.server.db.upgrade import upgrade
from gintui.storage.atomic_write import move_durably
from gintui.storage.errors import SaveError, from_system, in_file

_APPLICATION_ID = int.from_bytes(b"ginB")
_ROWS_AT_A_TIME = 200


def back_up(database: Database, path: Path) -> dict[str, int]:
    """Returns the number of rows in each table. Players go on playing meanwhile."""
    try:
        if path.exists() and not _is_backup(path):
            raise in_file(path, SaveError(N_("There is a file of that name already, and it is not a backup")))
        with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
            (file := Path(folder) / "backup").touch(0o600)
            with closing(_open(file)) as backup, backup.transaction() as target:
                target.connection.exec_driver_sql(f"PRAGMA application_id = {_APPLICATION_ID}")
                upgrade(target)
                with database.transaction(Access.READ) as source:
                    counts = _copy(source, target)
            if path.exists() and not counts["accounts"]:
                raise in_file(
                    path, SaveError(N_("This server has no accounts, so the earlier backup is kept"))
                )
            move_durably(file, path)
    except OSError as error:
        raise in_file(path, from_system(error)) from None
    return counts


def restore(database: Database, path: Path) -> dict[str, int]:
    """All of it or nothing."""
    try:
        if not _is_backup(path):
            raise in_file(path, SaveError(N_('Not a backup: "gintui club backup" makes one')))
        # A copy, as one from an earlier release is upgraded first.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copyfile(path, Path(folder) / "backup"))
            with closing(_open(copy)) as backup:
                _check_and_upgrade(backup, path)
                with backup.transaction() as source, operator_transaction(database) as target:
                    return _restore(source, target)
    except OSError as error:
        raise in_file(path, from_system(error)) from None


def continue_ids(tx: Transaction) -> None:
    """For after rows were inserted with their ids, which PostgreSQL's sequences do not notice."""
    numbered = schema.accounts, schema.challenges, schema.messages, schema.tournaments
    for table in numbered if tx.connection.dialect.name == "postgresql" else ():
        sequence = func.pg_get_serial_sequence(table.name, "id")
        tx.run(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 0) + 1, False)))


def _restore(source: Transaction, target: Transaction) -> dict[str, int]:
    if accounts.ids(target) or target.value(int, select(func.count()).select_from(schema.matches)):
        raise GinError(N_("This server is not empty: a backup restores only into a new one"))
    for table in reversed(schema.BACKED_UP):
        target.run(delete(table))
    counts = _copy(source, target)
    continue_ids(target)
    challenges.delete_stale(target)
    target.announce(EverythingChanged())
    return counts


def _check_and_upgrade(backup: Database, path: Path) -> None:
    try:
        with backup.transaction() as tx:
            if tx.connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok":
                upgrade(tx)
                # So that a missing table or column is blamed on the file.
                for table in schema.BACKED_UP:
                    tx.run(select(table).limit(1)).all()
                return
    except DatabaseError as error:
        if "malformed" not in error.detail:
            raise in_file(path, SaveError("{cause}", cause=error.detail)) from None
    raise in_file(path, SaveError(N_("The backup is damaged")))


def _copy(source: Transaction, target: Transaction) -> dict[str, int]:
    counts = dict.fromkeys((table.name for table in schema.BACKED_UP), 0)
    for table in schema.BACKED_UP:
        rows = source.run(select(table).execution_options(yield_per=_ROWS_AT_A_TIME))
        for batch in rows.mappings().partitions():
            target.run(insert(table), batch)
            counts[table.name] += len(batch)
    return counts


def _open(path: Path) -> Database:
    """With no WAL, so that the file is whole by itself."""
    return Database(sqlite_engine(path, journal="DELETE"))


def _is_backup(path: Path) -> bool:
    """By SQLite's header, which has the application's id at byte 68."""
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[68:]) == _APPLICATION_ID
