"""The rows of accounts and of their public keys."""

from datetime import UTC, datetime
from time import time
from typing import Annotated

from msgspec import Meta

from gintui.engine.errors import N_, GinError, excerpt
from gintui.play.lobby import LinkedKey
from gintui.server.accounts import names
from gintui.server.accounts.model import Account, PublicKey, State
from gintui.server.db.database import Database

_HOUR = 3600
_Seconds = Annotated[float, Meta(ge=0, le=datetime(9999, 1, 1, tzinfo=UTC).timestamp())]


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database, self._run = database, database.run

    def by_id(self, number: int) -> Account | None:
        return next(iter(self._where("id = ?", number)), None)

    def by_key(self, key: PublicKey) -> Account | None:
        owners = self._where("id = (SELECT account FROM keys WHERE fingerprint = ?)", key.fingerprint)
        return next(iter(owners), None)

    def named(self, name: str) -> Account:
        for account in self._where("folded_name = ?", names.folded(name)):
            return account
        raise GinError(N_('There is no player "{name}"'), name=excerpt(name))

    def active(self, number: int | None) -> Account:
        account = None if number is None else self.by_id(number)
        if account is None or account.state not in (State.MEMBER, State.GUEST):
            raise GinError(N_("That player has left this server"))
        return account

    def in_state(self, *states: State) -> list[Account]:
        return self._where(f"state IN ({', '.join('?' * len(states))})", *states)

    def ids_in_state(self, state: State) -> list[int]:
        return self._database.column(int, "SELECT id FROM accounts WHERE state = ?", state)

    def created_in_last_hour(self) -> int:
        query = "SELECT id FROM accounts WHERE state != ? AND created > ?"
        return len(self._run(query, State.GUEST, time() - _HOUR))

    def create(self, user_name: str, key: PublicKey) -> Account:
        with self._database.transaction():
            account = self._insert(user_name, "", State.MEMBER)
            self._run("INSERT INTO keys VALUES (?, ?, ?, ?)", key.fingerprint, account.id, key.kind, time())
        return account

    def create_guest(self, user_name: str) -> Account:
        """No member's name can have this suffix, so a guest cannot take or imitate one."""
        return self._insert(user_name, " (guest)", State.GUEST)

    def rename(self, account: int, typed: str) -> str:
        folded = names.folded(name := names.checked(typed))
        if self._where("folded_name = ? AND id != ?", folded, account):
            raise GinError(N_('Somebody else is called "{name}"'), name=name)
        self._run("UPDATE accounts SET name = ?, folded_name = ? WHERE id = ?", name, folded, account)
        return name

    def mark_seen(self, account: int) -> None:
        self._run("UPDATE accounts SET seen = ? WHERE id = ?", time(), account)

    def set_state(self, account: int, state: State) -> None:
        """A deleted account gives up its name and its keys at once."""
        self._run("UPDATE accounts SET state = ? WHERE id = ?", state, account)
        if state is not State.MEMBER:
            self._run("DELETE FROM open_tables WHERE ? IN (host, invited)", account)
        if state is State.DELETED:
            self._run("UPDATE accounts SET folded_name = NULL WHERE id = ?", account)
            self._run("DELETE FROM keys WHERE account = ?", account)

    def delete(self, account: int) -> None:
        self._run("DELETE FROM accounts WHERE id = ?", account)

    def keys(self, account: int, in_use: PublicKey | None = None) -> list[LinkedKey]:
        rows = self._database.rows(
            tuple[str, str, _Seconds],
            "SELECT fingerprint, kind, added FROM keys WHERE account = ? ORDER BY added",
            account,
        )
        return [
            LinkedKey(fingerprint, kind, _time(added), PublicKey(fingerprint, kind) == in_use)
            for fingerprint, kind, added in rows
        ]

    def has_one_key(self, account: int) -> bool:
        return len(self.keys(account)) == 1

    def move_key(self, key: PublicKey, account: int) -> None:
        self._run(
            "UPDATE keys SET account = ?, added = ? WHERE fingerprint = ?", account, time(), key.fingerprint
        )

    def unlink(self, account: int, fingerprint: str) -> None:
        with self._database.transaction():
            self._run("DELETE FROM keys WHERE account = ? AND fingerprint = ?", account, fingerprint)

    def _insert(self, user_name: str, suffix: str, state: State) -> Account:
        candidates = names.candidates(user_name, suffix)
        name = next(name for name in candidates if not self._where("folded_name = ?", names.folded(name)))
        self._run(
            "INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?4, ?4)", name, names.folded(name), state, time()
        )
        return self.named(name)

    def _where(self, condition: str, *values: object) -> list[Account]:
        rows = self._database.rows(
            tuple[int, str, State, _Seconds, _Seconds],
            f"SELECT id, name, state, created, seen FROM accounts WHERE {condition} ORDER BY folded_name",
            *values,
        )
        return [
            Account(number, name, state, _time(created), _time(seen))
            for number, name, state, created, seen in rows
        ]


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
