"""A match as it is stored and sent: its save, and a summary so that listing it needs no replay."""

from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

from msgspec import DecodeError, Struct, msgpack, structs

from gintui.engine.errors import N_
from gintui.engine.match import Match
from gintui.engine.sheet import EndReason
from gintui.play.referee import is_claimable
from gintui.storage.encode_match import Encoder
from gintui.storage.errors import SaveError
from gintui.storage.load_match import decode
from gintui.storage.saved_match import Player, SavedMatch
from gintui.storage.summaries import FIELDS, Damaged, Summary, summarize
from gintui.text.phrases import Reason

UNREADABLE = N_("The server cannot read this match: tell its operator")
NOT_SAVED = N_("{cause}, so that was not played. Try again soon")
SUMMARY_FORMAT = sha256(FIELDS.encode()).digest()
"""When it changes, the server summarizes every match again as it starts."""

_SUMMARY_DECODER = msgpack.Decoder(Summary | Damaged)


class PackedMatch(Struct, frozen=True, array_like=True):
    save: bytes
    summary: Summary | Damaged
    turn: int | None = None
    end_reason: EndReason | None = None


class ListedMatch(Struct, frozen=True, array_like=True):
    """A row of a player's list. The server passes the summary on without reading it."""

    id: str
    is_refereed: bool
    turn: int | None
    summary: bytes
    seat: int
    title: str
    acknowledged_deals: int
    opponent: str | None
    is_closed: bool
    deadline: float | None

    def as_summary(self) -> Summary | Damaged:
        summary = structs.replace(unpacked_summary(self.summary), id=self.id)
        if isinstance(summary, Damaged) or not self.is_refereed:
            return summary
        in_play = not summary.is_over
        can_act = self.turn != 1 - self.seat or is_claimable(self.seat, self.turn, summary.updated)
        return structs.replace(
            summary,
            title=self.title,
            online_seat=self.seat,
            online_opponent=self.opponent or summary.names[1 - self.seat],
            is_closed=self.is_closed,
            deadline=self.deadline,
            resumable=in_play or self.acknowledged_deals < summary.deals,
            awaits_player=in_play and can_act,
        )


class Packer:
    """Packs one match after each move. It keeps its work on the finished deals."""

    def __init__(self, match_id: str) -> None:
        self._id, self._encoder = match_id, Encoder()
        self._last: tuple[Match, Summary] | None = None

    def pack(self, saved: SavedMatch) -> PackedMatch:
        match, last = saved.match, self._last
        is_same = last and (last[0].earlier, last[0].sheet) == (match.earlier, match.sheet)
        results = last[1].results if last and is_same else None
        summary = summarize(self._id, saved, datetime.now(UTC), results=results)
        self._last = match, summary
        return PackedMatch(self._encoder.encode(saved), summary, match.turn, match.sheet.end_reason)


def unpacked_summary(data: bytes) -> Summary | Damaged:
    try:
        found: Summary | Damaged = _SUMMARY_DECODER.decode(data)
    except (DecodeError, UnicodeError, RecursionError):
        return Damaged("", datetime.fromtimestamp(0, UTC), Reason(UNREADABLE, {}))
    return found


def checked_match(match_id: str, data: bytes, modified: datetime, is_refereed: bool) -> PackedMatch:
    """A damaged save is kept as it is, with a summary that says so."""
    try:
        saved = decode_refereed(data) if is_refereed else decode(data)
    except SaveError as error:
        return PackedMatch(data, Damaged(match_id, modified, Reason.of(error)))
    summary = summarize(match_id, saved, modified)
    return PackedMatch(data, summary, saved.match.turn, saved.match.sheet.end_reason)


def is_readable(refereed: bytes) -> bool:
    try:
        decode_refereed(refereed)
    except SaveError:
        return False
    return True


def decode_refereed(data: bytes, known: Match | None = None) -> SavedMatch:
    """The cause of a failure may name hidden cards, so it is not given."""
    try:
        saved = decode(data, known)
    except SaveError:
        raise SaveError(UNREADABLE) from None
    if not (saved.match.current and saved.details.seed):
        raise SaveError(UNREADABLE)
    # Whatever an edited save says, no bot plays in the server's process.
    return replace(saved, players=(Player(saved.players[0].name), Player(saved.players[1].name)))
