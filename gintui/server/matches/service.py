"""All the duels of a server: each stored once, as a save file, with its two seats in the ledger."""

import asyncio
import secrets
from collections.abc import Callable, Container
from contextlib import suppress
from typing import Annotated, Any, Literal
from weakref import WeakValueDictionary

from msgspec import Meta

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.shuffle import SEED_BYTES
from gintui.play import transitions
from gintui.play.lobby import Notice
from gintui.play.seat import Resign
from gintui.server.db.accounts import Account
from gintui.server.data_folder import ServerData
from gintui.server.matches.summaries import Digest, fresh_digest, summary_for
from gintui.server.matches.duel import Duel
from gintui.server.matches.store import read_duel, write_duel
from gintui.server.db.database import Ledger
from gintui.server.rpc.protocol import DUEL_PREFIX
from gintui.server.rpc.framing import pack
from gintui.storage.errors import SaveError
from gintui.storage.reading import checked_name
from gintui.storage.record import Details, Player, SavedMatch
from gintui.storage.summaries import Damaged, Summary
from gintui.storage.writing import Encoder
from gintui.text.phrases import Reason

_Seat = Literal[0, 1]
_DuelId = Annotated[str, Meta(pattern=rf"\A{DUEL_PREFIX}[0-9a-f]+\Z")]


