"""The rows of tournaments, their entries and their pairings."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from sqlalchemy import delete, exists, func, insert, select, update

from gintui.engine.errors import N_, GinError
from gintui.engine.sheet import EndReason
from gintui.play.clock import GRACE_SECONDS, now
from gintui.play.club.terms import InTournament, Rating
from gintui.play.club.tournaments import Plan, Status, Tournament
from gintui.server.db.database import Transaction
from gintui.server.db.events import TournamentsChanged
from gintui.server.db.json_columns import from_json, from_json_with_rules, to_json
from gintui.server.db.schema import MAX_ID, accounts, entries, matches, pairings, tournaments

_IS_OPEN = tournaments.c.status.in_((Status.SCHEDULED, Status.RUNNING))
_PLAYERS = select(func.count()).where(entries.c.tournament == tournaments.c.id).scalar_subquery()
_QUERY = select(
    *tournaments.c["id", "plan"], accounts.c.name, *tournaments.c["status", "round", "next_round"], _PLAYERS
).outerjoin_from(tournaments, accounts)


class Entry(Struct, frozen=True, array_like=True):
    number: int
    account: int | None
    rating: int | None
    is_provisional: bool
    is_active: bool
    name: str | None


class PairingResult(Struct, frozen=True):
    """Kept apart from the match, which both players may delete."""

    reason: EndReason
    winner: int | None
    deal_points: tuple[int, ...] = ()
    """Seat 0's in each finished deal, negative if seat 1 won it."""


class PairingRow(Struct, frozen=True):
    round: int
    first: int
    second: int | None = None
    match_id: str | None = None
    outcome: PairingResult | None = None
    scores: tuple[int, int] = (0, 0)

    @property
    def is_decided(self) -> bool:
        return self.second is None or self.outcome is not None


def add(tx: Transaction, plan: Plan, organiser: int | None) -> int:
    row = {"organiser": organiser, "plan": to_json(plan), "status": Status.SCHEDULED, "round": 0}
    tx.announce(TournamentsChanged())
    key = tx.run(insert(tournaments).values(next_round=plan.starts, **row)).inserted_primary_key
    assert key
    return int(key[0])


def get(tx: Transaction, number: int) -> Tournament:
    for found in _read(tx, _QUERY.where(tournaments.c.id == number)) if 0 < number <= MAX_ID else ():
        return found
    raise GinError(N_("There is no tournament {number}"), number=number)


def still_open(tx: Transaction, organiser: int | None = None) -> list[Tournament]:
    """The earliest first."""
    own = [] if organiser is None else [tournaments.c.organiser == organiser]
    return sorted(_read(tx, _QUERY.where(_IS_OPEN, *own)), key=lambda each: (each.plan.starts, each.number))


def over(tx: Transaction, most: int | None = None) -> list[Tournament]:
    """The latest first."""
    return _read(tx, _QUERY.where(~_IS_OPEN).order_by(tournaments.c.id.desc()).limit(most))


def change(tx: Transaction, number: int, **columns: Any) -> None:
    tx.run(update(tournaments).where(tournaments.c.id == number).values(columns))
    tx.announce(TournamentsChanged())


def postpone_due_rounds(tx: Transaction) -> None:
    """Until the players could be back."""
    earliest = now() + GRACE_SECONDS
    tx.run(
        update(tournaments).where(_IS_OPEN, tournaments.c.next_round < earliest).values(next_round=earliest)
    )


def entries_of(tx: Transaction, number: int) -> list[Entry]:
    query = select(*entries.c[Entry.__struct_fields__[:-1]], accounts.c.name).outerjoin_from(
        entries, accounts
    )
    return tx.sound_rows(Entry, query.where(entries.c.tournament == number).order_by(entries.c.number))


def active_accounts(tx: Transaction, number: int) -> list[int | None]:
    return [entry.account for entry in entries_of(tx, number) if entry.is_active]


