"""The interface through which the screens use a server: its other players and the player's account.

A match between two people is resumed through the library, like any other.
"""

from datetime import date, datetime
from enum import Enum
from typing import TYPE_CHECKING, Protocol, TypeAlias

from msgspec import Struct

from gintui.engine.rules import Rules
from gintui.play.club.query import Answer, Query
from gintui.play.club.terms import CASUAL, Rating, Terms
from gintui.text.phrases import Reason

if TYPE_CHECKING:
    from gintui.play.club.chat import Chat, ChatLine
    from gintui.play.club.watching import Watched
    from gintui.play.seat import Archive

CLAIM_AFTER_DAYS = 30
LINK_CODE_MINUTES = 10
CHALLENGE_EXPIRES_DAYS = 7
BROWSER = "browser"
"""The kind of key that a browser's cookie is."""


class Challenge(Struct, frozen=True):
    """A table that waits for its second player."""

    number: int
    host: str
    rules: Rules
    code: str | None = None
    """Sent only to the host."""
    invited: str | None = None
    is_rematch: bool = False
    terms: Terms = CASUAL


class TableChoice(Struct, frozen=True):
    rules: Rules
    terms: Terms
    with_code: bool


class GetLastTable(Query[TableChoice | None], frozen=True):
    pass


class FindTable(Query[Challenge], frozen=True):
    """By its code, to see its terms before joining it."""

    code: str


class Seek(Query[None], frozen=True):
    """Wait to be paired by rating, or stop waiting."""

    is_seeking: bool


class PublicMatch(Struct, frozen=True):
    id: str
    names: tuple[str, str]
    scores: tuple[int, int]
    is_over: bool = False


class OnlinePlayer(Struct, frozen=True):
    name: str
    is_playing: bool = False
    """Seated at an unfinished match against a person."""
    is_seeking: bool = False
    rating: Rating | None = None


class Watch(Enum):
    """How much of the lobby a screen shows."""

    NOTHING = 0
    COUNTS = 1
    """And the next tournament, and the player's own tables and invitations."""
    EVERYTHING = 2
    TOURNAMENTS = 3
    """As `COUNTS`, and `tournament_changes` too."""


class Counts(Struct, frozen=True):
    """Of the other players, and of their tables for anyone. Under `Watch.COUNTS`, to within a tenth."""

    players: int = 0
    tables: int = 0


class LobbyState(Struct, frozen=True):
    """The lobby as one player sees it: the tables open to them, and who else is online."""

    challenges: tuple[Challenge, ...] = ()
    players: tuple[OnlinePlayer, ...] = ()
    counts: Counts = Counts()
    matches: tuple[PublicMatch, ...] = ()
    """Those being played, and the last few to end."""
    next_tournament: str = ""
    tournament_changes: int = 0
    """When it moves, a screen asks again for the tournament that it shows."""
    is_seeking: bool = False


class Welcome(Struct, frozen=True):
    """What home says of the server and of the player's login."""

    server_name: str = ""
    message: str = ""
    is_guest: bool = False
    may_have_a_key: bool = False
    """Of a guest: ssh offered a key and did not use it, or the user name is a member's."""
    taken_name: str | None = None
    """The member whose name a new key came with. The player must say whether it is theirs."""
    is_browser: bool = False
    table: str | None = None
    """The match to go straight back to."""
    utc_offset: int = 0
    """The server's, in seconds. The club's day is the server's."""


class Notice(Struct, frozen=True, tag=True):
    words: Reason
    rings: bool = True
    begun: str | None = None
    """The id of a match that has just begun at the player's table."""
    is_urgent: bool = False
    """Its clock is running."""
    match_id: str | None = None
    """It is not for a player who is at this match's table."""
    host: str | None = None
    """It tells of this player's invitation, so it is stale once the two are seated."""


News: TypeAlias = "LobbyState | Notice | Chat | Watched"


class LinkedKey(Struct, frozen=True):
    fingerprint: str
    kind: str
    added: datetime
    in_use: bool


class Lobby(Protocol):
    """Any call may raise a `GinError` to show to the player."""

    name: str
    welcome: Welcome
    state: LobbyState
    watched: "Watched | None"

    @property
    def today(self) -> date: ...

    def chat(self, room: str) -> "list[ChatLine]":
        """Of a room that the player is in, the oldest first."""

    async def ask(self, query: Query[Answer]) -> Answer: ...

    def stop_watching(self) -> None: ...

    async def public_match(self, match_id: str) -> "Archive": ...

    def watch(self, wanted: Watch) -> None:
        """`state` is kept up to date only as far as a screen shows it."""

    async def load(self) -> None:
        """Watch everything, and return once `state` has it."""

    async def news(self) -> News: ...

    async def open_challenge(
        self, rules: Rules, with_code: bool = False, invited: str | None = None, terms: Terms = CASUAL
    ) -> None: ...

    async def close_challenge(self, number: int) -> None: ...

    async def join(self, number_or_code: int | str) -> str:
        """Returns the id of the match."""

    async def rematch(self, match_id: str) -> str | None:
        """The new match's id if the opponent has offered or accepted. Otherwise this makes the offer."""

    async def keys(self) -> list[LinkedKey]: ...

    async def link_code(self) -> str:
        """A code with which another key joins this account."""

    async def link(self, code: str) -> None:
        """Join the account that gave this code. The server then restarts the app."""

    async def start_anew(self) -> None:
        """Keep the new account, as `taken_name` is somebody else."""

    async def unlink(self, fingerprint: str) -> None: ...
