"""The interface through which the screens use a player's matches and settings."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gintui.bots.levels import DEFAULT_LEVEL, LEVELS
from gintui.engine.errors import GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.play.referee import check_playable
from gintui.play.seat import HUMAN, Archive, Seat
from gintui.storage.listing import Listing
from gintui.storage.settings import Settings
from gintui.storage.summaries import Damaged, Summary
from gintui.text.roster import Roster

if TYPE_CHECKING:
    from gintui.play.study_store import StudyStore

OPPONENTS = (*LEVELS, HUMAN)


class Library(Protocol):
    """Any method may raise a `GinError` to show to the player."""

    cache_folder: Path
    """For what can be worked out again."""
    settings: Settings
    settings_mistakes: list[GinError]
    settings_place: str | None
    """Where a player can edit the settings by hand."""
    has_files: bool
    """Whether the player may read and write files of their choice."""

    @property
    def own_name(self) -> str: ...

    @property
    def study(self) -> "StudyStore": ...

    async def matches(self, quick: bool = False) -> Listing:
        """Ask again while some are unread. A quick answer comes at once, with the match to continue."""

    async def read_more(self) -> None:
        """Read some of the unread matches, for `matches` to return. It may be cancelled at any time."""

    async def start(self, opponent: str, rules: Rules) -> Seat: ...

    async def resume(self, match_id: str) -> Seat: ...

    async def practise(
        self, position: Match, seat: int, roster: Roster | None = None, level: str = DEFAULT_LEVEL
    ) -> Seat:
        """A new match against a bot, from this position. The moves so far keep the roster's names."""

    async def finished_deals(self, match_id: str) -> Archive: ...

    async def open_file(self, path: str) -> Archive: ...

    async def rename(self, match_id: str, title: str) -> None: ...

    async def resign(self, match_id: str, seat: int) -> None: ...

    async def export(self, match_id: str, path: str) -> str:
        """Returns the full path that was written."""

    async def delete(self, match_id: str) -> str:
        """Returns what `restore` needs to undo it."""

    async def restore(self, deleted: str) -> str:
        """Returns the match's id."""

    async def valid_beginning(self, match_id: str) -> Match | None:
        """What can be rescued of a damaged match."""

    async def rescue(self, match_id: str) -> str:
        """Keep the valid beginning as a new match, and return its id."""

    async def last_choice(self) -> tuple[str, Rules]: ...

    async def remember(self, opponent: str, rules: Rules) -> None: ...

    async def change_setting(self, key: str, value: object) -> None:
        """If it cannot be stored, the change still holds for now, and the error says so."""

    async def change_key(self, action: str, key: str | None) -> None:
        """None restores the default."""


def latest_unfinished(matches: list[Summary | Damaged]) -> Summary | None:
    """The match to continue: a practice match only if there is no other."""
    readable = [match for match in matches if isinstance(match, Summary)]
    return next(filter(_can_resume, sorted(readable, key=lambda match: match.practice)), None)


def has_online_match_in_play(matches: list[Summary | Damaged]) -> bool:
    """A guest who quits would lose it."""
    online = (each for each in matches if isinstance(each, Summary) and each.online_seat is not None)
    return any(not match.is_over for match in online)


def awaiting(matches: list[Summary]) -> list[Summary]:
    """Those on a server where it is the player's turn, the most urgent first."""
    return sorted(
        (match for match in matches if match.awaits_player), key=lambda match: match.deadline or inf
    )


def _can_resume(match: Summary) -> bool:
    try:
        check_playable(match.levels)
    except GinError:
        return False
    return match.resumable