def add_entry(tx: Transaction, tournament: int, number: int, account: int, rating: Rating | None) -> None:
    row = {"rating": rating and rating.value, "is_provisional": not rating or rating.is_provisional}
    tx.run(
        insert(entries).values(tournament=tournament, number=number, account=account, is_active=True, **row)
    )
    tx.announce(TournamentsChanged())


def set_active(tx: Transaction, tournament: int, number: int, is_active: bool) -> None:
    """An entry that was never paired is removed, and not marked."""
    is_it = (entries.c.tournament == tournament) & (entries.c.number == number)
    tx.run(update(entries).where(is_it).values(is_active=is_active))
    is_paired = (pairings.c.first == number) | (pairings.c.second == number)
    if not (
        is_active or tx.value(bool, select(exists().where(pairings.c.tournament == tournament, is_paired)))
    ):
        tx.run(delete(entries).where(is_it))
    tx.announce(TournamentsChanged())


def withdraw_everywhere(tx: Transaction, account: int) -> None:
    query = select(*entries.c["tournament", "number"]).join_from(entries, tournaments)
    for tournament, number in tx.rows(tuple[int, int], query.where(entries.c.account == account, _IS_OPEN)):
        set_active(tx, tournament, number, False)


def move_entries(tx: Transaction, account: int, target: int) -> None:
    """Except in the tournaments that the target has entered too."""
    known = tx.values(int, select(entries.c.tournament).where(entries.c.account == target))
    movable = entries.c.account == account, entries.c.tournament.not_in(known)
    if tx.run(update(entries).where(*movable).values(account=target)).rowcount:
        tx.announce(TournamentsChanged())


def pairings_of(tx: Transaction, number: int) -> list[PairingRow]:
    scores = (func.coalesce(score, 0) for score in matches.c["score_0", "score_1"])
    query = select(*pairings.c["round", "first", "second", "match", "outcome"], *scores)
    query = query.outerjoin_from(pairings, matches).where(pairings.c.tournament == number)
    kind = tuple[int, int, int | None, str | None, str | None, int, int]
    return [
        PairingRow(*row[:4], _outcome(row[4]), row[5:])  # type: ignore[call-arg]
        for row in tx.rows(
            kind, query.order_by(pairings.c.round, pairings.c.second.is_(None), pairings.c.first)
        )
    ]


def add_pairing(tx: Transaction, tournament: int, row: PairingRow) -> None:
    columns = {"round": row.round, "first": row.first, "second": row.second, "match": row.match_id}
    tx.run(insert(pairings).values(tournament=tournament, **columns))


def set_outcome(tx: Transaction, match_id: str, outcome: PairingResult) -> bool:
    """False if it has one already."""
    query = update(pairings).where(pairings.c.match == match_id, pairings.c.outcome.is_(None))
    tx.announce(TournamentsChanged())
    return bool(tx.run(query.values(outcome=to_json(outcome))).rowcount)


def of_match(tx: Transaction, match_id: str) -> InTournament | None:
    query = select(tournaments.c.id, tournaments.c.plan, pairings.c.round).join_from(pairings, tournaments)
    row = tx.row(tuple[int, str, int], query.where(pairings.c.match == match_id))
    return InTournament(row[0], plan.name, row[2]) if row and (plan := _plan(row[1])) else None


def _outcome(text: str | None) -> PairingResult | None:
    """A damaged one counts as annulled, so that the round still ends."""
    return None if text is None else from_json(text, PairingResult) or PairingResult(EndReason.SETTLED, None)


def _read(tx: Transaction, query: Any) -> list[Tournament]:
    rows = tx.sound_rows(
        tuple[int, str, str | None, Status, int, Annotated[float, Meta(ge=0, le=1e11)] | None, int], query
    )
    return [Tournament(number, plan, *rest) for number, text, *rest in rows if (plan := _plan(text))]


def _plan(text: str) -> Plan | None:
    return from_json_with_rules(text, Plan)
