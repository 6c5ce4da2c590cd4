"""The rows of the terms and clocks of the matches between two people."""

from collections.abc import Callable
from typing import Any, Literal

from sqlalchemy import exists, insert, select, update

from gintui.play.clock import Clock, now
from gintui.play.club.terms import Terms
from gintui.play.lobby import PublicMatch
from gintui.server.db import matches as match_rows
from gintui.server.db.database import Transaction
from gintui.server.db.json_columns import from_json, to_json
from gintui.server.db.schema import match_terms, matches, seats, sessions

_MOST_LISTED, _LAST_TO_END = 100, 3
# So that a node is never too long between heartbeats.
_OVERDUE_AT_A_TIME = 50
_IN_PLAY = matches.c.ended.is_(None)


def add(tx: Transaction, match_id: str, terms: Terms, clock: Clock, is_closed: bool) -> None:
    row = {"is_rated": terms.is_rated, "is_public": terms.is_public, "is_closed": is_closed}
    tx.run(insert(match_terms).values(match=match_id, **row, **_clock_columns(clock)))


def of_match(tx: Transaction, match_id: str) -> tuple[Terms, Clock | None, bool]:
    """Also whether its deals are closed."""
    query = select(*match_terms.c["clock", "is_rated", "is_public", "is_closed"])
    found = tx.row(tuple[Any, bool, bool, bool], query.where(match_terms.c.match == match_id))
    stored, is_rated, is_public, is_closed = found or (None, False, False, False)
    clock = from_json(stored, Clock)
    return Terms(clock and clock.control, is_rated, is_public), clock, is_closed


def set_clock(tx: Transaction, match_id: str, clock: Clock) -> None:
    _update(tx, match_id, **_clock_columns(clock))


def clear_deadline(tx: Transaction, match_id: str) -> None:
    _update(tx, match_id, deadline=None)


def open_deals(tx: Transaction, match_id: str, **columns: bool) -> None:
    _update(tx, match_id, is_closed=False, **columns)
    match_rows.change(tx, match_id)


def is_in_duplicate_round(tx: Transaction, account: int) -> bool:
    """Only those matches are closed and not rated."""
    is_duplicate = match_terms.c.match == seats.c.match, match_terms.c.is_closed, ~match_terms.c.is_rated
    return bool(tx.value(bool, select(exists().where(seats.c.account == account, *is_duplicate))))


def overdue(tx: Transaction) -> list[str]:
    query = select(match_terms.c.match).where(match_terms.c.deadline <= now())
    return tx.values(str, query.order_by(match_terms.c.deadline).limit(_OVERDUE_AT_A_TIME))


def running(tx: Transaction, account: int) -> list[tuple[str, int, Clock]]:
    """The account's matches that have a live clock, with its seat. The oldest is first."""
    query = select(*seats.c["match", "seat"], match_terms.c.clock).join_from(seats, matches).join(match_terms)
    query = query.where(seats.c.account == account, match_terms.c.deadline.is_not(None))
    rows = tx.rows(tuple[str, Literal[0, 1], Any], query.order_by(matches.c.created))
    return [
        (id, seat, clock) for id, seat, text in rows if (clock := from_json(text, Clock)) and clock.is_live
    ]


def change_clocks(tx: Transaction, account: int, change: Callable[[Clock, int], Clock]) -> None:
    """Of the account's live matches. `change` is also given its seat."""
    for match_id, seat, clock in running(tx, account):
        if change(clock, seat) != clock:
            # It waits for any move that is being saved, so the clock is read again after it.
            match_rows.change(tx, match_id)
            set_clock(tx, match_id, change(of_match(tx, match_id)[1] or clock, seat))


def hold_all_clocks(tx: Transaction, stopped: float) -> None:
    """The caller announces it, as there may be thousands."""
    is_running = match_terms.c.deadline.is_not(None)
    is_held = matches.c.id.in_(select(match_terms.c.match).where(is_running))
    tx.run(update(matches).where(is_held).values(revision=matches.c.revision + 1))
    for match_id, text in tx.rows(
        tuple[str, Any], select(*match_terms.c["match", "clock"]).where(is_running)
    ):
        if clock := from_json(text, Clock):
            set_clock(tx, match_id, clock.held(stopped))


def public_matches(tx: Transaction) -> list[PublicMatch]:
    """Those with a player at the table, and the last few to end."""
    query = match_rows.with_names(
        select(*matches.c["id", "score_0", "score_1"]).join_from(matches, match_terms)
    )
    query = query.where(match_terms.c.is_public, matches.c.score_0.is_not(None))
    live = query.where(matches.c.id.in_(select(sessions.c.match)), _IN_PLAY).order_by(matches.c.created)
    ended = query.where(matches.c.is_refereed, ~_IN_PLAY, ~match_terms.c.is_closed, matches.c.summary != b"")
    ended = ended.where(matches.c.score_0 + matches.c.score_1 > 0).order_by(matches.c.ended.desc())
    return [
        PublicMatch(row[0], row[3:], row[1:3], is_over)
        for is_over, each in ((False, live.limit(_MOST_LISTED)), (True, ended.limit(_LAST_TO_END)))
        for row in tx.sound_rows(tuple[str, int, int, str, str], each)
    ]


def _clock_columns(clock: Clock) -> dict[str, object]:
    return {"clock": to_json(clock), "deadline": clock.deadline}


def _update(tx: Transaction, match_id: str, **columns: Any) -> None:
    tx.run(update(match_terms).where(match_terms.c.match == match_id).values(columns))
