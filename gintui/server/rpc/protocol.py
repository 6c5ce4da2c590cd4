"""The messages between the server and a player's process. Both run one release, so they may change."""

from typing import Literal, TypeAlias

from msgspec import Raw, Struct

from gintui.engine.rules import Rules
from gintui.play.club.chat import Chat, Say, SetRelation
from gintui.play.club.daily import GetDailyRanking, GetDailySeed, ReportDaily
from gintui.play.club.members import GetLeaderboard, GetProfile
from gintui.play.club.terms import CASUAL, Terms
from gintui.play.club.tournaments import (
    CancelTournament,
    GetTournament,
    ListTournaments,
    Schedule,
    SetEntered,
)
from gintui.play.club.watching import GetPublicSave, Watched, WatchMatch
from gintui.play.lobby import FindTable, GetLastTable, Notice, Seek, Watch, Welcome
from gintui.play.seat import Request, Update
from gintui.review.deep.jobs import Job
from gintui.review.results import Rolled
from gintui.server.lobby.changes import LobbyChange
from gintui.server.packed_match import PackedMatch
from gintui.server.terminal.commands import Command
from gintui.storage.settings import Settings
from gintui.text.phrases import Reason


class Message(Struct, frozen=True, tag=True):
    pass


class SessionInfo(Message, frozen=True):
    """The first message to a process."""

    name: str
    welcome: Welcome
    cache_folder: str
    environment: dict[str, str]
    defaults: Settings
    max_memory: int
    command: Command | None = None
    link: str | None = None
    """In a browser, what its address asks to open."""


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


ToPlayer: TypeAlias = SessionInfo | Reply | TableUpdate | RolloutDone | LobbyChange | Notice | Chat | Watched


class WatchLobby(Message, frozen=True):
    wanted: Watch


class OpenChallenge(Message, frozen=True):
    rules: Rules
    with_code: bool
    invited: str | None
    terms: Terms = CASUAL


class CloseChallenge(Message, frozen=True):
    number: int


class Join(Message, frozen=True):
    number_or_code: int | str


class ListMatches(Message, frozen=True):
    pass


class AddMatch(Message, frozen=True):
    origin: bytes
    packed: PackedMatch


class SaveMatch(Message, frozen=True):
    match_id: str
    packed: PackedMatch
    has_just_ended: bool = False


class LoadMatch(Message, frozen=True):
    match_id: str


class SetDeleted(Message, frozen=True):
    match_id: str
    deleted: bool


class ReadDocuments(Message, frozen=True):
    """All of them, by name. The saves among them come empty, to be read when they are needed."""


class ReadDocument(Message, frozen=True):
    name: str


class WriteDocument(Message, frozen=True):
    name: str
    data: bytes


class Failed(Message, frozen=True):
    """The process is about to exit, and this is what to tell the player."""

    reason: Reason


class ToPage(Message, frozen=True):
    """For a browser: the tab's title and link, or a file's name and contents."""

    kind: Literal["show", "download"]
    text: str
    more: str


class StartAnew(Message, frozen=True):
    pass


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
    """About one that the server referees."""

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


LobbyCall: TypeAlias = WatchLobby | OpenChallenge | CloseChallenge | Join
AccountCall: TypeAlias = Rename | ListKeys | IssueCode | LinkKey | Unlink | StartAnew
StorageCall: TypeAlias = (
    ListMatches | AddMatch | SaveMatch | LoadMatch | SetDeleted | ReadDocuments | ReadDocument | WriteDocument
)
MatchCall: TypeAlias = (
    Subscribe | SeatRequest | Unsubscribe | FinishedDeals | ResignMatch | Rematch | RenameMatch
)
RolloutCall: TypeAlias = RollOut | CancelRollout
TournamentQuery: TypeAlias = ListTournaments | GetTournament | Schedule | SetEntered | CancelTournament
WatchQuery: TypeAlias = WatchMatch | GetPublicSave
_LobbyQuery: TypeAlias = Seek | FindTable | GetLastTable | Say | SetRelation | GetLeaderboard | GetProfile
ClubQuery: TypeAlias = _LobbyQuery | TournamentQuery | GetDailySeed | ReportDaily | GetDailyRanking
Call: TypeAlias = (
    LobbyCall | AccountCall | StorageCall | MatchCall | RolloutCall | WatchQuery | ClubQuery | Failed | ToPage
)
