"""What a node does each second: its heartbeat, the operator's events, and whatever has fallen due."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from time import monotonic
from typing import NamedTuple

from gintui.engine.errors import GinError
from gintui.play.clock import HOUR, now
from gintui.server import account_removal, deadlines
from gintui.server.background import or_catch_up_later
from gintui.server.db import accounts, operator_events, sessions, terms, tournaments
from gintui.server.db.database import Transaction
from gintui.server.db.errors import DatabaseError
from gintui.server.db.events import EverythingChanged
from gintui.server.lobby.seeks import pair_seekers
from gintui.server.log import log, quoted
from gintui.server.matches.damage import check_matches_in_play
from gintui.server.ratings.reviewer import review_as_they_end
from gintui.server.services import Services
from gintui.server.tournaments import rounds

_SECONDS_BETWEEN_POLLS = 1.0


class _Due(NamedTuple):
    events: list[operator_events.Numbered]
    accounts_to_purge: list[int]
    matches: list[str]
    tournaments: list[int]
    entrants: list[int | None]
    """Who may be called to a table at any moment."""


@asynccontextmanager
async def as_a_node(services: Services, url: str | None) -> AsyncIterator[None]:
    await (upkeep := Upkeep(services)).start()
    checking = or_catch_up_later(partial(check_matches_in_play, services.database))
    tasks = [
        asyncio.create_task(each) for each in (upkeep.run(), review_as_they_end(services.database), checking)
    ]
    if url:
        from gintui.server.db.listener import listen

        tasks.append(asyncio.create_task(listen(services.database, url)))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await upkeep.stop()


class Upkeep:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._last_event = self._failures = 0
        self._last_beat = self._beating_since = monotonic()
        self._last_purge_error = ""

    async def start(self) -> None:
        self._last_event = await self._database.write(self._register)
        await self._services.handle(EverythingChanged())

    async def run(self) -> None:
        """Until it is cancelled."""
        while True:
            await or_catch_up_later(self.poll)
            await asyncio.sleep(_SECONDS_BETWEEN_POLLS)

    async def stop(self) -> None:
        await self._services.background.finish()
        await or_catch_up_later(lambda: self._database.write(sessions.remove_node, self._database.node))
        # Its events start more work.
        await self._services.background.finish()

    async def poll(self) -> None:
        failures = self._database.failures
        if failures != self._failures or monotonic() >= self._last_beat + sessions.SECONDS_BETWEEN_BEATS:
            await self._beat(failures)
        due, presence = await self._database.read(self._find_due), self._services.presence
        for self._last_event, event in due.events:
            await self._services.handle(event)
        for match_id in due.matches:
            await or_catch_up_later(partial(deadlines.enforce, self._services, match_id))
        for number in due.tournaments:
            await or_catch_up_later(partial(rounds.begin_round, self._database, number))
        for account in presence.here.keys() & due.entrants:
            presence.here[account].note_waiting()
        if sum(session.seeking_since is not None for session in presence.online.values()) > 1:
            await self._database.write(pair_seekers)
        for account in due.accounts_to_purge:
            # A node that was taken for dead may not have stored its sessions again yet.
            if account not in presence.here:
                await self._purge(account)

    def _register(self, tx: Transaction) -> int:
        sessions.make_up_for_outage(
            tx, is_certain=not (self._database.is_postgres and sessions.is_any_node_alive(tx))
        )
        # SQLite has one node, so any other has been killed.
        if not self._database.is_postgres:
            sessions.remove_all_nodes(tx)
        sessions.beat(tx, self._database.node)
        return operator_events.last_id(tx)

    async def _beat(self, failures: int) -> None:
        was_registered = await self._database.write(self._store_beat)
        # Timed after the write, which is where a stalled database holds a node up.
        has_failed, presence = failures != self._failures, self._services.presence
        if has_failed or monotonic() > self._last_beat + sessions.NODE_EXPIRY_SECONDS / 2:
            self._beating_since = monotonic()
        self._last_beat = monotonic()
        if has_failed or not was_registered or presence.here.keys() - presence.online.keys():
            await presence.store_all()
            await self._services.handle(EverythingChanged())
            self._failures = failures
        # After an outage every heartbeat is old, so the others get time to come back.
        elif monotonic() >= self._beating_since + sessions.NODE_EXPIRY_SECONDS:
            await self._database.write(sessions.remove_dead_nodes)

    def _store_beat(self, tx: Transaction) -> bool:
        sessions.make_up_for_outage(tx)
        return sessions.beat(tx, self._database.node)

    def _find_due(self, tx: Transaction) -> _Due:
        coming = tournaments.still_open(tx)
        near = (each.number for each in coming if each.plan.clock.is_live and each.plan.starts < now() + HOUR)
        return _Due(
            operator_events.after(tx, self._last_event),
            accounts.to_purge(tx),
            terms.overdue(tx),
            [each.number for each in coming if rounds.is_due(each)],
            [account for number in near for account in tournaments.active_accounts(tx, number)],
        )

    async def _purge(self, account: int) -> None:
        """One that cannot be purged must not block the rest."""
        try:
            await account_removal.purge(self._services, account)
        except GinError as error:
            if not isinstance(error, DatabaseError) and str(error) != self._last_purge_error:
                log.error("cannot purge an account: %s", quoted(error))
            self._last_purge_error = str(error)
