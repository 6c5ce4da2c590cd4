"""Creates the matches between two people, and keeps a referee for each that is in use on this node."""

import asyncio
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from time import time
from typing import Protocol
from weakref import WeakKeyDictionary, WeakValueDictionary

from gintui.engine.errors import N_, GinError, IllegalMove
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.scoring import Pair
from gintui.play import transitions
from gintui.play.lobby import Notice
from gintui.play.referee import MatchEnd, Referee
from gintui.play.seat import Resign
from gintui.server.accounts.model import Account
from gintui.server.config import MATCH_PREFIX
from gintui.server.db import matches, seats
from gintui.server.db.database import Database, Transaction
from gintui.server.db.seats import SeatRow
from gintui.server.matches.result_log import log_result
from gintui.server.matches.store import MatchStore
from gintui.server.packed_match import UNREADABLE, Packer
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import Details, Player, SavedMatch
from gintui.storage.summaries import summarize
from gintui.text.phrases import Reason


class Presence(Protocol):
    def is_at_table_elsewhere(self, account: int | None, match_id: str) -> bool: ...

    def notify(self, account: int, notice: Notice) -> None: ...


def create_match(tx: Transaction, accounts: Pair[Account], rules: Rules) -> str:
    match_id = MATCH_PREFIX + secrets.token_hex(6)
    players = Player(accounts[0].name), Player(accounts[1].name)
    dealt = Referee(SavedMatch(Match.new(rules), players, details=Details(id=match_id))).saved
    rows = [SeatRow(0, accounts[0].id, accounts[0].name), SeatRow(1, accounts[1].id, accounts[1].name)]
    matches.add(tx, match_id, Packer(match_id).pack(transitions.stamped(dealt)), rows, time())
    return match_id


class MatchService:
    def __init__(self, database: Database, presence: Presence) -> None:
        self._database, self._presence = database, presence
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
            store = MatchStore(self._database, match_id)
            if not (found := await store.newer()):
                raise SaveError(UNREADABLE)
            self._live[match_id] = referee = Referee(
                found[0], store, online_id=match_id, acknowledged=found[1]
            )
            self._stores[referee] = store
            referee.on_turn.append(partial(self._notify_absent, match_id, N_("Your turn against {name}")))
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

    async def resign_all(self, account: int) -> None:
        for match_id, seat in (await self._database.read(seats.refereed, account, only_in_play=True)).items():
            if referee := await self._open_if_readable(match_id):
                # The opponent may have ended it first.
                with suppress(IllegalMove):
                    await referee.handle(seat, Resign(seat))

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
        self._notify_absent(match_id, N_("Your match against {name} is over"), 1 - end.by)

    def _notify_absent(self, match_id: str, template: str, seat: int) -> None:
        referee = self._live[match_id]
        if not referee.is_present(seat) and (account := self.account_in(referee, seat)):
            words = Reason(template, {"name": referee.saved.players[1 - seat].name})
            self._presence.notify(account, Notice(words))
