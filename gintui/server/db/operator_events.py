"""Carries the events of the operator's commands to the nodes, which poll, as SQLite cannot notify."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import time
from typing import TypeAlias

import msgspec
from sqlalchemy import delete, func, insert, select

from gintui.server.db.database import Database, Transaction
from gintui.server.db.events import Event
from gintui.server.db.schema import operator_events

_KEPT_SECONDS = 3600
Numbered: TypeAlias = tuple[int, Event]


@contextmanager
def operator_transaction(database: Database) -> Iterator[Transaction]:
    with database.transaction() as tx:
        yield tx
        tx.run(delete(operator_events).where(operator_events.c.sent < time() - _KEPT_SECONDS))
        for event in tx.events:
            tx.run(insert(operator_events).values(event=msgspec.json.encode(event), sent=time()))
        tx.events.clear()


def last_id(tx: Transaction) -> int:
    return tx.value(int | None, select(func.max(operator_events.c.id))) or 0


def after(tx: Transaction, last: int) -> list[Numbered]:
    """Writes take turns, so ids appear in order."""
    query = select(*operator_events.c["id", "event"]).where(operator_events.c.id > last)
    rows = tx.rows(tuple[int, bytes], query.order_by(operator_events.c.id))
    return [(number, msgspec.json.decode(data, type=Event)) for number, data in rows]
