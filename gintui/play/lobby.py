"""The interface through which the screens use a server: its other players and the player's account.

A match between two people is resumed through the library, like any other.
"""

from datetime import datetime
from enum import Enum
from typing import Protocol

from msgspec import Struct

from gintui.engine.rules import Rules
from gintui.text.phrases import Reason

CLAIM_AFTER_DAYS = 30
LINK_CODE_MINUTES = 10
CHALLENGE_EXPIRES_DAYS = 7


class Challenge(Struct, frozen=True):
    """A table that waits for its second player."""

    number: int
    host: str
    rules: Rules
    code: str | None = None
    """Sent only to the host."""
    invited: str | None = None
    is_rematch: bool = False


class OnlinePlayer(Struct, frozen=True):
    name: str
    is_playing: bool = False
    """Seated at an unfinished match against a person."""


class Watch(Enum):
    """How much of the lobby a screen shows."""

    NOTHING = 0
    COUNTS = 1
    """And the player's own tables and invitations."""
    EVERYTHING = 2


class Counts(Struct, frozen=True):
    """Of the other players, and of their tables for anyone. Under `Watch.COUNTS`, to within a tenth."""

    players: int = 0
    tables: int = 0


class LobbyState(Struct, frozen=True):
    """The lobby as one player sees it: the tables open to them, and who else is online."""

    challenges: tuple[Challenge, ...] = ()
    players: tuple[OnlinePlayer, ...] = ()
    counts: Counts = Counts()


class Welcome(Struct, frozen=True):
    """What home says of the server and of the player's login."""

    server_name: str = ""
    message: str = ""
    is_guest: bool = False
    may_have_a_key: bool = False
    """Of a guest: ssh offered a key and did not use it, or the user name is a member's."""
    taken_name: str | None = None
    """The member whose name a new key came with. The player must say whether it is theirs."""


class Notice(Struct, frozen=True, tag=True):
    words: Reason
    rings: bool = True
    begun: str | None = None
    """The id of a match that has just begun at the player's table."""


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

    def watch(self, wanted: Watch) -> None:
        """`state` is kept up to date only as far as a screen shows it."""

    async def load(self) -> None:
        """Watch everything, and return once `state` has it."""

    async def news(self) -> LobbyState | Notice: ...

    async def open_challenge(
        self, rules: Rules, with_code: bool = False, invited: str | None = None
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
