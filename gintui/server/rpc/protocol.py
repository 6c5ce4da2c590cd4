"""The messages between the server and a player's process. Both run one release, so they may change."""

from typing import TypeAlias

from msgspec import Raw, Struct

from gintui.engine.rules import Rules
from gintui.play.lobby import LobbyState, Notice
from gintui.play.seat import Request, Update
from gintui.review.deep.jobs import Job
from gintui.review.results import Rolled
from gintui.storage.settings import Settings
from gintui.text.phrases import Reason


class Message(Struct, frozen=True, tag=True):
    pass


class SessionInfo(Message, frozen=True):
    """The first message to a process."""

    name: str
    is_guest: bool
    folder: str
    environment: dict[str, str]
    defaults: Settings
    max_memory: int


class Reply(Message, frozen=True):
    """Every call gets one, in order."""

    value: Raw
    refusal: Reason | None = None


class TableUpdate(Message, frozen=True):
    update: Update


class RolloutDone(Message, frozen=True):
    number: int
    rolled: Rolled | None
    refusal: Reason | None = None


ToPlayer: TypeAlias = SessionInfo | Reply | TableUpdate | RolloutDone | LobbyState | Notice


class WatchLobby(Message, frozen=True):
    wanted: bool


class OpenChallenge(Message, frozen=True):
    rules: Rules
    with_code: bool
    invited: str | None


class CloseChallenge(Message, frozen=True):
    number: int


class Join(Message, frozen=True):
    number_or_code: int | str


class ListMatches(Message, frozen=True):
    pass


class CheckQuota(Message, frozen=True):
    """Whether the account may have one more match."""


class Rename(Message, frozen=True):
    name: str


class ListKeys(Message, frozen=True):
    pass


class IssueCode(Message, frozen=True):
    pass


class LinkKey(Message, frozen=True):
    code: str


class Unlink(Message, frozen=True):
    fingerprint: str


class RollOut(Message, frozen=True):
    """Its reply comes at once, so that no move waits behind it. `RolloutDone` follows."""

    number: int
    job: Job


class CancelRollout(Message, frozen=True):
    pass


class AboutMatch(Message, frozen=True):
    match_id: str


class Subscribe(AboutMatch, frozen=True):
    pass


class SeatRequest(AboutMatch, frozen=True):
    request: Request


class Unsubscribe(AboutMatch, frozen=True):
    pass


class FinishedDeals(AboutMatch, frozen=True):
    pass


class ResignMatch(AboutMatch, frozen=True):
    pass


class Rematch(AboutMatch, frozen=True):
    pass


class RenameMatch(AboutMatch, frozen=True):
    title: str


class SetDeleted(AboutMatch, frozen=True):
    deleted: bool


LobbyCall: TypeAlias = WatchLobby | OpenChallenge | CloseChallenge | Join | ListMatches | CheckQuota
AccountCall: TypeAlias = Rename | ListKeys | IssueCode | LinkKey | Unlink
MatchCall: TypeAlias = (
    Subscribe | SeatRequest | Unsubscribe | FinishedDeals | ResignMatch | Rematch | RenameMatch | SetDeleted
)
RolloutCall: TypeAlias = RollOut | CancelRollout
Call: TypeAlias = LobbyCall | AccountCall | MatchCall | RolloutCall
