"""What a list of matches needs of a duel, cached so that no list has to replay them all."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gintui._version import __version__
from gintui.server.matches.duel import is_claimable
from gintui.server.matches.store import UNREADABLE, read_duel
from gintui.server.rpc.framing import Garbled, unpack
from gintui.storage.errors import SaveError
from gintui.storage.summaries import Damaged, Summary, summarize
from gintui.text.phrases import Reason


class Digest(Struct, frozen=True, array_like=True):
    stamp: str
    """Of the file and the release that it was made from."""
    summary: Summary | Damaged
    turn: int | None = None


def fresh_digest(path: Path, cached: object) -> Digest:
    try:
        status = path.stat()
        stamp = f"{__version__} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"
        with suppress(Garbled):
            digest: Digest = unpack(cached if isinstance(cached, bytes) else b"", Digest)
            if digest.stamp == stamp:
                return digest
        saved = read_duel(path)
    except (OSError, SaveError):
        return Digest("", Damaged(path.stem, datetime.fromtimestamp(0, UTC), Reason(UNREADABLE, {})))
    summary = summarize(path.stem, saved, datetime.fromtimestamp(status.st_mtime, UTC))
    return Digest(stamp, summary, saved.match.turn)


def summary_for(digest: Digest, seat: int, title: str, gone_on: int) -> Summary | Damaged:
    summary = digest.summary
    if isinstance(summary, Damaged):
        return summary
    in_play = summary.winner is None
    can_act = digest.turn != 1 - seat or is_claimable(seat, digest.turn, summary.updated)
    return replace(
        summary,
        title=title,
        online_seat=seat,
        resumable=in_play or gone_on < summary.deals,
        awaits_player=in_play and can_act,
    )
