"""What a node does each second: its heartbeat, the operator's events, and catching up after an outage."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from gintui.engine.errors import GinError
from gintui.server import account_removal
from gintui.server.background import or_catch_up_later
from gintui.server.db import accounts, operator_events, sessions
from gintui.server.db.database import Transaction
from gintui.server.db.errors import DatabaseError
from gintui.server.db.events import EverythingChanged
from gintui.server.log import log, quoted
from gintui.server.services import Services

SECONDS_BETWEEN_ROUNDS, _SECONDS_BETWEEN_BEATS = 1.0, 2.5


@asynccontextmanager
async def as_a_node(services: Services, url: str | None) -> AsyncIterator[None]:
    await (upkeep := Upkeep(services)).start()
    tasks = [asyncio.create_task(upkeep.run())]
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
            await or_catch_up_later(self.round)
            await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)

    async def stop(self) -> None:
        await self._services.background.finish()
        await or_catch_up_later(lambda: self._database.write(sessions.remove_node, self._database.node))

    async def round(self) -> None:
        failures = self._database.failures
        if failures != self._failures or monotonic() >= self._last_beat + _SECONDS_BETWEEN_BEATS:
            await self._beat(failures)
        found, to_purge = await self._database.read(self._look)
        for self._last_event, event in found:
            await self._services.handle(event)
        for account in to_purge:
            # A node that was taken for dead may not have stored its sessions again yet.
            if account not in self._services.presence.here:
                await self._purge(account)

    def _register(self, tx: Transaction) -> int:
        # SQLite has one node, so any other has been killed.
        if not self._database.is_postgres:
            sessions.remove_all_nodes(tx)
        sessions.beat(tx, self._database.node)
        return operator_events.last_id(tx)

    async def _beat(self, failures: int) -> None:
        was_registered = await self._database.write(sessions.beat, self._database.node)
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

    def _look(self, tx: Transaction) -> tuple[list[operator_events.Numbered], list[int]]:
        return operator_events.after(tx, self._last_event), accounts.to_purge(tx)

    async def _purge(self, account: int) -> None:
        """One that cannot be purged must not block the rest."""
        try:
            await account_removal.purge(self._services, account)
        except GinError as error:
            if not isinstance(error, DatabaseError) and str(error) != self._last_purge_error:
                log.error("cannot clear away an account: %s", quoted(error))
            self._last_purge_error = str(error)
