"""The rows of accounts and of their public keys."""

from datetime import UTC, datetime
from time import time
from typing import Annotated, Any

from msgspec import Meta
from sqlalchemy import delete, exists, func, insert, or_, select, update

from gintui.engine.errors import N_, GinError, excerpt
from gintui.play.clock import GRACE_SECONDS, HOUR, now
from gintui.play.lobby import BROWSER, LinkedKey
from gintui.server.accounts import names
from gintui.server.accounts.model import Account, PublicKey, State
from gintui.server.db import challenges, schema, tournaments
from gintui.server.db.database import Transaction
from gintui.server.db.events import (
    ChallengesChanged,
    PublicMatchesChanged,
    SessionChanged,
    TournamentsChanged,
)
from gintui.server.db.schema import accounts, codes, keys, seats, sessions
from gintui.text.phrases import printable

_BROWSER_GUEST_HOURS = 12
IS_ONLINE = exists().where(sessions.c.account == accounts.c.id)
# Of a match, a table or a daily deal.
_OWNERS = (seats.c.account, schema.challenges.c.host, schema.documents.c.account)
Seconds = Annotated[float, Meta(ge=0, le=datetime(9999, 1, 1, tzinfo=UTC).timestamp())]


def by_id(tx: Transaction, number: int) -> Account | None:
    return next(iter(_where(tx, accounts.c.id == number)), None)


def by_key(tx: Transaction, key: PublicKey) -> Account | None:
    owner = select(keys.c.account).where(keys.c.fingerprint == key.fingerprint).scalar_subquery()
    return next(iter(_where(tx, accounts.c.id == owner)), None)


def named(tx: Transaction, name: str) -> Account:
    for account in _where(tx, accounts.c.folded_name == printable(names.folded(name))):
        return account
    raise GinError(N_('There is no player "{name}"'), name=excerpt(name))


def named_alike(tx: Transaction, name: str) -> list[Account]:
    is_same = accounts.c.folded_name == names.folded(name)
    return _where(tx, is_same | (accounts.c.skeleton == names.skeleton(name)))


def if_active(tx: Transaction, number: int | None) -> Account | None:
    account = None if number is None else by_id(tx, number)
    return account if account and account.state not in (State.BANNED, State.DELETED) else None


def active(tx: Transaction, number: int | None) -> Account:
    if not (account := if_active(tx, number)):
        raise GinError(N_("That player has left this server"))
    return account


def member(tx: Transaction, number: int, otherwise: str) -> Account:
    """`otherwise` is the message for a guest."""
    if (account := active(tx, number)).state is not State.MEMBER:
        raise GinError(otherwise)
    return account


def in_state(tx: Transaction, *states: State) -> list[Account]:
    return _where(tx, accounts.c.state.in_(states))


def ids(tx: Transaction) -> list[int]:
    return tx.values(int, select(accounts.c.id))


def to_purge(tx: Transaction) -> list[int]:
    """The deleted, and those who have left and were not to be kept."""
    is_temporary = accounts.c.state.in_((State.DELETED, State.GUEST, State.UNDECIDED))
    is_due = (accounts.c.state == State.DELETED) | (func.coalesce(accounts.c.expected_until, 0) <= now())
    # A phone drops its connection whenever it sleeps.
    is_due &= ~(
        (accounts.c.state == State.GUEST)
        & func.coalesce(accounts.c.guest_origin, "").startswith(BROWSER)
        & (accounts.c.seen > time() - _BROWSER_GUEST_HOURS * HOUR)
        & or_(*(exists().where(owner == accounts.c.id) for owner in _OWNERS))
    )
    return tx.values(
        int, select(accounts.c.id).where(is_temporary, is_due, ~IS_ONLINE).order_by(accounts.c.id)
    )


def expect_back(tx: Transaction, account: int, match_id: str | None) -> None:
    """The player dropped from this match. None says that they are no longer expected."""
    _update(tx, account, dropped_from=match_id, expected_until=now() + GRACE_SECONDS if match_id else None)


def expect_all_again(tx: Transaction, stopped: float) -> None:
    """Nobody could come back while the server was down."""
    was_expected = accounts.c.expected_until > stopped
    tx.run(update(accounts).where(was_expected).values(expected_until=now() + GRACE_SECONDS))


def expected_at(tx: Transaction, account: int) -> str | None:
    query = select(accounts.c.dropped_from).where(accounts.c.id == account, accounts.c.expected_until > now())
    found: str | None = tx.value(str | None, query)
    return found


def guest_from(tx: Transaction, origin: str) -> Account | None:
    return next(
        iter(_where(tx, (accounts.c.state == State.GUEST) & (accounts.c.guest_origin == origin))), None
    )


def make_member(tx: Transaction, guest: int, key: PublicKey) -> None:
    _update(tx, guest, state=State.MEMBER, guest_origin=None, created=time())
    give_key(tx, key, guest)


