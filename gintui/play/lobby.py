"""The interface through which the screens use a server: its other players and the player's account.

A match between two people is resumed through the library, like any other.
"""

from datetime import datetime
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


class LobbyState(Struct, frozen=True, tag=True):
    """The lobby as one player sees it: the tables open to them, and who else is online."""

    challenges: tuple[Challenge, ...] = ()
    players: tuple[OnlinePlayer, ...] = ()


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
    is_guest: bool
    state: LobbyState

    def watch(self, wanted: bool) -> None:
        """`state` is kept up to date only while a screen shows it."""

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

    async def unlink(self, fingerprint: str) -> None: ...
