"""The `Store` of a match that the player's process referees. A move that cannot be saved is refused."""

from collections.abc import Awaitable, Callable

from gintui.engine.errors import GinError
from gintui.engine.scoring import Pair
from gintui.play.store import Store, as_changed
from gintui.server.client.connection import Connection
from gintui.server.packed_match import NOT_SAVED, Packer
from gintui.server.rpc import protocol as calls
from gintui.storage.errors import SaveError
from gintui.storage.saved_match import SavedMatch


def has_just_ended(before: SavedMatch, after: SavedMatch) -> bool:
    return after.match.is_over and not before.match.is_over


class RemoteStore(Store):
    must_succeed = True

    def __init__(self, stored: SavedMatch, write: Callable[[SavedMatch, bool], Awaitable[None]]) -> None:
        """`write` is also told whether this change ends the match."""
        self._stored, self._write = stored, write

    @classmethod
    def of_match(cls, connection: Connection, match_id: str, stored: SavedMatch) -> "RemoteStore":
        packer = Packer(match_id)
        return cls(
            stored, lambda saved, ends: connection.ask(calls.SaveMatch(match_id, packer.pack(saved), ends))
        )

    async def save(self, saved: SavedMatch, acknowledged: Pair[int], flush: bool) -> tuple[SavedMatch, None]:
        # Nothing is ever put off, so a flush could only store what opening the match has filled in.
        if not flush and (changed := as_changed(saved, acknowledged, self._stored)):
            try:
                await self._write(changed, has_just_ended(self._stored, changed))
            except GinError as error:
                raise SaveError(NOT_SAVED, cause=error) from None
            self._stored = saved = changed
        return saved, None
