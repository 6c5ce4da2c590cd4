"""Connecting to SQLite or PostgreSQL. psycopg is imported only for the second."""

import sqlite3
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, FunctionElement, QueuePool, create_engine
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from gintui.engine.errors import N_, GinError

_LOCK_SECONDS = 10
# A host that has vanished is noticed within about ten seconds. The URL may set any of these otherwise.
_POSTGRES_DEFAULTS = {
    "application_name": "gintui",
    # Otherwise psycopg returns the text of an SQL_ASCII database as bytes.
    "client_encoding": "UTF8",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class StatementTime(FunctionElement[datetime]):
    """PostgreSQL's `now()` is the start of the transaction, which may since have waited for the lock."""

    inherit_cache = True


@compiles(StatementTime)
def _statement_time(_element: StatementTime, compiler: SQLCompiler, **_options: Any) -> str:
    return "statement_timestamp()" if compiler.dialect.name == "postgresql" else "CURRENT_TIMESTAMP"


def sqlite_engine(path: Path, journal: str = "WAL") -> Engine:
    def connect() -> sqlite3.Connection:
        # The default would begin a transaction late, and not at all for a change of schema.
        connection = sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            for setting in (
                f"journal_mode = {journal}",
                "synchronous = FULL",
                "fullfsync = ON",
                "foreign_keys = ON",
            ):
                connection.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool)


def postgres_engine(url: str) -> Engine:
    connect = partial(_connect_to_postgres, postgres_options(url))
    # Under a stricter default, a write would see the database as it was before it waited for the lock.
    return create_engine("postgresql+psycopg://", creator=connect, isolation_level="READ COMMITTED")


def postgres_options(url: str) -> dict[str, Any]:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise GinError(
            N_("PostgreSQL needs the postgres extra: {command}"), command='pip install "gintui[postgres]"'
        ) from None
    try:
        return _POSTGRES_DEFAULTS | conninfo_to_dict(url.replace("postgresql+psycopg:", "postgresql:", 1))
    except (ProgrammingError, UnicodeError):
        # libpq's message may quote the password.
        raise GinError(N_("The database's URL must be like postgresql://user@host/name")) from None


def _connect_to_postgres(options: dict[str, Any]) -> Any:
    from psycopg import connect

    connection = connect(**options)
    # So that a node that hangs in a transaction holds up the others only briefly.
    connection.execute(f"SET lock_timeout = '{_LOCK_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * _LOCK_SECONDS}s'")
    connection.commit()
    return connection
