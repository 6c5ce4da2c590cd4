"""The part of a `Library` that is the same at home and on a server."""

from abc import ABC, abstractmethod
from asyncio import to_thread

import msgspec

from gintui.bots.levels import DEFAULT_LEVEL, find_level
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.match import Match
from gintui.engine.rules import Rules, house_rules
from gintui.engine.scoring import by_seat
from gintui.play import transitions
from gintui.play.library import OPPONENTS
from gintui.play.seat import HUMAN, Archive, Seat
from gintui.storage.errors import SaveError
from gintui.storage.keymap import DEFAULT_KEYS, checked_keys, clash_error, first_clash
from gintui.storage.last_choice import Choice
from gintui.storage.load_match import checked_name
from gintui.storage.match_actions import NOTHING_FINISHED
from gintui.storage.saved_match import Details, Player, SavedMatch
from gintui.storage.settings import Settings, checked_setting
from gintui.text.i18n import _
from gintui.text.roster import Roster

NO_FILES = N_("Files cannot be read or written from here")


class BaseLibrary(ABC):
    settings: Settings

    @property
    @abstractmethod
    def own_name(self) -> str: ...

    @abstractmethod
    async def _begin(self, saved: SavedMatch) -> Seat: ...

    @abstractmethod
    async def _change(self, match_id: str, edit: transitions.Edit) -> None: ...

    @abstractmethod
    def _read_choice(self) -> Choice: ...

    @abstractmethod
    def _write_choice(self, choice: Choice) -> None:
        """Called in a thread, as is `_write_setting`."""

    @abstractmethod
    def _write_setting(self, key: str, value: object, table: str | None) -> None: ...

    def _unplayed(self, opponent: str, rules: Rules, seed: bytes | None = None) -> SavedMatch:
        players = Player(self.own_name), Player(_("Guest")) if opponent == HUMAN else _bot(opponent)
        return SavedMatch(Match.new(rules), players, details=Details(seed=seed))

    async def start(self, opponent: str, rules: Rules) -> Seat:
        if opponent != HUMAN:
            await to_thread(find_level(opponent).prepare)
        return await self._begin(self._unplayed(opponent, rules))

    async def practise(
        self, position: Match, seat: int, roster: Roster | None = None, level: str = DEFAULT_LEVEL
    ) -> Seat:
        if position.is_over:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        await to_thread(find_level(level).prepare)
        origin = transitions.present_moment(position)
        players = by_seat(seat, Player(self.own_name), _bot(level))
        earlier = roster.until(origin.deal, origin.move) if roster else ()
        details = Details(practice=origin, earlier_players=earlier)
        return await self._begin(SavedMatch(position, players, details=details))

    async def rename(self, match_id: str, title: str) -> None:
        name = checked_name(title)
        await self._change(match_id, lambda saved: transitions.amended(saved, title=name or None))

    async def resign(self, match_id: str, seat: int) -> None:
        await self._change(
            match_id, lambda saved: transitions.stamped(transitions.with_resignation(saved, seat))
        )

    async def last_choice(self) -> tuple[str, Rules]:
        choice = self._read_choice()
        opponent = choice.opponent if choice.opponent in OPPONENTS else DEFAULT_LEVEL
        try:
            return opponent, Rules(**{**choice.house_rules, "preset": choice.preset})
        except GinError:
            return opponent, Rules()

    async def remember(self, opponent: str, rules: Rules) -> None:
        await to_thread(self._write_choice, Choice(opponent, rules.preset, house_rules(rules)))

    async def change_setting(self, key: str, value: object) -> None:
        value = checked_setting(key, value)
        self.settings = msgspec.structs.replace(self.settings, **{key: value})
        await self._store(key, value)

    async def change_key(self, action: str, key: str | None) -> None:
        keys = checked_keys(action, key or DEFAULT_KEYS[action])
        keymap = {**self.settings.keys, action: keys}
        if clash := first_clash(keymap):
            raise clash_error(*clash)
        self.settings = msgspec.structs.replace(self.settings, keys=keymap)
        await self._store(action, list(keys) if keys[1:] else keys[0], "keys")

    async def _store(self, key: str, value: object, table: str | None = None) -> None:
        try:
            await to_thread(self._write_setting, key, value, table)
        except SaveError as error:
            raise GinError(N_("Changed for now, but not saved: {cause}"), cause=error) from None


def finished_deals_of(saved: SavedMatch, own_seat: int | None = None) -> Archive:
    archive = Archive.of(saved, own_seat)
    if not archive.match.deals:
        raise SaveError(NOTHING_FINISHED)
    return archive


def _bot(level: str) -> Player:
    return Player(_(find_level(level).name), level)
