"""The summary of a match for a player's list, cached so that listing does not replay every match."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from gintui._version import __version__
from gintui.engine.errors import GinError
from gintui.play.referee import is_claimable
from gintui.server.matches.store import UNREADABLE, read_match
from gintui.storage.errors import SaveError
from gintui.storage.summaries import Damaged, Summary, summarize
from gintui.text.phrases import Reason


class CachedSummary(Struct, frozen=True, array_like=True):
    key: str
    """The release, and the file's times and size."""
    summary: Summary | Damaged
    turn: int | None = None

    def for_seat(self, seat: int, title: str, acknowledged_deals: int) -> Summary | Damaged:
        summary = self.summary
        if isinstance(summary, Damaged):
            return summary
        in_play = summary.winner is None
        can_act = self.turn != 1 - seat or is_claimable(seat, self.turn, summary.updated)
        resumable = in_play or acknowledged_deals < summary.deals
        return replace(
            summary, title=title, online_seat=seat, resumable=resumable, awaits_player=in_play and can_act
        )


def current_summary(path: Path, packed: object) -> CachedSummary:
    try:
        status = path.stat()
        key = f"{__version__} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"
        with suppress(DecodeError, GinError, UnicodeError, RecursionError):
            cached = msgpack.decode(packed if isinstance(packed, bytes) else b"", type=CachedSummary)
            if cached.key == key:
                return cached
        saved = read_match(path)
    except (OSError, SaveError):
        return CachedSummary("", Damaged(path.stem, datetime.fromtimestamp(0, UTC), Reason(UNREADABLE, {})))
    summary = summarize(path.stem, saved, datetime.fromtimestamp(status.st_mtime, UTC))
    return CachedSummary(key, summary, saved.match.turn)
