"""Transactions, and the thread that runs them so that the event loop never waits for the database."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
from sqlalchemy import Connection, CursorResult, Engine, Executable, bindparam, func, select
from sqlalchemy.exc import SQLAlchemyError

from gintui.server.db.errors import DatabaseError
from gintui.server.db.events import Event
from gintui.server.log import log, quoted

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CHANNEL = "gintui"
# A payload must be under 8,000 bytes. The longest, a line of chat, is about 1,000.
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))
_TAKE_WRITE_LOCK = select(func.pg_advisory_xact_lock(int.from_bytes(b"gin")))
_SECONDS_BETWEEN_SAME_LINES = 60


class Access(Enum):
    READ = auto()
    """Every query sees the same moment."""
    WRITE = auto()
    """One at a time among all the nodes, so what it has read still holds when it writes."""
    GUARDED_WRITE = auto()
    """Beside other writes. Each statement has its own condition, such as a match's revision."""


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.events: list[Event] = []
        self.events_for_others: list[Event] = []

    def run(self, statement: Executable, parameters: Any = None) -> CursorResult[Any]:
        return self.connection.execute(statement, parameters)

    def rows(self, kind: Any, query: Executable, parameters: Any = None) -> list[Any]:
        """Checked, because SQLite lets any column hold anything, and an operator may have edited it."""
        found = [tuple(row) for row in self.run(query, parameters)]
        return msgspec.convert(found, list[kind], builtin_types=[bytes])

    def sound_rows(self, kind: Any, query: Executable) -> list[Any]:
        """Leaves out any damaged row, for a list that everyone depends on."""
        found = (if_sound(tuple(row), kind) for row in self.run(query))
        return [row for row in found if row is not None]

    def row(self, kind: Any, query: Executable, parameters: Any = None) -> Any:
        return next(iter(self.rows(kind, query, parameters)), None)

    def values(self, kind: Any, query: Executable, parameters: Any = None) -> list[Any]:
        return [value for (value,) in self.rows(tuple[kind], query, parameters)]

    def value(self, kind: Any, query: Executable, parameters: Any = None) -> Any:
        return next(iter(self.values(kind, query, parameters)), None)

    def announce(self, event: Event) -> None:
        """To every node, if the transaction commits."""
        if event not in self.events:
            self.events.append(event)


class Database:
    """Any transaction may raise a `DatabaseError`. The async methods log it, so their callers need not."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.is_postgres = engine, engine.name == "postgresql"
        # SQLite's transactions are always snapshots.
        self._reading = (
            engine.execution_options(isolation_level="REPEATABLE READ") if self.is_postgres else engine
        )
        self.node = secrets.token_hex(6)
        self.on_event: Callable[[Event], Awaitable[None]] = _ignore
        self.failures = 0
        self._thread = ThreadPoolExecutor(1, "database")
        self._unreachable: tuple[float, DatabaseError] | None = None
        self._logged = "", 0.0

    @contextmanager
    def transaction(self, access: Access = Access.WRITE) -> Iterator[Transaction]:
        """Blocks. It is on disk when it ends."""
        try:
            with (self._reading if access is Access.READ else self.engine).begin() as connection:
                self._begin(connection, access)
                yield (tx := Transaction(connection))
                for event in (*tx.events, *tx.events_for_others) if self.is_postgres else ():
                    tx.run(_NOTIFY, {"payload": msgspec.json.encode((self.node, event)).decode()})
        except (SQLAlchemyError, msgspec.ValidationError, UnicodeError) as error:
            raise DatabaseError(error) from None

    async def read(
        self,
        work: Callable[Concatenate[Transaction, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        return await self.run(Access.READ, lambda tx: work(tx, *arguments, **options))

    async def write(
        self,
        work: Callable[Concatenate[Transaction, Arguments], Result],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        return await self.run(Access.WRITE, lambda tx: work(tx, *arguments, **options))

    async def run(self, access: Access, work: Callable[[Transaction], Result]) -> Result:
        """Transactions run in the order of these calls. This node has handled the events when it returns."""
        job = partial(self._run_in_thread, access, work, monotonic())
        try:
            result, events = await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except DatabaseError as error:
            self.note_failure(error.detail)
            raise
        for event in events:
            await self.on_event(event)
        return result

    def note_failure(self, detail: str) -> None:
        self.failures += 1
        if detail != self._logged[0] or monotonic() > self._logged[1] + _SECONDS_BETWEEN_SAME_LINES:
            log.error("the database failed: %s", quoted(detail, 200))
            self._logged = detail, monotonic()

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()

    def _run_in_thread(
        self, access: Access, work: Callable[[Transaction], Result], queued: float
    ) -> tuple[Result, list[Event]]:
        # Otherwise each transaction in the queue would wait out a timeout of its own.
        if self._unreachable and queued < self._unreachable[0]:
            raise self._unreachable[1].with_traceback(None)
        try:
            with self.transaction(access) as tx:
                return work(tx), tx.events
        except DatabaseError as error:
            self._unreachable = (monotonic(), error) if error.is_unreachable else None
            raise

    def _begin(self, connection: Connection, access: Access) -> None:
        if not self.is_postgres:
            connection.exec_driver_sql("BEGIN" if access is Access.READ else "BEGIN IMMEDIATE")
        elif access is Access.WRITE:
            connection.execute(_TAKE_WRITE_LOCK)


def if_sound(row: tuple[object, ...], kind: Any) -> Any:
    try:
        return msgspec.convert(row, kind, builtin_types=[bytes])
    except (msgspec.ValidationError, UnicodeError):
        return None


async def _ignore(_event: Event) -> None:
    pass
