"""Database work that nobody waits for."""

import asyncio
from collections.abc import Awaitable, Callable

from gintui.engine.errors import GinError
from gintui.server.db.errors import DatabaseError
from gintui.server.log import log, log_fault, quoted


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[[], Awaitable[object]]) -> None:
        task = asyncio.create_task(or_catch_up_later(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)


async def or_catch_up_later(work: Callable[[], Awaitable[object]]) -> None:
    """The database logs and counts its failures, and after any the node compares all its state with it."""
    try:
        await work()
    except DatabaseError:
        return
    except GinError as error:
        log.error("cannot catch up with the database: %s", quoted(error))
    except Exception as error:  # noqa: BLE001 (the loops that call this must go on)
        log_fault("the server", error)
