"""The rows of challenges that wait for a second player."""

import json
from functools import lru_cache
from time import time
from typing import Any

from msgspec import Struct, convert
from sqlalchemy import delete, exists, insert, select

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules, written_rules
from gintui.play.clock import DAY
from gintui.play.club.terms import Terms
from gintui.play.lobby import CHALLENGE_EXPIRES_DAYS, Challenge
from gintui.server.db.database import Transaction
from gintui.server.db.events import ChallengesChanged
from gintui.server.db.json_columns import from_json, to_json
from gintui.server.db.schema import MAX_ID, accounts, challenges, sessions

_EXPIRY_SECONDS = CHALLENGE_EXPIRES_DAYS * DAY
_Columns = tuple[int, int | None, int, str, str, str | None, str | None, bool, str | None]
_hosts, _invited = accounts.alias("hosts"), accounts.alias("invited")
_QUERY = (
    select(*challenges.c["host", "invited", "id"], _hosts.c.name, *challenges.c["rules", "code"])
    .add_columns(_invited.c.name, *challenges.c["is_rematch", "terms"])
    .join_from(challenges, _hosts, _hosts.c.id == challenges.c.host)
    .outerjoin(_invited, _invited.c.id == challenges.c.invited)
    .order_by(challenges.c.id)
)


class ChallengeRow(Struct, frozen=True):
    host: int
    invited: int | None
    challenge: Challenge

    @property
    def is_public(self) -> bool:
        return self.challenge.code is None and self.invited is None

    def is_open_to(self, account: int) -> bool:
        return self.challenge.code is None and self.invited in (None, account)


def all_open(tx: Transaction) -> list[ChallengeRow]:
    return _where(tx)


def find(tx: Transaction, number: int) -> ChallengeRow | None:
    return next(iter(_where(tx, challenges.c.id == number)), None) if 0 < number <= MAX_ID else None


def number_for(tx: Transaction, code: str) -> int | None:
    return next((row.challenge.number for row in _where(tx, challenges.c.code == code)), None)


def offer_between(tx: Transaction, host: int, invited: int) -> ChallengeRow | None:
    return next(iter(_where(tx, challenges.c.host == host, challenges.c.invited == invited)), None)


def count(tx: Transaction, host: int) -> int:
    return len(_where(tx, challenges.c.host == host))


def add(
    tx: Transaction,
    host: int,
    rules: Rules,
    terms: Terms,
    code: str | None,
    invited: int | None,
    is_rematch: bool,
) -> None:
    text = to_json(written_rules(rules))
    row = {"host": host, "rules": text, "code": code, "invited": invited, "is_rematch": is_rematch}
    tx.run(insert(challenges).values(opened=time(), terms=to_json(terms), **row))
    tx.announce(ChallengesChanged())


def withdraw(tx: Transaction, host: int, invited: int | None = None) -> None:
    _delete(tx, challenges.c.host == host, challenges.c.code.is_(None), challenges.c.invited == invited)


def delete_stale(tx: Transaction) -> None:
    """Those that have expired, and those for anyone whose host has left."""
    is_public = challenges.c.code.is_(None) & challenges.c.invited.is_(None)
    has_left = ~exists().where(sessions.c.account == challenges.c.host)
    _delete(tx, (challenges.c.opened < time() - _EXPIRY_SECONDS) | (is_public & has_left))


def delete_all_of(tx: Transaction, account: int) -> None:
    _delete(tx, (challenges.c.host == account) | (challenges.c.invited == account))


def close(tx: Transaction, row: ChallengeRow) -> None:
    _delete(tx, challenges.c.id == row.challenge.number)


def _delete(tx: Transaction, *conditions: Any) -> None:
    if tx.run(delete(challenges).where(*conditions)).rowcount:
        tx.announce(ChallengesChanged())


def _where(tx: Transaction, *conditions: Any) -> list[ChallengeRow]:
    rows = tx.run(_QUERY.where(*conditions, challenges.c.opened >= time() - _EXPIRY_SECONDS))
    return [row for row in map(_parsed, rows) if row]


def _parsed(row: Any) -> ChallengeRow | None:
    """None for a damaged row, which must not keep everyone out of the lobby. It expires like any other."""
    try:
        host, invited, number, name, rules, code, guest, is_rematch, stored = convert(tuple(row), _Columns)
        terms = from_json(stored, Terms) or Terms(is_public=False)
        return ChallengeRow(
            host, invited, Challenge(number, name, _rules(rules), code, guest, is_rematch, terms)
        )
    except (GinError, ValueError, TypeError, RecursionError):
        return None


@lru_cache(maxsize=256)
def _rules(text: str) -> Rules:
    return Rules(**json.loads(text))
