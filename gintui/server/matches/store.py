"""Reading and writing the save file of a duel."""

import asyncio
from pathlib import Path

from gintui.engine.errors import N_
from gintui.server.log import log
from gintui.storage.atomic import write_atomically
from gintui.storage.errors import SaveError, from_system
from gintui.storage.reading import decode, read_bytes
from gintui.storage.record import SavedMatch
from gintui.storage.writing import Encoder

CANNOT_SAVE = N_("Refused, as the server cannot save it: {cause}")
UNREADABLE = N_("The server cannot read this match: tell its operator")


def read_duel(path: Path) -> SavedMatch:
    """The cause of a failure may name hidden cards, so neither the players nor the log are given it."""
    try:
        saved = decode(read_bytes(path))
    except SaveError:
        log.error('cannot read %s: "gintui check" says why', path.name)
        raise SaveError(UNREADABLE) from None
    if not (saved.match.current and saved.details.seed):
        log.error("cannot read %s: it needs a seed and a deal", path.name)
        raise SaveError(UNREADABLE)
    return saved


async def write_duel(path: Path, saved: SavedMatch, encoder: Encoder) -> None:
    try:
        await asyncio.to_thread(lambda: write_atomically(path, encoder.encode(saved)))
    except (OSError, SaveError) as error:
        cause = from_system(error) if isinstance(error, OSError) else error
        log.error("cannot save %s: %s", path.stem, cause)
        raise SaveError(CANNOT_SAVE, cause=cause) from None
