"""A failure of the database, in words for a player and in words for the operator."""

import sqlite3

from sqlalchemy.exc import OperationalError

from gintui.engine.errors import N_, GinError, excerpt

_POSTGRES_DISK_FULL = "53100"
# A lost connection, a shutdown, and a lock that another node will not give up.
# A failure to connect has no code.
_POSTGRES_UNREACHABLE = ("08", "57P", "55P03")


class DatabaseError(GinError):
    """Its message is safe for a player. `detail` may name a host or a file, but never a stored value."""

    def __init__(self, error: Exception) -> None:
        # SQLAlchemy's own message lists the statement's values, and PostgreSQL's does from its second line.
        cause = getattr(error, "orig", None) or error
        self.detail = excerpt(str(cause).partition("\n")[0], 200)
        code = getattr(cause, "sqlite_errorcode", None) or getattr(cause, "sqlstate", None)
        # To psycopg a deadlock is an `OperationalError` too.
        self.is_unreachable = (
            isinstance(error, OperationalError)
            and not isinstance(cause, sqlite3.Error)
            and (code is None or code.startswith(_POSTGRES_UNREACHABLE))
        )
        if code in (sqlite3.SQLITE_FULL, _POSTGRES_DISK_FULL):
            super().__init__(N_("The server's disk is full"))
        elif self.is_unreachable:
            super().__init__(N_("The server cannot reach its database"))
        else:
            super().__init__(N_("The server's database failed"))

    def for_operator(self) -> GinError:
        return GinError(N_("{what}: {cause}"), what=self, cause=self.detail)
