"""The rows of one-time codes: to link a key to an account, or to invite a newcomer."""

from hashlib import sha256
from time import time

from msgspec import Struct
from sqlalchemy import delete, insert, select

from gintui.server.accounts.codes import as_code, new_code
from gintui.server.db.database import Transaction
from gintui.server.db.schema import codes


class Code(Struct, frozen=True, array_like=True):
    digest: str
    account: int | None
    """None for an invitation."""
    is_from_operator: bool


def issue(tx: Transaction, account: int | None, seconds: float, is_from_operator: bool = False) -> str:
    """An account has one at a time."""
    tx.run(delete(codes).where(codes.c.expires < time()))
    if account is not None:
        revoke(tx, account)
    code = new_code(4)
    row = {"account": account, "is_from_operator": is_from_operator, "expires": time() + seconds}
    tx.run(insert(codes).values(digest=_digest(code), **row))
    return code


def find(tx: Transaction, typed: str) -> Code | None:
    query = select(codes.c.digest, codes.c.account, codes.c.is_from_operator)
    found: Code | None = tx.row(Code, query.where(codes.c.digest == _digest(typed), codes.c.expires > time()))
    return found


def use(tx: Transaction, code: Code) -> bool:
    """False if it has been used since it was found."""
    return bool(tx.run(delete(codes).where(codes.c.digest == code.digest)).rowcount)


def revoke(tx: Transaction, account: int) -> None:
    tx.run(delete(codes).where(codes.c.account == account))


def _digest(typed: str) -> str:
    return sha256(as_code(typed).encode()).hexdigest()
