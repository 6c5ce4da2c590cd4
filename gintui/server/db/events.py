"""What a transaction tells the nodes. An event says what changed, and the node reads it again."""

from typing import TypeAlias

from msgspec import Struct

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


class EverythingChanged(_Event, frozen=True):
    pass


class Tell(_Event, frozen=True):
    account: int | None
    """None for everyone."""
    notice: Notice


class Disconnect(_Event, frozen=True):
    account: int
    reason: Reason


Event: TypeAlias = MatchChanged | SessionChanged | ChallengesChanged | EverythingChanged | Tell | Disconnect
