"""The rows of chat, and of who has muted or blocked whom."""

from sqlalchemy import delete, exists, func, insert, select, update

from gintui.play.clock import DAY, now
from gintui.play.club.chat import KEPT_LINES, ChatLine, Relation
from gintui.server.db.database import Transaction
from gintui.server.db.events import Said
from gintui.server.db.schema import accounts, messages, relations

_KEPT_SECONDS = 30 * DAY


def add(tx: Transaction, room: str, account: int, line: ChatLine) -> None:
    row = {"room": room, "account": account, "text": line.text, "is_phrase": line.is_phrase}
    tx.run(insert(messages).values(sent=now(), **row))
    tx.run(delete(messages).where(messages.c.sent < now() - _KEPT_SECONDS))
    tx.announce(Said(room, account, line))


def latest(tx: Transaction, room: str, reader: int) -> list[ChatLine]:
    """The oldest first, without those of anyone whom the reader ignores or the operator has silenced."""
    is_ignored = exists().where(relations.c.account == reader, relations.c.other == messages.c.account)
    query = select(accounts.c.name, *messages.c["text", "is_phrase"]).join_from(messages, accounts)
    query = query.where(messages.c.room == room, ~is_ignored, ~accounts.c.is_silenced)
    rows = tx.sound_rows(tuple[str, str, bool], query.order_by(messages.c.id.desc()).limit(KEPT_LINES))
    return [ChatLine(*row) for row in reversed(rows)]


def count_since(tx: Transaction, account: int, moment: float) -> int:
    return int(
        tx.value(int, select(func.count()).where(messages.c.account == account, messages.c.sent > moment))
    )


def relations_of(tx: Transaction, account: int) -> dict[int, Relation]:
    query = select(*relations.c["other", "relation"]).where(relations.c.account == account)
    return dict(tx.rows(tuple[int, Relation], query))


def set_relation(tx: Transaction, account: int, other: int, relation: Relation | None) -> None:
    tx.run(delete(relations).where(relations.c.account == account, relations.c.other == other))
    if relation:
        tx.run(insert(relations).values(account=account, other=other, relation=relation))


def has_a_block(tx: Transaction, first: int, second: int) -> bool:
    """In either direction."""
    pair = first, second
    between = relations.c.account.in_(pair), relations.c.other.in_(pair)
    return bool(tx.value(bool, select(exists().where(*between, relations.c.relation == Relation.BLOCKED))))


def move_relations(tx: Transaction, account: int, target: int) -> None:
    """So that linking a key to another account escapes no block. The target's own stay."""
    for own, far in (relations.c["account", "other"], relations.c["other", "account"]):
        known = [target, *tx.values(int, select(far).where(own == target))]
        tx.run(update(relations).where(own == account, far.not_in(known)).values({own: target}))
