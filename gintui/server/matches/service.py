"""Keeps a referee for each match between two people that is in use on this node."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary, WeakValueDictionary

from gintui.engine.errors import N_, GinError
from gintui.play.club.terms import OnlineTable
from gintui.play.lobby import Notice
from gintui.play.referee import MatchEnd, Referee
from gintui.server.db.database import Database
from gintui.server.matches.result_log import log_result
from gintui.server.matches.store import MatchStore, RecordEnd
from gintui.server.packed_match import UNREADABLE
from gintui.storage.errors import SaveError
from gintui.storage.summaries import summarize
from gintui.text.phrases import Reason


class Presence(Protocol):
    def is_at_table_elsewhere(self, account: int | None, match_id: str) -> bool: ...

    def notify(self, account: int, notice: Notice) -> None: ...


class MatchService:
    def __init__(self, database: Database, presence: Presence, record_end: RecordEnd) -> None:
        self._database, self._presence, self._record_end = database, presence, record_end
        # A referee stays in memory only while somebody is using it.
        self._live: WeakValueDictionary[str, Referee] = WeakValueDictionary()
        self._stores: WeakKeyDictionary[Referee, MatchStore] = WeakKeyDictionary()
        # One replay at a time, so that many cannot starve the event loop.
        self._loading = asyncio.Lock()

    async def open(self, match_id: str) -> Referee:
        if referee := self._live.get(match_id):
            return referee
        async with self._loading:
            if referee := self._live.get(match_id):
                return referee
            store = MatchStore(self._database, match_id, self._record_end)
            if not (found := await store.newer()):
                raise SaveError(UNREADABLE)
            self._live[match_id] = referee = Referee(
                found[0], store, online_id=match_id, acknowledged=found[1]
            )
            self._stores[referee] = store
            referee.on_turn.append(partial(self._notify_of_turn, match_id))
            referee.on_end.append(partial(self._ended, match_id))
            referee.is_present_elsewhere = lambda seat: self._presence.is_at_table_elsewhere(
                store.accounts[seat], match_id
            )
        # An event that came during the replay found no referee to tell.
        await referee.reload()
        return referee

    def outdated(self, match_id: str, revision: int) -> Referee | None:
        referee = self._live.get(match_id)
        return referee if referee and self._stores[referee].revision < revision else None

    def referees(self) -> list[Referee]:
        return list(self._live.values())

    def account_in(self, referee: Referee, seat: int) -> int | None:
        return self._stores[referee].accounts[seat]

    def table_of(self, referee: Referee) -> OnlineTable:
        return self._stores[referee].table

    async def check_deletable(self, match_id: str) -> None:
        """A finished or unreadable match may be deleted."""
        if (referee := await self._open_if_readable(match_id)) and not referee.is_over:
            raise GinError(N_("Your opponent is waiting on this match: resign it before you delete it"))

    def update_opponents(self, account: int) -> None:
        """Show them that this player has come or gone."""
        for referee, store in list(self._stores.items()):
            if account in store.accounts:
                referee.publish(1 - store.accounts.index(account))

    async def _open_if_readable(self, match_id: str) -> Referee | None:
        try:
            return await self.open(match_id)
        except SaveError:
            return None

    def _ended(self, match_id: str, end: MatchEnd) -> None:
        saved = self._live[match_id].saved
        log_result(match_id, summarize(match_id, saved, datetime.now(UTC)), end.reason)

    def _notify_of_turn(self, match_id: str, seat: int) -> None:
        referee = self._live[match_id]
        if not referee.is_present(seat) and (account := self.account_in(referee, seat)):
            words = Reason(N_("Your turn against {name}"), {"name": referee.saved.players[1 - seat].name})
            self._presence.notify(account, Notice(words, match_id=match_id))
