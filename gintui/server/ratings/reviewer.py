"""Has the coach review each rated match once it ends, for the loss a deal that stands beside a rating."""

import asyncio
from contextlib import suppress

from gintui.review.deep.process import start_worker
from gintui.server.background import or_catch_up_later
from gintui.server.db import matches, ratings
from gintui.server.db.database import Database
from gintui.server.db.json_columns import from_json

_SECONDS_BETWEEN_LOOKS = 5


async def review_as_they_end(database: Database) -> None:
    """Until it is cancelled."""
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        await or_catch_up_later(lambda: review_all(database))


async def review_all(database: Database) -> None:
    """One at a time. A match that cannot be reviewed counts as no deals."""
    while match_id := await database.read(ratings.unreviewed):
        stored = await database.read(matches.load, match_id)
        assert stored
        deals, losses = from_json(await _review(stored.save), tuple[int, tuple[float, float]]) or (0, (0, 0))
        by_account = {row.account: losses[row.seat] for row in stored.seats}
        await database.write(ratings.set_losses, match_id, by_account, deals)


async def _review(save: bytes) -> str:
    """In a process of its own, as it takes seconds."""
    process = await start_worker("gintui.server.ratings.review_worker")
    try:
        return (await process.communicate(save))[0].decode()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
