"""The rows of the first attempts at the club's daily deals."""

from datetime import date

from sqlalchemy import exists, func, insert, select

from gintui.server.accounts.model import State
from gintui.server.db.database import Transaction
from gintui.server.db.schema import accounts, daily_results


def add_unless_known(tx: Transaction, day: date, account: int, number: int, score: int) -> None:
    key = {"day": str(day), "account": account, "number": number}
    if not tx.value(bool, select(exists().where(*(daily_results.c[name] == key[name] for name in key)))):
        tx.run(insert(daily_results).values(score=score, **key))


def totals(tx: Transaction, day: date, deals: int) -> list[tuple[str, int]]:
    """Of the members who have played this many."""
    query = select(accounts.c.name, func.sum(daily_results.c.score)).join_from(daily_results, accounts)
    query = query.where(daily_results.c.day == str(day), accounts.c.state == State.MEMBER)
    return tx.rows(
        tuple[str, int], query.group_by(accounts.c.id, accounts.c.name).having(func.count() == deals)
    )
