"""The rows of what a player has in files at home: settings, the last choice of match, and study."""

from sqlalchemy import ColumnElement, delete, insert, select, update

from gintui.server.db.database import Transaction
from gintui.server.db.schema import documents


def read(tx: Transaction, account: int, name: str) -> bytes | None:
    found: bytes | None = tx.value(bytes, select(documents.c.data).where(_is(account, name)))
    return found


def write(tx: Transaction, account: int, name: str, data: bytes) -> None:
    tx.run(delete(documents).where(_is(account, name)))
    tx.run(insert(documents).values(account=account, name=name, data=data))


def names(tx: Transaction, account: int) -> list[str]:
    return sorted(tx.values(str, select(documents.c.name).where(documents.c.account == account)))


def move(tx: Transaction, account: int, name: str, target: int) -> None:
    tx.run(update(documents).where(_is(account, name)).values(account=target))


def _is(account: int, name: str) -> ColumnElement[bool]:
    return (documents.c.account == account) & (documents.c.name == name)
