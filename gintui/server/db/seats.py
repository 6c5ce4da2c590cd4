"""The rows of seats: whose each match is, and what is a player's own about it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import delete, exists, func, insert, select, update

from gintui.server.db.database import Transaction
from gintui.server.db.schema import accounts, match_terms, matches, seats
from gintui.server.packed_match import ListedMatch
from gintui.text.phrases import printable


class SeatState(StrEnum):
    LISTED = "listed"
    IN_TRASH = "in_trash"
    """Until the player's session ends."""
    REMOVED = "removed"


class SeatRow(Struct, frozen=True, array_like=True):
    seat: Literal[0, 1]
    account: int | None
    name: str
    title: str = ""
    acknowledged_deals: int = 0
    state: SeatState = SeatState.LISTED


_QUERY = select(*seats.c[SeatRow.__struct_fields__]).order_by(seats.c.seat)
_IS_LISTED = seats.c.state == SeatState.LISTED


def add(tx: Transaction, match_id: str, rows: Sequence[SeatRow]) -> None:
    tx.run(insert(seats), [{"match": match_id, **asdict(row)} for row in rows])


def of_match(tx: Transaction, match_id: str) -> list[SeatRow]:
    return tx.rows(SeatRow, _QUERY.where(seats.c.match == match_id))


def find(tx: Transaction, account: int, match_id: str) -> SeatRow | None:
    query = _QUERY.where(seats.c.match == printable(match_id), seats.c.account == account)
    found: SeatRow | None = tx.row(SeatRow, query.where(seats.c.state != SeatState.REMOVED))
    return found


def count(tx: Transaction, account: int, state: SeatState = SeatState.LISTED) -> int:
    return int(tx.value(int, select(func.count()).where(seats.c.account == account, seats.c.state == state)))


def listed(tx: Transaction, account: int) -> list[ListedMatch]:
    query = select(*matches.c["id", "is_refereed", "turn", "summary"])
    query = query.add_columns(*seats.c["seat", "title", "acknowledged_deals"]).join_from(seats, matches)
    other = seats.alias("other")
    query = query.outerjoin(other, (other.c.match == seats.c.match) & (other.c.seat != seats.c.seat))
    query = query.outerjoin(accounts, accounts.c.id == other.c.account)
    query = query.outerjoin(match_terms, match_terms.c.match == matches.c.id)
    query = query.add_columns(
        accounts.c.name, func.coalesce(match_terms.c.is_closed, False), match_terms.c.deadline
    )
    return tx.rows(ListedMatch, query.where(seats.c.account == account, _IS_LISTED))


def refereed(tx: Transaction, account: int, only_in_play: bool = False) -> dict[str, int]:
    """The account's seat in each of its matches against people."""
    query = select(*seats.c["match", "seat"]).join(matches).where(seats.c.account == account)
    is_in_play = [matches.c.ended.is_(None), matches.c.preset.is_not(None), _IS_LISTED] * only_in_play
    return dict(tx.rows(tuple[str, Literal[0, 1]], query.where(matches.c.is_refereed, *is_in_play)))


def listed_against(tx: Transaction, account: int, opponent: int) -> list[str]:
    """Oldest first."""
    query = select(seats.c.match).join(matches).where(seats.c.account == account, _IS_LISTED)
    return tx.values(str, query.where(_is_shared_with(opponent)).order_by(matches.c.created))


def change(tx: Transaction, /, match_id: str, seat: int, **columns: Any) -> None:
    tx.run(update(seats).where(seats.c.match == match_id, seats.c.seat == seat).values(columns))


def move(tx: Transaction, account: int, target: int) -> None:
    """Except in the matches between these two accounts."""
    tx.run(update(seats).where(seats.c.account == account, ~_is_shared_with(target)).values(account=target))


def empty_trash(tx: Transaction, account: int) -> None:
    _remove(tx, seats.c.account == account, seats.c.state == SeatState.IN_TRASH)


def remove_all(tx: Transaction, account: int) -> None:
    _remove(tx, seats.c.account == account)


def _remove(tx: Transaction, *conditions: Any) -> None:
    """A player's own match goes. Of a refereed one that nobody keeps, the result stays."""
    if not tx.value(bool, select(exists().where(*conditions))):
        return
    is_affected = matches.c.id.in_(select(seats.c.match).where(*conditions))
    tx.run(delete(matches).where(is_affected, ~matches.c.is_refereed))
    other = seats.alias("other")
    is_kept = exists().where(other.c.match == matches.c.id, other.c.state != SeatState.REMOVED)
    for match_id, seat in tx.rows(tuple[str, int], select(*seats.c["match", "seat"]).where(*conditions)):
        change(tx, match_id, seat, state=SeatState.REMOVED, title="")
        tx.run(update(matches).where(matches.c.id == match_id, ~is_kept).values(save=b"", summary=b""))


def _is_shared_with(account: int) -> Any:
    other = seats.alias("other")
    return seats.c.match.in_(select(other.c.match).where(other.c.account == account))
