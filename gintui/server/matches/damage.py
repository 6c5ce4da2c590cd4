"""A list of matches reads only their summaries, so these must say when a save in play cannot be read."""

import asyncio
from datetime import UTC, datetime

from gintui.server.db import matches
from gintui.server.db.database import Database, Transaction
from gintui.server.log import log
from gintui.server.packed_match import checked_match, is_readable, unpacked_summary
from gintui.storage.summaries import Damaged

_SECONDS_BETWEEN_CHECKS = 1.0


def mark_if_damaged(tx: Transaction, match_id: str) -> None:
    """It also takes the mark off a save that has been repaired."""
    save, summary = matches.lock(tx, match_id)
    if matches.is_in_play(tx, match_id) and _is_listed_wrongly(save, summary):
        packed = checked_match(match_id, save, datetime.now(UTC), is_refereed=True)
        matches.set_summary(tx, match_id, packed)
        log.warning(
            "%s is listed as %s", match_id, "damaged" if isinstance(packed.summary, Damaged) else "sound"
        )


async def check_matches_in_play(database: Database) -> None:
    """Once, as a node starts. Slowly, because each is replayed while people play."""
    for match_id, *_ in await database.read(matches.in_play):
        await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
        if await asyncio.to_thread(_is_listed_wrongly, *await database.read(matches.contents, match_id)):
            await database.write(mark_if_damaged, match_id)


def _is_listed_wrongly(save: bytes, summary: bytes) -> bool:
    return is_readable(save) == isinstance(unpacked_summary(summary), Damaged)
