"""The rows of the running nodes and of the players who are connected to them."""

from collections.abc import Collection
from time import time
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, exists, extract, insert, select, update

from gintui.play.clock import now
from gintui.server.accounts.model import State
from gintui.server.accounts.skill import Skill
from gintui.server.db import accounts as account_rows
from gintui.server.db import challenges, seats, server_values, terms, tournaments
from gintui.server.db.accounts import Seconds
from gintui.server.db.database import Transaction, if_sound
from gintui.server.db.engines import StatementTime
from gintui.server.db.events import EverythingChanged, SessionChanged
from gintui.server.db.json_columns import from_json, to_json
from gintui.server.db.schema import accounts, nodes, ratings, sessions

NODE_EXPIRY_SECONDS, SECONDS_BETWEEN_BEATS = 10, 2.5
# The database's clock, as the nodes' own may differ. SQLite gives whole seconds.
_NOW = extract("epoch", StatementTime())
_IS_ALIVE = nodes.c.heartbeat >= _NOW - NODE_EXPIRY_SECONDS


class Session(Struct, frozen=True, array_like=True):
    account: int
    token: str
    node: str
    address: str
    since: Seconds
    match: str | None
    is_playing: bool
    seeking_since: float | None
    name: str
    state: State
    rating_value: Any
    rating_deviation: Any
    rating_updated: Any

    @property
    def skill(self) -> Skill | None:
        """A damaged rating must not hide who is online."""
        found: Skill | None = if_sound((self.rating_value, self.rating_deviation, self.rating_updated), Skill)
        return found


_QUERY = (
    select(*sessions.c[Session.__struct_fields__[:-5]], *accounts.c["name", "state"])
    .add_columns(*ratings.c["value", "deviation", "updated"])
    .join_from(sessions, accounts)
    .outerjoin(ratings, ratings.c.account == accounts.c.id)
)


def of_account(tx: Transaction, account: int) -> Session | None:
    found: Session | None = tx.row(Session, _QUERY.where(sessions.c.account == account))
    return found


def everyone(tx: Transaction) -> list[Session]:
    return tx.rows(Session, _QUERY)


def on_live_nodes(tx: Transaction) -> list[Session]:
    return tx.rows(Session, _QUERY.join(nodes, nodes.c.id == sessions.c.node).where(_IS_ALIVE))


def begin(tx: Transaction, account: int, token: str, node: str, address: str) -> None:
    """It replaces any other session of the account."""
    is_silent = nodes.c.heartbeat < _NOW - 2 * SECONDS_BETWEEN_BEATS
    hold_clocks(tx, sessions.c.account == account, is_silent)
    tx.run(delete(sessions).where(sessions.c.account == account))
    _set_away(tx, account, False)
    account_rows.expect_back(tx, account, None)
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


def end(tx: Transaction, account: int, token: str, has_quit: bool = False) -> bool:
    """False if another session has replaced it."""
    if not (session := tx.row(Session, _QUERY.where(_is_current(account, token)))):
        return False
    tx.run(delete(sessions).where(sessions.c.account == account))
    _note_departure(tx, session, has_quit)
    challenges.withdraw(tx, account)
    tx.announce(SessionChanged(account))
    return True


def set_table(tx: Transaction, account: int, token: str, match: str | None, is_playing: bool) -> None:
    tx.run(update(sessions).where(_is_current(account, token)).values(match=match, is_playing=is_playing))
    tx.announce(SessionChanged(account))


def set_seeking(tx: Transaction, account: int, is_seeking: bool) -> None:
    changes = sessions.c.seeking_since.is_(None) if is_seeking else sessions.c.seeking_since.is_not(None)
    query = update(sessions).where(sessions.c.account == account, changes)
    if tx.run(query.values(seeking_since=now() if is_seeking else None)).rowcount:
        tx.announce(SessionChanged(account))


def seeking(tx: Transaction) -> list[Session]:
    """The longest waiting first."""
    query = _QUERY.join(nodes, nodes.c.id == sessions.c.node).where(sessions.c.seeking_since.is_not(None))
    return tx.rows(Session, query.where(_IS_ALIVE).order_by(sessions.c.seeking_since))


def hold_clocks(tx: Transaction, *conditions: Any) -> None:
    """Of the players of nodes that have failed, from each node's last heartbeat."""
    query = select(sessions.c.account, _NOW - nodes.c.heartbeat).join_from(sessions, nodes).where(*conditions)
    for account, silence in tx.rows(tuple[int, float], query):
        _hold(tx, account, now() - silence)


def hold_clocks_of_node(tx: Transaction, node: str) -> None:
    hold_clocks(tx, nodes.c.id == node)


def _hold(tx: Transaction, account: int, stopped: float) -> None:
    terms.change_clocks(tx, account, lambda clock, _seat: clock.held(stopped))


def _set_away(tx: Transaction, account: int, is_away: bool) -> None:
    terms.change_clocks(tx, account, lambda clock, seat: clock.with_away(seat, is_away))


def _note_departure(tx: Transaction, session: Session, has_quit: bool) -> None:
    _set_away(tx, session.account, True)
    match_id = session.match if session.is_playing else None
    # A guest who is not expected is purged, and loses every match.
    if session.state is State.GUEST and not match_id:
        match_id = next(iter(seats.refereed(tx, session.account, only_in_play=True)), None)
    if match_id and not has_quit:
        account_rows.expect_back(tx, session.account, match_id)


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


def is_after_an_outage(tx: Transaction) -> bool:
    return _seconds_since_any_beat(tx) > NODE_EXPIRY_SECONDS


def make_up_for_outage(tx: Transaction, is_certain: bool = False) -> None:
    """With each heartbeat. If no node has had one lately, that time counts against nobody."""
    if is_certain or is_after_an_outage(tx):
        stopped = now() - _seconds_since_any_beat(tx)
        terms.hold_all_clocks(tx, stopped)
        account_rows.expect_all_again(tx, stopped)
        tournaments.postpone_due_rounds(tx)
        tx.announce(EverythingChanged())
    server_values.put(tx, server_values.LAST_BEAT, to_json(_database_time(tx)).encode())


def _seconds_since_any_beat(tx: Transaction) -> float:
    last = from_json((server_values.get(tx, server_values.LAST_BEAT) or b"").decode("latin-1"), float)
    return max(_database_time(tx) - last, 0) if last else 0


def _database_time(tx: Transaction) -> float:
    return float(tx.run(select(_NOW)).scalar_one())


def is_any_node_alive(tx: Transaction) -> bool:
    return bool(tx.value(bool, select(exists().where(_IS_ALIVE))))


def remove_dead_nodes(tx: Transaction) -> None:
    _remove_nodes(tx, ~_IS_ALIVE)


def remove_node(tx: Transaction, node: str) -> None:
    _remove_nodes(tx, nodes.c.id == node)


def remove_all_nodes(tx: Transaction) -> None:
    _remove_nodes(tx)


def _remove_nodes(tx: Transaction, *conditions: Any) -> None:
    hold_clocks(tx, *conditions)
    for session in tx.rows(Session, _QUERY.join(nodes, nodes.c.id == sessions.c.node).where(*conditions)):
        _note_departure(tx, session, has_quit=False)
    if tx.run(delete(nodes).where(*conditions)).rowcount:
        tx.announce(EverythingChanged())
    challenges.delete_stale(tx)
