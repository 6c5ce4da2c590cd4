"""The rows of matches: the save, its summary, and the columns that the results are read from."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, msgpack
from sqlalchemy import Select, bindparam, exists, func, insert, select, update

from gintui.engine.scoring import SEATS, Pair
from gintui.engine.sheet import EndReason
from gintui.server.db import seats as seat_rows
from gintui.server.db.accounts import Seconds
from gintui.server.db.database import Transaction
from gintui.server.db.events import MatchChanged
from gintui.server.db.schema import accounts, match_terms, matches, seats
from gintui.server.db.seats import SeatRow
from gintui.server.packed_match import PackedMatch
from gintui.storage.summaries import Summary
from gintui.text.phrases import printable

_UPDATE = update(matches).where(matches.c.id == bindparam("match_id")).values(revision=matches.c.revision + 1)
_UPDATE_REFEREED = _UPDATE.where(matches.c.revision == bindparam("known"))
_UPDATE_OWN = _UPDATE.where(
    ~matches.c.is_refereed,
    exists().where(seats.c.match == bindparam("match_id"), seats.c.account == bindparam("owner")),
    exists().where(accounts.c.id == bindparam("owner"), accounts.c.last_token == bindparam("session")),
)


class StoredMatch(Struct, frozen=True):
    revision: int
    save: bytes
    is_refereed: bool
    seats: list[SeatRow]


class MatchResult(Struct, frozen=True, array_like=True):
    id: str
    ended: Seconds
    reason: EndReason
    preset: str
    deals: int
    winner: Literal[0, 1, None]
    score_0: int
    score_1: int
    is_rated: bool
    is_public: bool
    is_closed: bool
    is_kept: bool
    """False once both players have deleted it."""
    name_0: str
    name_1: str

    @property
    def scores(self) -> Pair[int]:
        return self.score_0, self.score_1

    @property
    def names(self) -> Pair[str]:
        return self.name_0, self.name_1


def add(
    tx: Transaction, match_id: str, packed: PackedMatch, players: Sequence[SeatRow], created: float
) -> None:
    """A match with two seats is refereed by the server. One with one seat is that player's own."""
    row = {"id": match_id, "is_refereed": len(players) > 1, "revision": 0, "created": created}
    tx.run(insert(matches), row | _columns(packed))
    seat_rows.add(tx, match_id, players)


def is_taken(tx: Transaction, match_id: str) -> bool:
    return bool(tx.value(bool, select(exists().where(matches.c.id == match_id))))


def load(tx: Transaction, match_id: str, newer_than: int = -1) -> StoredMatch | None:
    query = select(*matches.c["revision", "save", "is_refereed"]).where(matches.c.id == printable(match_id))
    found = tx.row(tuple[int, bytes, bool], query.where(matches.c.revision > newer_than))
    return StoredMatch(found[0], found[1], found[2], seat_rows.of_match(tx, match_id)) if found else None


def save_refereed(tx: Transaction, match_id: str, known: int, packed: PackedMatch) -> bool:
    """False if the revision is no longer `known`."""
    if not tx.run(_UPDATE_REFEREED, {"match_id": match_id, "known": known, **_columns(packed)}).rowcount:
        return False
    tx.events_for_others.append(MatchChanged(match_id, known + 1))
    return True


def save_own(tx: Transaction, match_id: str, account: int, token: str, packed: PackedMatch) -> bool:
    """False unless it is the account's own match, and this is the account's latest session."""
    conditions = {"match_id": match_id, "owner": account, "session": token}
    return bool(tx.run(_UPDATE_OWN, conditions | _columns(packed)).rowcount)


def change(tx: Transaction, match_id: str, **columns: Any) -> None:
    """Every referee of the match then reads it again."""
    tx.run(_UPDATE, {"match_id": match_id, **columns})
    revision = tx.value(int, select(matches.c.revision).where(matches.c.id == match_id))
    tx.announce(MatchChanged(match_id, revision))


def contents(tx: Transaction, match_id: str, for_update: bool = False) -> tuple[bytes, bytes]:
    """The save and the summary."""
    query = select(*matches.c["save", "summary"]).where(matches.c.id == match_id)
    found: tuple[bytes, bytes] = tx.row(tuple[bytes, bytes], query.with_for_update() if for_update else query)
    return found


def lock(tx: Transaction, match_id: str) -> tuple[bytes, bytes]:
    """Returns its contents, which no move can change until the transaction ends."""
    return contents(tx, match_id, for_update=True)


def all_kept(tx: Transaction) -> list[tuple[str, bool, float]]:
    """Each one's id, whether it is refereed, and when it was made."""
    query = select(*matches.c["id", "is_refereed", "created"]).where(matches.c.summary != b"")
    return tx.rows(tuple[str, bool, Seconds], query)


def set_summary(tx: Transaction, match_id: str, packed: PackedMatch) -> None:
    tx.run(update(matches).where(matches.c.id == match_id).values(_columns(packed)))


def with_names(query: Select[Any]) -> Select[Any]:
    """Adds the present name of each seat's player to a query of matches."""
    for number in SEATS:
        seat, owner = seats.alias(), accounts.alias()
        query = query.join_from(matches, seat, (seat.c.match == matches.c.id) & (seat.c.seat == number))
        query = query.outerjoin(owner, owner.c.id == seat.c.account)
        query = query.add_columns(func.coalesce(owner.c.name, seat.c.name))
    return query


def results(tx: Transaction, account: int | None = None) -> list[MatchResult]:
    """Of the matches between two people, the oldest first."""
    query = select(*matches.c["id", "ended", "end_reason", "preset", "deals", "winner", "score_0", "score_1"])
    terms = (func.coalesce(flag, False) for flag in match_terms.c["is_rated", "is_public", "is_closed"])
    query = with_names(
        query.add_columns(*terms, matches.c.summary != b"").outerjoin_from(matches, match_terms)
    )
    if account is not None:
        query = query.where(matches.c.id.in_(select(seats.c.match).where(seats.c.account == account)))
    query = query.where(matches.c.is_refereed, matches.c.ended.is_not(None)).order_by(matches.c.ended)
    # One that was damaged when it was stored has no score.
    return tx.rows(MatchResult, query.where(matches.c.preset.is_not(None)))


def in_play(tx: Transaction) -> list[tuple[str, float, str, str]]:
    """Of the matches between two people: the id, when it began, and the names."""
    query = with_names(select(*matches.c["id", "created"])).order_by(matches.c.created)
    query = query.where(matches.c.is_refereed, matches.c.ended.is_(None), matches.c.summary != b"")
    return tx.rows(tuple[str, Seconds, str, str], query)


def is_in_play(tx: Transaction, match_id: str) -> bool:
    found = exists().where(
        matches.c.id == printable(match_id), matches.c.is_refereed, matches.c.ended.is_(None)
    )
    return bool(tx.value(bool, select(found)))


def rewrite(tx: Transaction, match_id: str, packed: PackedMatch) -> None:
    change(tx, match_id, **_columns(packed))


def _columns(packed: PackedMatch) -> dict[str, object]:
    summary = packed.summary
    columns: dict[str, object] = {
        "save": packed.save,
        "summary": msgpack.encode(summary),
        "turn": packed.turn,
    }
    if not isinstance(summary, Summary):
        return columns
    return columns | {
        "winner": summary.winner,
        "ended": summary.updated.timestamp() if packed.end_reason else None,
        "end_reason": packed.end_reason and packed.end_reason.value,
        "preset": summary.preset,
        "deals": summary.deals,
        "score_0": summary.scores[0],
        "score_1": summary.scores[1],
    }
