"""Reads a match between two people, and saves each move of it. A move that cannot be saved is refused."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.scoring import SEATS, Pair
from gintui.play import transitions
from gintui.play.clock import Clock, now
from gintui.play.club.terms import OnlineTable, Terms
from gintui.play.referee import OUT_OF_DATE
from gintui.play.store import StaleError, Store
from gintui.server.accounts.skill import Skill
from gintui.server.db import matches, ratings, seats, sessions, terms, tournaments
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.errors import DatabaseError
from gintui.server.db.events import PublicMatchesChanged, TournamentsChanged
from gintui.server.log import log
from gintui.server.matches.damage import mark_if_damaged
from gintui.server.packed_match import NOT_SAVED, UNREADABLE, PackedMatch, Packer, decode_refereed
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import SavedMatch

RecordEnd: TypeAlias = Callable[[Transaction, str, Match], None]
"""Called in the transaction that saves a match's last move."""


class MatchStore(Store):
    must_succeed = True

    def __init__(self, database: Database, match_id: str, record_end: RecordEnd) -> None:
        self._record_end, self.table = record_end, OnlineTable(Terms())
        self._database, self._id, self._packer = database, match_id, Packer(match_id)
        self._stored: SavedMatch | None = None
        self._acknowledged: Pair[int] = (0, 0)
        self.revision = -1
        self.accounts: Pair[int | None] = (None, None)

    async def newer(self) -> tuple[SavedMatch, Pair[int]] | None:
        if not (found := await self._database.read(self._read)):
            return None
        row, table = found
        try:
            if [each.seat for each in row.seats] != [*SEATS]:
                raise SaveError(UNREADABLE)
            if self._stored:
                # Only the new moves are played, which costs less than a thread.
                self._stored = decode_refereed(row.save, self._stored.match)
            else:
                self._stored = await asyncio.to_thread(decode_refereed, row.save)
        except SaveError:
            log.error("cannot read the match %s", self._id)
            await self._database.write(mark_if_damaged, self._id)
            raise
        first, second = row.seats
        self.revision, self.accounts, self.table = row.revision, (first.account, second.account), table
        self._acknowledged = first.acknowledged_deals, second.acknowledged_deals
        return self._stored, self._acknowledged

    async def save(self, saved: SavedMatch, acknowledged: Pair[int], flush: bool) -> tuple[SavedMatch, None]:
        assert self._stored
        # Only a move is stamped: a change of layout must not restart the wait before a claim.
        if saved.match is not self._stored.match:
            saved = transitions.stamped(saved)
        elif (saved.details, acknowledged) == (self._stored.details, self._acknowledged):
            return saved, None
        clock = self.table.clock and self.table.clock.following(saved.match, acknowledged)
        write = partial(self._write, saved.match, self._packer.pack(saved), acknowledged, clock)
        try:
            # An end changes ratings and tournaments too, which need the lock.
            await self._database.run(
                Access.WRITE if self._is_ended_by(saved.match) else Access.GUARDED_WRITE, write
            )
        except DatabaseError as error:
            raise SaveError(NOT_SAVED, cause=error) from None
        self._stored, self._acknowledged, self.revision = saved, acknowledged, self.revision + 1
        self.table = replace(self.table, clock=clock)
        return saved, None

    def _is_ended_by(self, match: Match) -> bool:
        assert self._stored
        return match.is_over and not self._stored.match.is_over

    def _write(
        self, match: Match, packed: PackedMatch, acknowledged: Pair[int], clock: Clock | None, tx: Transaction
    ) -> None:
        assert self._stored
        if not matches.save_refereed(tx, self._id, self.revision, packed):
            raise StaleError(OUT_OF_DATE)
        for seat in SEATS:
            if acknowledged[seat] != self._acknowledged[seat]:
                seats.change(tx, self._id, seat, acknowledged_deals=acknowledged[seat])
        if clock and clock != self.table.clock:
            _check_not_charged_for_outage(tx, self.table.clock)
            terms.set_clock(tx, self._id, clock)
        if self._is_ended_by(match):
            self._record_end(tx, self._id, match)
        elif match.scores != self._stored.match.scores and self.table.terms.is_public:
            tx.announce(TournamentsChanged() if self.table.tournament else PublicMatchesChanged())

    def _read(self, tx: Transaction) -> tuple[matches.StoredMatch, OnlineTable] | None:
        if not (row := matches.load(tx, self._id, self.revision)):
            return None
        agreed, clock, is_closed = terms.of_match(tx, self._id)
        is_first = self._stored is None
        tournament = tournaments.of_match(tx, self._id) if is_first else self.table.tournament
        table = OnlineTable(agreed, clock, is_closed, tournament=tournament)
        if agreed.is_rated and len(row.seats) == len(SEATS):
            changes = ratings.changes_by(tx, self._id)
            first, second = (changes.get(each.account or 0) for each in row.seats)
            skills = [ratings.skill_of(tx, each.account) or Skill() for each in row.seats]
            table = replace(
                table,
                ratings=(skills[0].rating, skills[1].rating),
                rating_changes=(first and first.change, second and second.change),
            )
        return row, table


def _check_not_charged_for_outage(tx: Transaction, clock: Clock | None) -> None:
    """The next heartbeat gives the time back, within seconds."""
    may_span_one = clock and clock.is_live and now() - clock.since > sessions.NODE_EXPIRY_SECONDS
    if may_span_one and sessions.is_after_an_outage(tx):
        raise SaveError(NOT_SAVED, cause=GinError(N_("The server is setting the clocks")))
