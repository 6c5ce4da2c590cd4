"""Creates, loads and lists the matches between two people, and limits how many a player keeps."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from msgspec import msgpack

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.scoring import Pair
from gintui.play.lobby import Notice
from gintui.play.referee import MatchEnd, Referee
from gintui.play.seat import Resign
from gintui.server.accounts.model import Account
from gintui.server.config import MATCH_PREFIX
from gintui.server.data_folder import DataFolder
from gintui.server.db.matches import Matches
from gintui.server.matches.store import MatchStore, read_match
from gintui.server.matches.summaries import current_summary
from gintui.storage.errors import SaveError
from gintui.storage.listing import count_matches
from gintui.storage.saved_match import Details, Player, SavedMatch
from gintui.storage.summaries import Damaged, Summary
from gintui.text.phrases import Reason


class Presence(Protocol):
    def is_online(self, account: int | None) -> bool: ...

    def notify(self, account: int, notice: Notice) -> None: ...

    def changed(self) -> None: ...


class MatchService:
    def __init__(self, data: DataFolder, rows: Matches, presence: Presence, quota: int) -> None:
        self._data, self.rows, self._presence, self.quota = data, rows, presence, quota
        # A referee stays in memory only while somebody is using it.
        self._live: WeakValueDictionary[str, Referee] = WeakValueDictionary()
        self._loading = asyncio.Lock()

    async def create(self, accounts: Pair[Account], rules: Rules) -> str:
        match_id = MATCH_PREFIX + secrets.token_hex(6)
        path, players = self._data.match_path(match_id), (Player(accounts[0].name), Player(accounts[1].name))
        saved = SavedMatch(Match.new(rules), players, details=Details(id=match_id))
        await Referee(saved, MatchStore(path, self.rows), online_id=match_id).flush()
        try:
            self.rows.add(match_id, (accounts[0].id, accounts[1].id))
        except SaveError:
            with suppress(OSError):
                path.unlink()
            raise
        return match_id

    async def open(self, match_id: str) -> Referee:
        if referee := self._live.get(match_id):
            return referee
        async with self._loading:
            if referee := self._live.get(match_id):
                return referee
            path = self._data.match_path(match_id)
            saved, seen = await asyncio.to_thread(read_match, path), self.rows.acknowledged_deals(match_id)
            store = MatchStore(path, self.rows, saved, seen)
            self._live[match_id] = referee = Referee(saved, store, online_id=match_id, acknowledged=seen)
            referee.on_turn.append(partial(self._notify_absent, match_id, N_("Your turn against {name}")))
            referee.on_end.append(partial(self._ended, match_id))
            return referee

    def count(self, account: int) -> int:
        """Including the account's matches against bots."""
        return count_matches(self._data.folders_of(account)) + self.rows.count(account)

    def check_quota(self, account: int, more: int = 1) -> None:
        if self.count(account) + more > self.quota:
            raise GinError(
                N_("This server keeps {count} matches for each player: delete one to make room"),
                count=self.quota,
            )

    async def summaries(self, account: int) -> list[Summary | Damaged]:
        listed, summaries = self.rows.listed(account), []
        reading = (current_summary(self._data.match_path(row[0]), row[1]) for row in listed)
        fresh = await asyncio.to_thread(lambda: list(reading)) if listed else []
        for summary, (match_id, cached, seat, title, acknowledged) in zip(fresh, listed, strict=True):
            if (packed := msgpack.encode(summary)) != cached:
                with suppress(SaveError):
                    self.rows.set_cached_summary(match_id, packed)
            summaries.append(summary.for_seat(seat, title, acknowledged))
        return summaries

    async def in_play(self, account: int) -> dict[str, int]:
        """The account's seat in each of its unfinished matches."""
        readable = (each for each in await self.summaries(account) if isinstance(each, Summary))
        return {summary.id: summary.own_seat for summary in readable if summary.winner is None}

    async def resign_all(self, account: int) -> None:
        for match_id, seat in (await self.in_play(account)).items():
            await (await self.open(match_id)).handle(seat, Resign(seat))

    async def check_deletable(self, match_id: str) -> None:
        """A finished or unreadable match may be deleted."""
        with suppress(SaveError):
            if not (await self.open(match_id)).is_over:
                raise GinError(N_("Your opponent is waiting on this match: resign it before you delete it"))

    def is_online(self, match_id: str, seat: int) -> bool:
        with suppress(SaveError):
            return self._presence.is_online(self.rows.account_in(match_id, seat))
        return False

    def update_opponents(self, account: int) -> None:
        """Show them that this player has connected or disconnected."""
        with suppress(SaveError):
            for match_id, seat in self.rows.seats_of(account):
                if referee := self._live.get(match_id):
                    referee.publish(1 - seat)

    def remove_orphans(self) -> None:
        """Call it only while nobody is online, because a player can undo a deletion."""
        for match_id in self.rows.orphans():
            with suppress(OSError):
                self._data.match_path(match_id).unlink(missing_ok=True)
                self.rows.delete(match_id)
        for leftover in self._data.match_path("").parent.glob(".*.tmp"):
            with suppress(OSError):
                leftover.unlink()

    def _ended(self, match_id: str, end: MatchEnd) -> None:
        self._notify_absent(match_id, N_("Your match against {name} is over"), 1 - end.by)
        self._presence.changed()

    def _notify_absent(self, match_id: str, template: str, seat: int) -> None:
        referee = self._live[match_id]
        with suppress(SaveError):
            if not referee.is_present(seat) and (account := self.rows.account_in(match_id, seat)):
                words = Reason(template, {"name": referee.saved.players[1 - seat].name})
                self._presence.notify(account, Notice(words))