class Duels:
    def __init__(
        self,
        data: ServerData,
        ledger: Ledger,
        tell: Callable[[int, Notice], None],
        accounts_on: Container[int],
    ) -> None:
        self._data, self._ledger, self._tell, self._accounts_on = data, ledger, tell, accounts_on
        # A duel stays in memory for just as long as somebody is using it.
        self._live: WeakValueDictionary[str, Duel] = WeakValueDictionary()
        self._loading = asyncio.Lock()

    async def begin(self, accounts: Pair[Account], rules: Rules) -> str:
        duel = DUEL_PREFIX + secrets.token_hex(6)
        players = Player(accounts[0].name), Player(accounts[1].name)
        details = Details(id=duel, seed=secrets.token_bytes(SEED_BYTES))
        saved = transitions.with_next_deal(SavedMatch(Match.new(rules), players, details=details))
        await write_duel(self._data.duel_path(duel), transitions.stamped(saved), Encoder())
        try:
            with self._ledger.durably():
                self._ledger.run("INSERT INTO duels (id) VALUES (?)", duel)
                for seat, account in enumerate(accounts):
                    self._ledger.run(
                        "INSERT INTO seats (duel, seat, account) VALUES (?, ?, ?)", duel, seat, account.id
                    )
        except SaveError:
            with suppress(OSError):
                self._data.duel_path(duel).unlink()
            raise
        return duel

    def seat_of(self, account: int, duel: str) -> int:
        """Every call about a duel begins here, so nobody reaches one that is not theirs."""
        query = "SELECT seat FROM seats WHERE duel = ? AND account = ?"
        for seat in self._ledger.column(_Seat, query, duel, account):
            return int(seat)
        raise GinError(N_("That is not a match of yours"))

    def account_in(self, duel: str, seat: int) -> int | None:
        query = "SELECT account FROM seats WHERE duel = ? AND seat = ?"
        return next(iter(self._ledger.column(int, query, duel, seat)), None)

    def count(self, account: int) -> int:
        return len(self._ledger.run("SELECT 1 FROM seats WHERE account = ? AND NOT deleted", account))

    def listed_against(self, account: int, opponent: int) -> list[str]:
        """Oldest first."""
        return self._ledger.column(
            _DuelId,
            "SELECT duel FROM seats own JOIN seats other USING (duel)"
            " WHERE own.account = ? AND other.account = ? AND NOT own.deleted ORDER BY own.rowid",
            account,
            opponent,
        )

    async def in_play_between(self, account: int, opponent: int) -> bool:
        in_play = await self._in_play(account)
        return any(duel in in_play for duel in self.listed_against(account, opponent))

    async def open(self, duel: str) -> Duel:
        if live := self._live.get(duel):
            return live
        async with self._loading:
            if live := self._live.get(duel):
                return live
            path = self._data.duel_path(duel)
            saved = await asyncio.to_thread(read_duel, path)
            query = "SELECT seat, gone_on FROM seats WHERE duel = ?"
            gone_on = dict(self._ledger.rows(tuple[_Seat, int], query, duel))
            self._live[duel] = live = Duel(path, saved, [gone_on.get(seat, 0) for seat in SEATS], self)
            return live

    async def summaries(self, account: int) -> list[Summary | Damaged]:
        rows = self._ledger.rows(
            tuple[_DuelId, Any, _Seat, str, int],
            "SELECT duel, digest, seat, title, gone_on FROM seats JOIN duels ON id = duel"
            " WHERE account = ? AND NOT deleted",
            account,
        )

        def digests() -> list[Digest]:
            return [fresh_digest(self._data.duel_path(duel), cached) for duel, cached, *_ in rows]

        summaries = []
        for digest, (duel, cached, *of_seat) in zip(
            await asyncio.to_thread(digests) if rows else [], rows, strict=True
        ):
            if (packed := pack(digest)) != cached:
                with suppress(SaveError):
                    self._ledger.run("UPDATE duels SET digest = ? WHERE id = ?", packed, duel)
            summaries.append(summary_for(digest, *of_seat))
        return summaries

    def retitle(self, duel: str, seat: int, title: str) -> None:
        self._ledger.run(
            "UPDATE seats SET title = ? WHERE duel = ? AND seat = ?", checked_name(title), duel, seat
        )

    async def set_deleted(self, duel: str, seat: int, deleted: bool) -> None:
        """From this seat's list only."""
        if deleted and await self._can_go_on(duel):
            raise GinError(N_("Your opponent is waiting on this match: resign it before you delete it"))
        self._ledger.run("UPDATE seats SET deleted = ? WHERE duel = ? AND seat = ?", deleted, duel, seat)

    def hand_over(self, account: int, heir: int) -> None:
        """All but the duels between the two of them."""
        self._ledger.run(
            "UPDATE seats SET account = ?2 WHERE account = ?1"
            " AND duel NOT IN (SELECT duel FROM seats WHERE account = ?2)",
            account,
            heir,
        )

    async def resign_all(self, account: int) -> None:
        for duel, seat in (await self._in_play(account)).items():
            await (await self.open(duel)).handle(seat, Resign(seat))

    def show_opponents_of(self, account: int) -> None:
        """That this player has come or gone."""
        with suppress(SaveError):
            query = "SELECT duel, seat FROM seats WHERE account = ?"
            for duel, seat in self._ledger.rows(tuple[str, _Seat], query, account):
                if live := self._live.get(duel):
                    live.publish(1 - seat)

    def remove_unwanted(self) -> None:
        """The duels that are in nobody's list. Only while no player is on, as Undo may want them."""
        query = "SELECT id FROM duels WHERE id NOT IN (SELECT duel FROM seats WHERE NOT deleted)"
        for duel in self._ledger.column(_DuelId, query):
            with suppress(OSError):
                self._data.duel_path(duel).unlink(missing_ok=True)
                self._ledger.run("DELETE FROM duels WHERE id = ?", duel)
        for leftover in self._data.duel_path("").parent.glob(".*.tmp"):
            with suppress(OSError):
                leftover.unlink()

    def note_gone_on(self, duel: str, seat: int, deals: int) -> None:
        # At worst a showdown is shown twice.
        with suppress(SaveError):
            self._ledger.run("UPDATE seats SET gone_on = ? WHERE duel = ? AND seat = ?", deals, duel, seat)

    def is_on(self, duel: str, seat: int) -> bool:
        with suppress(SaveError):
            return self.account_in(duel, seat) in self._accounts_on
        return False

    def call_back(self, duel: str, seat: int, words: Reason) -> None:
        with suppress(SaveError):
            if account := self.account_in(duel, seat):
                self._tell(account, Notice(words))

    async def _in_play(self, account: int) -> dict[str, int]:
        """With the account's seat in each."""
        sound = (each for each in await self.summaries(account) if isinstance(each, Summary))
        return {summary.id: summary.own_seat for summary in sound if summary.winner is None}

    async def _can_go_on(self, duel: str) -> bool:
        with suppress(SaveError):
            return not (await self.open(duel)).is_over
        return False
