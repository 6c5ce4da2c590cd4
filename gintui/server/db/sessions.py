"""The rows of the running nodes and of the players who are connected to them."""

from collections.abc import Collection
from time import time
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, exists, extract, func, insert, select, update

from gintui.server.accounts.model import State
from gintui.server.db import challenges
from gintui.server.db.accounts import Seconds
from gintui.server.db.database import Transaction
from gintui.server.db.events import EverythingChanged, SessionChanged
from gintui.server.db.schema import accounts, nodes, sessions

NODE_EXPIRY_SECONDS = 10
# The database's clock, as the nodes' own may differ.
_NOW = extract("epoch", func.now())
_IS_ALIVE = nodes.c.heartbeat >= _NOW - NODE_EXPIRY_SECONDS


class Session(Struct, frozen=True, array_like=True):
    account: int
    token: str
    node: str
    address: str
    since: Seconds
    match: str | None
    is_playing: bool
    name: str
    state: State


_OWN_COLUMNS = Session.__struct_fields__[:-2]
_QUERY = select(*sessions.c[_OWN_COLUMNS], *accounts.c["name", "state"]).join_from(sessions, accounts)


def of_account(tx: Transaction, account: int) -> Session | None:
    found: Session | None = tx.row(Session, _QUERY.where(sessions.c.account == account))
    return found


def everyone(tx: Transaction) -> list[Session]:
    return tx.rows(Session, _QUERY)


def on_live_nodes(tx: Transaction) -> list[Session]:
    return tx.rows(Session, _QUERY.join(nodes).where(_IS_ALIVE))


def begin(tx: Transaction, account: int, token: str, node: str, address: str) -> None:
    """It replaces any other session of the account."""
    tx.run(delete(sessions).where(sessions.c.account == account))
    if not tx.value(bool, select(exists().where(nodes.c.id == node))):
        beat(tx, node)
    row = {"account": account, "token": token, "node": node, "address": address, "since": time()}
    tx.run(insert(sessions).values(is_playing=False, **row))
    tx.run(update(accounts).where(accounts.c.id == account).values(last_token=token))
    challenges.withdraw(tx, account)
    tx.announce(SessionChanged(account))


def was_last(tx: Transaction, account: int, token: str) -> bool:
    """Whether no later session has begun, even if this one's row went with its node."""
    return bool(
        tx.value(bool, select(exists().where(accounts.c.id == account, accounts.c.last_token == token)))
    )


def end(tx: Transaction, account: int, token: str) -> bool:
    """False if another session has replaced it."""
    if not tx.run(delete(sessions).where(_is_current(account, token))).rowcount:
        return False
    challenges.withdraw(tx, account)
    tx.announce(SessionChanged(account))
    return True


def set_table(tx: Transaction, account: int, token: str, match: str | None, is_playing: bool) -> None:
    tx.run(update(sessions).where(_is_current(account, token)).values(match=match, is_playing=is_playing))
    tx.announce(SessionChanged(account))


def _is_current(account: Any, token: Any) -> Any:
    return (sessions.c.account == account) & (sessions.c.token == token)


def end_others_of_node(tx: Transaction, node: str, tokens: Collection[str]) -> None:
    for session in tx.rows(Session, _QUERY.where(sessions.c.node == node)):
        if session.token not in tokens:
            end(tx, session.account, session.token)


def beat(tx: Transaction, node: str) -> bool:
    """False if the node was not registered, as when others have taken it for dead."""
    if tx.run(update(nodes).where(nodes.c.id == node).values(heartbeat=_NOW)).rowcount:
        return True
    tx.run(insert(nodes).values(id=node, heartbeat=_NOW))
    return False


def is_any_node_alive(tx: Transaction) -> bool:
    return bool(tx.value(bool, select(exists().where(_IS_ALIVE))))


def remove_dead_nodes(tx: Transaction) -> None:
    _remove_nodes(tx, ~_IS_ALIVE)


def remove_node(tx: Transaction, node: str) -> None:
    _remove_nodes(tx, nodes.c.id == node)


def remove_all_nodes(tx: Transaction) -> None:
    _remove_nodes(tx)


def _remove_nodes(tx: Transaction, *conditions: Any) -> None:
    if tx.run(delete(nodes).where(*conditions)).rowcount:
        tx.announce(EverythingChanged())
    challenges.delete_stale(tx)
