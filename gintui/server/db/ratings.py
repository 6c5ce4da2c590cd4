"""The rows of ratings, and of each rated match's change to them."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import delete, func, insert, select, update

from gintui.server.accounts.model import State
from gintui.server.accounts.skill import Skill
from gintui.server.db.accounts import IS_ONLINE, Seconds
from gintui.server.db.database import Transaction, if_sound
from gintui.server.db.events import SessionChanged
from gintui.server.db.schema import accounts, rating_changes, ratings

_SKILL = ratings.c["value", "deviation", "updated"]


class Change(Struct, frozen=True, array_like=True):
    account: int
    match: str
    made: Seconds
    value: int
    change: int


class MemberRow(Struct, frozen=True):
    account: int
    name: str
    skill: Skill | None
    matches: int
    loss_per_deal: float | None
    is_online: bool


_CHANGES = select(*rating_changes.c[Change.__struct_fields__]).order_by(rating_changes.c.made)


def skill_of(tx: Transaction, account: int | None) -> Skill | None:
    found: Skill | None = tx.row(Skill, select(*_SKILL).where(ratings.c.account == account))
    return found


def record(tx: Transaction, account: int, match_id: str, before: Skill, after: Skill) -> None:
    tx.run(delete(ratings).where(ratings.c.account == account))
    tx.run(insert(ratings).values(account=account, **asdict(after)))
    change = Change(
        account, match_id, after.updated, round(after.value), round(after.value) - round(before.value)
    )
    tx.run(insert(rating_changes).values(asdict(change)))
    tx.announce(SessionChanged(account))


def changes_by(tx: Transaction, match_id: str) -> dict[int, Change]:
    return {
        each.account: each for each in tx.rows(Change, _CHANGES.where(rating_changes.c.match == match_id))
    }


def history(tx: Transaction, account: int) -> list[Change]:
    return tx.rows(Change, _CHANGES.where(rating_changes.c.account == account))


def members(tx: Transaction) -> list[MemberRow]:
    sums = func.count(), func.sum(rating_changes.c.loss), func.sum(rating_changes.c.deals)
    query = select(rating_changes.c.account, *sums).group_by(rating_changes.c.account)
    totals = {row[0]: row[1:] for row in tx.sound_rows(tuple[int, int, float | None, int | None], query)}
    skills = {row[0]: if_sound(row[1:], Skill) for row in tx.run(select(ratings.c.account, *_SKILL))}
    everyone = select(*accounts.c["id", "name"], IS_ONLINE).where(accounts.c.state == State.MEMBER)
    found = []
    for account, name, is_on in tx.rows(tuple[int, str, bool], everyone):
        count, loss, deals = totals.get(account, (0, None, None))
        found.append(
            MemberRow(account, name, skills.get(account), count, loss / deals if deals else None, is_on)
        )
    return found


def unreviewed(tx: Transaction) -> str | None:
    """Any one, so that two nodes seldom take the same."""
    query = select(rating_changes.c.match).where(rating_changes.c.deals.is_(None))
    found: str | None = tx.value(str, query.order_by(func.random()).limit(1))
    return found


def set_losses(tx: Transaction, match_id: str, losses: dict[int | None, float], deals: int) -> None:
    """By account."""
    for account in changes_by(tx, match_id):
        is_it = (rating_changes.c.match == match_id) & (rating_changes.c.account == account)
        known = account in losses
        tx.run(update(rating_changes).where(is_it).values(loss=losses.get(account, 0), deals=deals * known))
