"""Reads a match between two people, and saves each move of it. A move that cannot be saved is refused."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gintui.engine.errors import N_
from gintui.engine.scoring import SEATS, Pair
from gintui.play import transitions
from gintui.server.db.matches import Matches
from gintui.server.log import log
from gintui.storage.atomic_write import write_atomically
from gintui.storage.encode_match import Encoder
from gintui.storage.errors import SaveError, from_system
from gintui.storage.load_match import decode, read_bytes
from gintui.storage.saved_match import Player, SavedMatch

CANNOT_SAVE = N_("Refused, as the server cannot save it: {cause}")
UNREADABLE = N_("The server cannot read this match: tell its operator")


def read_match(path: Path) -> SavedMatch:
    """The cause of a failure may name hidden cards, so neither the players nor the log are given it."""
    try:
        saved = decode(read_bytes(path))
    except SaveError:
        log.error('cannot read %s: "gintui check" says why', path.name)
        raise SaveError(UNREADABLE) from None
    if not (saved.match.current and saved.details.seed):
        log.error("cannot read %s: it needs a seed and a deal", path.name)
        raise SaveError(UNREADABLE)
    # Whatever an edited file says, no bot plays in the server's process.
    return replace(saved, players=(Player(saved.players[0].name), Player(saved.players[1].name)))


class MatchStore:
    must_succeed = True

    def __init__(
        self, path: Path, rows: Matches, on_disk: SavedMatch | None = None, acknowledged: Pair[int] = (0, 0)
    ) -> None:
        self._path, self._rows, self._encoder = path, rows, Encoder()
        self._on_disk, self._acknowledged = on_disk, acknowledged

    async def save(self, saved: SavedMatch, acknowledged: Pair[int], flush: bool) -> tuple[SavedMatch, None]:
        if not self._on_disk or saved.match is not self._on_disk.match:
            await self._write(saved := transitions.stamped(saved))
        # A change of layout waits for a move or a flush, and must not restart the wait before a claim.
        elif flush and saved.details != self._on_disk.details:
            await self._write(saved)
        for seat in SEATS:
            if acknowledged[seat] != self._acknowledged[seat]:
                # At worst a showdown is shown twice.
                with suppress(SaveError):
                    self._rows.set_acknowledged_deals(self._path.stem, seat, acknowledged[seat])
        self._acknowledged = acknowledged
        return saved, None

    async def _write(self, saved: SavedMatch) -> None:
        try:
            await asyncio.to_thread(lambda: write_atomically(self._path, self._encoder.encode(saved)))
        except (OSError, SaveError) as error:
            cause = from_system(error) if isinstance(error, OSError) else error
            log.error("cannot save %s: %s", self._path.stem, cause)
            raise SaveError(CANNOT_SAVE, cause=cause) from None
        self._on_disk = saved