def expected_guest(tx: Transaction, origin: str) -> Account | None:
    is_expected = (accounts.c.guest_origin == origin) & (accounts.c.expected_until > now())
    return next(iter(_where(tx, (accounts.c.state == State.GUEST) & is_expected)), None)


def is_silenced(tx: Transaction, account: int) -> bool:
    return bool(tx.value(bool, select(accounts.c.is_silenced).where(accounts.c.id == account)))


def set_silenced(tx: Transaction, account: int, is_silenced: bool) -> None:
    _update(tx, account, is_silenced=is_silenced)


def created_in_last_hour(tx: Transaction) -> int:
    has_key = accounts.c.state.in_([state for state in State if state is not State.GUEST])
    return int(tx.value(int, select(func.count()).where(has_key, accounts.c.created > time() - HOUR)))


def create(tx: Transaction, user_name: str, key: PublicKey, state: State = State.MEMBER) -> Account:
    account = _insert(tx, user_name, "", state)
    give_key(tx, key, account.id)
    return account


def create_guest(tx: Transaction, user_name: str, origin: str | None = None) -> Account:
    """No member's name can have this suffix, so a guest cannot take or imitate one."""
    account = _insert(tx, user_name, " (guest)", State.GUEST)
    _update(tx, account.id, guest_origin=origin)
    return account


def rename(tx: Transaction, account: int, typed: str) -> str:
    name = names.checked(typed)
    if any(other.id != account for other in named_alike(tx, name)):
        raise GinError(N_('Somebody else is called "{name}"'), name=name)
    _update(tx, account, **name_columns(name))
    tx.announce(SessionChanged(account))
    for event in (ChallengesChanged(), PublicMatchesChanged(), TournamentsChanged()):
        tx.announce(event)
    return name


def name_columns(name: str) -> dict[str, str]:
    return {"name": name, "folded_name": names.folded(name), "skeleton": names.skeleton(name)}


def mark_seen(tx: Transaction, account: int) -> None:
    _update(tx, account, seen=time())


def set_state(tx: Transaction, account: int, state: State) -> None:
    """A deleted account gives up its name and its keys at once."""
    _update(tx, account, state=state)
    if state is not State.MEMBER:
        challenges.delete_all_of(tx, account)
        tournaments.withdraw_everywhere(tx, account)
        tx.run(delete(codes).where(codes.c.account == account))
    if state is State.DELETED:
        _update(tx, account, folded_name=None, skeleton=None)
        tx.run(delete(keys).where(keys.c.account == account))


def remove(tx: Transaction, account: int) -> None:
    tx.run(delete(accounts).where(accounts.c.id == account))


def keys_of(tx: Transaction, account: int, in_use: PublicKey | None = None) -> list[LinkedKey]:
    query = select(keys.c.fingerprint, keys.c.kind, keys.c.added).where(keys.c.account == account)
    return [
        LinkedKey(fingerprint, kind, as_time(added), PublicKey(fingerprint, kind) == in_use)
        for fingerprint, kind, added in tx.rows(tuple[str, str, Seconds], query.order_by(keys.c.added))
    ]


def has_one_key(tx: Transaction, account: int) -> bool:
    return len(keys_of(tx, account)) == 1


def give_key(tx: Transaction, key: PublicKey, account: int) -> None:
    """From any account that has it."""
    row = {"account": account, "added": time()}
    if not tx.run(update(keys).where(keys.c.fingerprint == key.fingerprint).values(row)).rowcount:
        tx.run(insert(keys).values(fingerprint=key.fingerprint, kind=key.kind, is_invited=False, **row))


def mark_invited(tx: Transaction, key: PublicKey) -> None:
    tx.run(update(keys).where(keys.c.fingerprint == key.fingerprint).values(is_invited=True))


def is_invited(tx: Transaction, key: PublicKey) -> bool:
    return bool(tx.value(bool, select(keys.c.is_invited).where(keys.c.fingerprint == key.fingerprint)))


def unlink(tx: Transaction, account: int, fingerprint: str) -> None:
    tx.run(delete(keys).where(keys.c.account == account, keys.c.fingerprint == printable(fingerprint)))


def as_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _insert(tx: Transaction, user_name: str, suffix: str, state: State) -> Account:
    name = next(name for name in names.candidates(user_name, suffix) if not named_alike(tx, name))
    tx.run(insert(accounts).values(**name_columns(name), state=state, created=time(), seen=time()))
    return named(tx, name)


def _update(tx: Transaction, account: int, **columns: Any) -> None:
    tx.run(update(accounts).where(accounts.c.id == account).values(columns))


def _where(tx: Transaction, condition: Any) -> list[Account]:
    query = select(*accounts.c["id", "name", "state", "created", "seen"]).where(condition)
    found = [
        Account(number, name, state, as_time(created), as_time(seen))
        for number, name, state, created, seen in tx.rows(tuple[int, str, State, Seconds, Seconds], query)
    ]
    # Not in SQL, where the order would depend on the database's locale.
    return sorted(found, key=lambda account: names.folded(account.name))
