"""What a transaction tells the nodes. An event says what changed, and the node reads it again."""

from typing import TypeAlias

from msgspec import Struct

from gintui.play.club.chat import ChatLine
from gintui.play.lobby import Notice
from gintui.text.phrases import Reason


class _Event(Struct, frozen=True, tag=True):
    pass


class MatchChanged(_Event, frozen=True):
    match_id: str
    revision: int


class SessionChanged(_Event, frozen=True):
    account: int


class ChallengesChanged(_Event, frozen=True):
    pass


class PublicMatchesChanged(_Event, frozen=True):
    """One has begun or ended, or its score has changed."""


class TournamentsChanged(_Event, frozen=True):
    pass


class Said(_Event, frozen=True):
    room: str
    author: int
    line: ChatLine


class EverythingChanged(_Event, frozen=True):
    pass


class Tell(_Event, frozen=True):
    account: int | None
    """None for everyone."""
    notice: Notice


class Disconnect(_Event, frozen=True):
    account: int
    reason: Reason


_Change: TypeAlias = (
    MatchChanged | SessionChanged | ChallengesChanged | PublicMatchesChanged | TournamentsChanged
)
Event: TypeAlias = _Change | EverythingChanged | Said | Tell | Disconnect
