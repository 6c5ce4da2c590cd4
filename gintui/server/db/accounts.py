"""Who is who. An account is one or more public keys, a name that nobody else has, and a folder."""

import re
import unicodedata
from datetime import UTC, datetime
from enum import StrEnum
from itertools import count
from time import time
from typing import Annotated

from msgspec import Meta, Struct

from gintui.engine.errors import N_, GinError, excerpt
from gintui.play.lobby import LinkedKey
from gintui.server.db.database import Ledger
from gintui.text.graphemes import JOINER, cut, graphemes, is_emoji
from gintui.text.phrases import printable

LONGEST_NAME = 16
_LONGEST_READ = 256
_HOUR = 3600
_Seconds = Annotated[float, Meta(ge=0, le=datetime(9999, 1, 1, tzinfo=UTC).timestamp())]
# Letters and marks that draw nothing, with which one name could pass for another.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"


class State(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    BANNED = "banned"
    DELETED = "deleted"
    """Gone, but for the duels and files that the server has yet to clear away."""


class Account(Struct, frozen=True):
    id: int
    name: str
    state: State
    created: datetime
    seen: datetime


class PublicKey(Struct, frozen=True):
    fingerprint: str
    kind: str


class Caller(Struct, frozen=True):
    """Who is at the other end of a connection, as far as logging in proved it."""

    user_name: str
    key: PublicKey | None
    address: str
    network: str | None
    """What the limits for each address count. None on loopback."""


class Accounts:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def by_id(self, number: int) -> Account | None:
        return next(iter(self._where("id = ?", number)), None)

    def by_key(self, key: PublicKey) -> Account | None:
        owners = self._where("id = (SELECT account FROM keys WHERE fingerprint = ?)", key.fingerprint)
        return next(iter(owners), None)

    def named(self, name: str) -> Account:
        for account in self._where("folded_name = ?", _folded(name)):
            return account
        raise GinError(N_('There is no player "{name}"'), name=excerpt(name))

    def in_good_standing(self, number: int | None) -> Account:
        account = None if number is None else self.by_id(number)
        if account is None or account.state not in (State.MEMBER, State.GUEST):
            raise GinError(N_("That player has left this server"))
        return account

    def in_state(self, *states: State) -> list[Account]:
        return self._where(f"state IN ({', '.join('?' * len(states))})", *states)

    def ids_in_state(self, state: State) -> list[int]:
        return self._ledger.column(int, "SELECT id FROM accounts WHERE state = ?", state)

    def made_in_the_last_hour(self) -> int:
        query = "SELECT id FROM accounts WHERE state != ? AND created > ?"
        return len(self._ledger.run(query, State.GUEST, time() - _HOUR))

    def create(self, user_name: str, key: PublicKey) -> Account:
        with self._ledger.durably():
            account = self._insert(user_name, "", State.MEMBER)
            self._ledger.run(
                "INSERT INTO keys VALUES (?, ?, ?, ?)", key.fingerprint, account.id, key.kind, time()
            )
        return account

    def create_guest(self, user_name: str) -> Account:
        """No member's name can hold the mark, so a guest neither passes for one nor keeps a name from one."""
        return self._insert(user_name, " (guest)", State.GUEST)

    def rename(self, account: int, typed: str) -> str:
        name = unicodedata.normalize("NFKC", typed).strip()
        if not name or name != _name_from(name):
            raise GinError(
                N_("A name here has 1 to {most} letters, digits, dots, dashes or underscores"),
                most=LONGEST_NAME,
            )
        if self._where("folded_name = ? AND id != ?", _folded(name), account):
            raise GinError(N_('Somebody else is called "{name}"'), name=name)
        self._ledger.run(
            "UPDATE accounts SET name = ?, folded_name = ? WHERE id = ?", name, _folded(name), account
        )
        return name

    def note_seen(self, account: int) -> None:
        self._ledger.run("UPDATE accounts SET seen = ? WHERE id = ?", time(), account)

    def set_state(self, account: int, state: State) -> None:
        """A deleted account gives up its name and its keys at once."""
        self._ledger.run("UPDATE accounts SET state = ? WHERE id = ?", state, account)
        if state is not State.MEMBER:
            self._ledger.run("DELETE FROM open_tables WHERE ? IN (host, invited)", account)
        if state is State.DELETED:
            self._ledger.run("UPDATE accounts SET folded_name = NULL WHERE id = ?", account)
            self._ledger.run("DELETE FROM keys WHERE account = ?", account)

    def forget(self, account: int) -> None:
        self._ledger.run("DELETE FROM accounts WHERE id = ?", account)

    def keys(self, account: int, in_use: PublicKey | None = None) -> list[LinkedKey]:
        rows = self._ledger.rows(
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
        self._ledger.run(
            "UPDATE keys SET account = ?, added = ? WHERE fingerprint = ?", account, time(), key.fingerprint
        )

    def unlink(self, account: int, fingerprint: str) -> None:
        with self._ledger.durably():
            self._ledger.run("DELETE FROM keys WHERE account = ? AND fingerprint = ?", account, fingerprint)

    def _insert(self, user_name: str, mark: str, state: State) -> Account:
        stem = _name_from(user_name) or "player"
        endings = (f"{number if number > 1 else ''}{mark}" for number in count(1))
        names = (cut(stem, LONGEST_NAME - len(ending)) + ending for ending in endings)
        name = next(name for name in names if not self._where("folded_name = ?", _folded(name)))
        self._ledger.run(
            "INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?4, ?4)", name, _folded(name), state, time()
        )
        return self.named(name)

    def _where(self, condition: str, *values: object) -> list[Account]:
        rows = self._ledger.rows(
            tuple[int, str, State, _Seconds, _Seconds],
            f"SELECT id, name, state, created, seen FROM accounts WHERE {condition} ORDER BY folded_name",
            *values,
        )
        return [
            Account(number, name, state, _time(created), _time(seen))
            for number, name, state, created, seen in rows
        ]


def _name_from(text: str) -> str:
    """Letters of any script with their marks, digits, emoji and a few signs. It cannot begin with "-"."""
    parts = graphemes(printable(unicodedata.normalize("NFKC", text[:_LONGEST_READ])))
    kept = "".join(part.rstrip(JOINER) if is_emoji(part) else _letters_of(part) for part in parts)
    name = cut(printable(unicodedata.normalize("NFKC", kept)).lstrip("-"), LONGEST_NAME)
    return name if any(map(str.isalnum, name)) or any(map(is_emoji, graphemes(name))) else ""


def _letters_of(text: str) -> str:
    letters = _INVISIBLE.sub("", text)
    return "".join(
        char for char in letters if unicodedata.category(char)[0] in "LMN" or char in f"._-{_JOINERS}"
    )


def _folded(name: str) -> str:
    """Names that differ only in what draws nothing are the same name."""
    seen = "".join(char for char in _INVISIBLE.sub("", name) if char not in _JOINERS)
    # An argument that is not UTF-8 arrives with surrogates, which SQLite refuses.
    return unicodedata.normalize("NFKC", seen).strip().casefold().encode(errors="replace").decode()


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
