"""The `Library` of the player at this machine: the saves folder and the settings file."""

import getpass
import os
from asyncio import Lock, to_thread
from pathlib import Path

import msgspec

from gintui.bots.levels import DEFAULT_LEVEL, find_level
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match
from gintui.engine.rules import Rules, house_rules
from gintui.engine.scoring import by_seat
from gintui.play import transitions
from gintui.play.library import OPPONENTS, latest_unfinished
from gintui.play.local_seat import LocalSeat
from gintui.play.referee import Referee
from gintui.play.seat import HUMAN, Archive, Seat
from gintui.play.store import FileStore
from gintui.storage import match_actions
from gintui.storage.autosave import MatchFile
from gintui.storage.errors import SaveError, in_file
from gintui.storage.folders import Folders
from gintui.storage.keymap import DEFAULT_KEYS, checked_keys, clash_error, first_clash
from gintui.storage.last_choice import Choice, read_choice, write_choice
from gintui.storage.listing import Lister, Listing, note_recent, quick_listing
from gintui.storage.load_match import checked_name, load
from gintui.storage.saved_match import MAX_NAME, Details, Moment, Player, SavedMatch
from gintui.storage.settings import Settings, checked_setting, read_settings, settings_path
from gintui.text.i18n import _
from gintui.text.phrases import printable
from gintui.text.roster import Roster

# Few enough that a screen never waits long to open.
_READS_AT_A_TIME = 100
# Quitting waits for a thread's reads.
_READS_IN_A_THREAD = 4
# Each step lists every match, so a fixed number of steps keeps the total time linear.
_STEPS_TO_FILL = 20


class LocalLibrary:
    def __init__(self, folders: Folders, defaults: Settings | None = None) -> None:
        self.folders = folders
        self.has_files = not os.environ.get("GINTUI_NO_FILES")
        self._lister, self._listing = Lister(folders), Lock()
        self.settings, self.settings_mistakes = read_settings(folders, defaults)
        self.settings_place = str(settings_path(folders)) if self.has_files else None

    @property
    def own_name(self) -> str:
        return self.settings.name or _login_name()

    def new_match(self, opponent: str, rules: Rules, seed: bytes | None = None) -> LocalSeat:
        players = Player(self.own_name), Player(_("Guest")) if opponent == HUMAN else _bot(opponent)
        return self._seat_for(SavedMatch(Match.new(rules), players, details=Details(seed=seed)))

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

    async def start(self, opponent: str, rules: Rules) -> Seat:
        if opponent != HUMAN:
            await to_thread(find_level(opponent).prepare)
        return self.new_match(opponent, rules)

    async def resume(self, match_id: str) -> Seat:
        return await to_thread(self.open_match, self.folders.save_path(match_id))

    async def practise(
        self, position: Match, seat: int, roster: Roster | None = None, level: str = DEFAULT_LEVEL
    ) -> Seat:
        if position.winner is not None:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        await to_thread(find_level(level).prepare)
        origin = Moment(len(position.deals), len(position.deals[-1].moves))
        players = by_seat(seat, Player(self.own_name), _bot(level))
        earlier = roster.until(origin.deal, origin.move) if roster else ()
        details = Details(practice=origin, earlier_players=earlier)
        return self._seat_for(SavedMatch(position, players, details=details))

    async def finished_deals(self, match_id: str) -> Archive:
        return await to_thread(read_archive, self.folders.save_path(match_id))

    async def open_file(self, path: str) -> Archive:
        file = self._typed_path(path)
        if os.path.exists(file) and not os.path.isfile(file):  # noqa: PTH110, PTH113 (Path's can raise)
            raise in_file(file, SaveError(N_("Not an ordinary file")))
        return msgspec.structs.replace(await to_thread(read_archive, file), own_seat=None)

    async def rename(self, match_id: str, title: str) -> None:
        name = checked_name(title)

        def renamed(saved: SavedMatch) -> SavedMatch:
            return transitions.amended(saved, title=name or None)

        await to_thread(match_actions.change, self.folders, match_id, renamed)

    async def resign(self, match_id: str, seat: int) -> None:
        def resigned(saved: SavedMatch) -> SavedMatch:
            return transitions.stamped(transitions.with_resignation(saved, seat))

        await to_thread(match_actions.change, self.folders, match_id, resigned)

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

    async def last_choice(self) -> tuple[str, Rules]:
        choice = read_choice(self.folders)
        opponent = choice.opponent if choice.opponent in OPPONENTS else DEFAULT_LEVEL
        try:
            return opponent, Rules(**{**choice.house_rules, "preset": choice.preset})
        except GinError:
            return opponent, Rules()

    async def remember(self, opponent: str, rules: Rules) -> None:
        await to_thread(write_choice, self.folders, Choice(opponent, rules.preset, house_rules(rules)))

    async def change_setting(self, key: str, value: object) -> None:
        value = checked_setting(key, value)
        self.settings = msgspec.structs.replace(self.settings, **{key: value})
        await to_thread(self._store, key, value)

    async def change_key(self, action: str, key: str | None) -> None:
        keys = checked_keys(action, key or DEFAULT_KEYS[action])
        keymap = {**self.settings.keys, action: keys}
        if clash := first_clash(keymap):
            raise clash_error(*clash)
        self.settings = msgspec.structs.replace(self.settings, keys=keymap)
        await to_thread(self._store, action, list(keys) if keys[1:] else keys[0], "keys")

    async def _read(self, count: int) -> None:
        while count > 0 and self._lister.unread:
            await to_thread(self._lister.read, min(count, _READS_IN_A_THREAD))
            count -= _READS_IN_A_THREAD

    def _typed_path(self, text: str) -> Path:
        """Accepts quotes and escaped spaces, which a terminal adds when a file is dragged on to it."""
        if not self.has_files:
            raise GinError(N_("Files cannot be read or written from here"))
        path = text.strip().strip("'\"").replace("\\ ", " ")
        if not path or path.endswith(("/", os.sep)):
            raise GinError(N_("Type the name of a file"))
        return Path(os.path.expanduser(path))  # noqa: PTH111 (the other raises for an unknown user)

    def _store(self, key: str, value: object, table: str | None = None) -> None:
        from gintui.storage.settings_writer import write_setting

        try:
            write_setting(self.folders, key, value, table)
        except SaveError as error:
            raise GinError(N_("Changed for now, but not saved: {cause}"), cause=error) from None
        self.settings_mistakes = read_settings(self.folders)[1]

    def _seat_for(self, saved: SavedMatch, file: MatchFile | None = None) -> LocalSeat:
        file = file or MatchFile.create(self.folders)
        referee = Referee(saved, FileStore(file, saved))
        if saved.details.practice is None:
            note_recent(self.folders, file.id)
        return LocalSeat(referee, on_leave=file.close)


def read_archive(path: Path) -> Archive:
    archive = Archive.of(load(path))
    if not archive.match.deals:
        raise SaveError(match_actions.NOTHING_FINISHED)
    return archive


def _bot(level: str) -> Player:
    return Player(_(find_level(level).name), level)


def _login_name() -> str:
    try:
        login = printable(getpass.getuser()).strip()
    except (KeyError, OSError, ImportError):
        login = ""
    return (login[:1].upper() + login[1:])[:MAX_NAME] or _("Player")
