"""The `Library` of the player at this machine: the saves folder and the settings file."""

import getpass
import os
from asyncio import Lock, to_thread
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.play.base_library import NO_FILES, BaseLibrary, finished_deals_of
from gintui.play.library import latest_unfinished
from gintui.play.local_seat import LocalSeat
from gintui.play.referee import Referee
from gintui.play.seat import Archive, Seat
from gintui.play.store import FileStore
from gintui.play.transitions import Edit
from gintui.storage import match_actions
from gintui.storage.autosave import MatchFile
from gintui.storage.errors import SaveError, in_file
from gintui.storage.folders import Folders
from gintui.storage.last_choice import Choice, read_choice, write_choice
from gintui.storage.listing import Lister, Listing, note_recent, quick_listing
from gintui.storage.load_match import load
from gintui.storage.saved_match import MAX_NAME, SavedMatch
from gintui.storage.settings import Settings, read_settings, settings_path
from gintui.text.i18n import _
from gintui.text.phrases import printable

if TYPE_CHECKING:
    from gintui.play.study_store import StudyStore

# Few enough that a screen never waits long to open.
_READS_AT_A_TIME = 100
# Quitting waits for a thread's reads.
_READS_IN_A_THREAD = 4
# Each step lists every match, so a fixed number of steps keeps the total time linear.
_STEPS_TO_FILL = 20


class LocalLibrary(BaseLibrary):
    def __init__(self, folders: Folders, defaults: Settings | None = None) -> None:
        self.folders, self.cache_folder = folders, folders.data
        self.has_files = not os.environ.get("GINTUI_NO_FILES")
        self._lister, self._listing = Lister(folders), Lock()
        self.settings, self.settings_mistakes = read_settings(folders, defaults)
        self.settings_place = str(settings_path(folders)) if self.has_files else None

    @property
    def own_name(self) -> str:
        return self.settings.name or _login_name()

    @property
    def study(self) -> "StudyStore":
        from gintui.play.study_store import StudyFolder

        return StudyFolder(self.folders)

    def new_match(self, opponent: str, rules: Rules, seed: bytes | None = None) -> LocalSeat:
        return self._seat_for(self._unplayed(opponent, rules, seed))

    def open_match(self, path: Path) -> LocalSeat:
        file, saved = MatchFile.open(self.folders, path)
        try:
            return self._seat_for(saved, file)
        except GinError as error:
            file.close()
            raise in_file(path, SaveError("{cause}", cause=error)) from None

    async def matches(self, quick: bool = False) -> Listing:
        if quick:
            return quick_listing(self.folders)
        # One at a time, so that an older listing never arrives after a newer.
        async with self._listing:
            await to_thread(self._lister.scan)
            await self._read(_READS_AT_A_TIME)
            listing = await to_thread(self._lister.listing)
        if (latest := latest_unfinished(listing.matches)) and not (latest.practice and listing.unread):
            note_recent(self.folders, latest.id)
        return listing

    async def read_more(self) -> None:
        await self._read(self._lister.total // _STEPS_TO_FILL - _READS_AT_A_TIME)

    async def resume(self, match_id: str) -> Seat:
        return await to_thread(self.open_match, self.folders.save_path(match_id))

    async def finished_deals(self, match_id: str) -> Archive:
        return await to_thread(read_archive, self.folders.save_path(match_id))

    async def open_file(self, path: str) -> Archive:
        file = self._typed_path(path)
        if os.path.exists(file) and not os.path.isfile(file):  # noqa: PTH110, PTH113 (Path's can raise)
            raise in_file(file, SaveError(N_("Not an ordinary file")))
        return msgspec.structs.replace(await to_thread(read_archive, file), own_seat=None)

    async def export(self, match_id: str, path: str) -> str:
        destination = self._typed_path(path).absolute()
        await to_thread(match_actions.export, self.folders, match_id, destination)
        return str(destination)

    async def delete(self, match_id: str) -> str:
        return await to_thread(match_actions.delete, self.folders, match_id)

    async def restore(self, deleted: str) -> str:
        return await to_thread(match_actions.restore, self.folders, deleted)

    async def valid_beginning(self, match_id: str) -> Match | None:
        saved = await to_thread(match_actions.beginning_of, self.folders, match_id)
        return saved.match if saved else None

    async def rescue(self, match_id: str) -> str:
        return await to_thread(match_actions.rescue, self.folders, match_id)

    async def _begin(self, saved: SavedMatch) -> Seat:
        return self._seat_for(saved)

    async def _change(self, match_id: str, edit: Edit) -> None:
        await to_thread(match_actions.change, self.folders, match_id, edit)

    def _read_choice(self) -> Choice:
        return read_choice(self.folders)

    def _write_choice(self, choice: Choice) -> None:
        write_choice(self.folders, choice)

    async def _read(self, count: int) -> None:
        while count > 0 and self._lister.unread:
            await to_thread(self._lister.read, min(count, _READS_IN_A_THREAD))
            count -= _READS_IN_A_THREAD

    def _typed_path(self, text: str) -> Path:
        """Accepts quotes and escaped spaces, which a terminal adds when a file is dragged on to it."""
        if not self.has_files:
            raise GinError(NO_FILES)
        path = text.strip().strip("'\"").replace("\\ ", " ")
        if not path or path.endswith(("/", os.sep)):
            raise GinError(N_("Type the name of a file"))
        return Path(os.path.expanduser(path))  # noqa: PTH111 (the other raises for an unknown user)

    def _write_setting(self, key: str, value: object, table: str | None) -> None:
        from gintui.storage.settings_writer import write_setting

        write_setting(self.folders, key, value, table)
        self.settings_mistakes = read_settings(self.folders)[1]

    def _seat_for(self, saved: SavedMatch, file: MatchFile | None = None) -> LocalSeat:
        file = file or MatchFile.create(self.folders)
        referee = Referee(saved, FileStore(file, saved))
        if saved.details.practice is None:
            note_recent(self.folders, file.id)
        return LocalSeat(referee, on_leave=file.close)


def read_archive(path: Path) -> Archive:
    return finished_deals_of(load(path))


def _login_name() -> str:
    try:
        login = printable(getpass.getuser()).strip()
    except (KeyError, OSError, ImportError):
        login = ""
    return (login[:1].upper() + login[1:])[:MAX_NAME] or _("Player")
