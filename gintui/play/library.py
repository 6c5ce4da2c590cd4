"""A player's matches, as the screens reach them: start one, resume one, look through one."""

import asyncio
import getpass
from pathlib import Path
from typing import Protocol

from gintui.bots.levels import LEVELS, find_level
from gintui.engine.errors import GinError
from gintui.engine.match import Match, finished_part
from gintui.engine.rules import PRESETS, Rules
from gintui.play.seat import HUMAN, Archive, Seat
from gintui.play.table import Table, check_playable
from gintui.storage.errors import SaveError, in_file
from gintui.storage.folders import Folders
from gintui.storage.last_choice import Choice, recall_choice, remember_choice
from gintui.storage.match_file import MatchFile
from gintui.storage.reading import load
from gintui.storage.record import MAX_NAME, Details, Player, SavedMatch, names_of
from gintui.storage.summaries import Damaged, Summary, list_matches
from gintui.text.i18n import _
from gintui.text.phrases import printable

OPPONENTS = (*LEVELS, HUMAN)


class Library(Protocol):
    """Any of these may raise a `GinError` to show to the player."""

    async def matches(self) -> list[Summary | Damaged]: ...

    async def start(self, opponent: str, rules: Rules) -> Seat: ...

    async def resume(self, match_id: str) -> Seat: ...

    async def finished_deals(self, match_id: str) -> Archive: ...

    async def last_choice(self) -> Choice: ...

    async def remember(self, choice: Choice) -> None: ...


class LocalLibrary:
    """The matches in the saves folder."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders

    def new_table(self, opponent: str, rules: Rules, seed: bytes | None = None) -> Table:
        other = Player(_("Guest")) if opponent == HUMAN else Player(_(find_level(opponent).name), opponent)
        saved = SavedMatch(Match.new(rules), (Player(_own_name()), other), details=Details(seed=seed))
        return Table(saved, MatchFile.create(self._folders))

    def open_table(self, path: Path) -> Table:
        file, saved = MatchFile.open(self._folders, path)
        try:
            return Table(saved, file)
        except GinError as error:
            file.close()
            raise in_file(path, SaveError("{cause}", cause=error)) from None

    async def matches(self) -> list[Summary | Damaged]:
        return await asyncio.to_thread(list_matches, self._folders)

    async def start(self, opponent: str, rules: Rules) -> Seat:
        return self.new_table(opponent, rules)

    async def resume(self, match_id: str) -> Seat:
        return await asyncio.to_thread(self.open_table, self._folders.save_path(match_id))

    async def finished_deals(self, match_id: str) -> Archive:
        return await asyncio.to_thread(read_archive, self._folders.save_path(match_id))

    async def last_choice(self) -> Choice:
        choice = recall_choice(self._folders)
        return choice if choice.opponent in OPPONENTS and choice.preset in PRESETS else Choice()

    async def remember(self, choice: Choice) -> None:
        await asyncio.to_thread(remember_choice, self._folders, choice)


def read_archive(path: Path) -> Archive:
    saved = load(path)
    return Archive(names_of(saved.players), finished_part(saved.match))


def latest_unfinished(matches: list[Summary | Damaged]) -> Summary | None:
    return next((match for match in matches if isinstance(match, Summary) and _can_go_on(match)), None)


def _can_go_on(match: Summary) -> bool:
    try:
        check_playable(match.levels)
    except GinError:
        return False
    return match.resumable


def _own_name() -> str:
    try:
        login = printable(getpass.getuser()).strip()
    except (KeyError, OSError, ImportError):
        login = ""
    return (login[:1].upper() + login[1:])[:MAX_NAME] or _("Player")
