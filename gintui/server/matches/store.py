"""Reads a match between two people, and saves each move of it. A move that cannot be saved is refused."""

import asyncio
from functools import partial

from gintui.engine.scoring import SEATS, Pair
from gintui.play import transitions
from gintui.play.referee import OUT_OF_DATE
from gintui.play.store import StaleError, Store
from gintui.server.db import matches, seats
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.errors import DatabaseError
from gintui.server.log import log
from gintui.server.packed_match import NOT_SAVED, UNREADABLE, PackedMatch, Packer, decode_refereed
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import SavedMatch


class MatchStore(Store):
    must_succeed = True

    def __init__(self, database: Database, match_id: str) -> None:
        self._database, self._id, self._packer = database, match_id, Packer(match_id)
        self._stored: SavedMatch | None = None
        self._acknowledged: Pair[int] = (0, 0)
        self.revision = -1
        self.accounts: Pair[int | None] = (None, None)

    async def newer(self) -> tuple[SavedMatch, Pair[int]] | None:
        row = await self._database.read(matches.load, self._id, self.revision)
        if row is None:
            return None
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
            raise
        first, second = row.seats
        self.revision, self.accounts = row.revision, (first.account, second.account)
        self._acknowledged = first.acknowledged_deals, second.acknowledged_deals
        return self._stored, self._acknowledged

    async def save(self, saved: SavedMatch, acknowledged: Pair[int], flush: bool) -> tuple[SavedMatch, None]:
        assert self._stored
        # Only a move is stamped: a change of layout must not restart the wait before a claim.
        if saved.match is not self._stored.match:
            saved = transitions.stamped(saved)
        elif (saved.details, acknowledged) == (self._stored.details, self._acknowledged):
            return saved, None
        write = partial(self._write, self._packer.pack(saved), acknowledged)
        try:
            await self._database.run(Access.GUARDED_WRITE, write)
        except DatabaseError as error:
            raise SaveError(NOT_SAVED, cause=error) from None
        self._stored, self._acknowledged, self.revision = saved, acknowledged, self.revision + 1
        return saved, None

    def _write(self, packed: PackedMatch, acknowledged: Pair[int], tx: Transaction) -> None:
        if not matches.save_refereed(tx, self._id, self.revision, packed):
            raise StaleError(OUT_OF_DATE)
        for seat in SEATS:
            if acknowledged[seat] != self._acknowledged[seat]:
                seats.change(tx, self._id, seat, acknowledged_deals=acknowledged[seat])
