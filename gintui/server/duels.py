"""All the duels of a server: each stored once, as a save file, with its two seats in the ledger."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.shuffle import SEED_BYTES
from gintui.play import progress
from gintui.play.lobby import Notice
from gintui.play.seat import Resign
from gintui.server.accounts import Account
from gintui.server.data import ServerData
from gintui.server.digests import Digest, fresh_digest, summary_for
from gintui.server.duel import Duel, write_duel
from gintui.server.ledger import Ledger
from gintui.server.messages import DUEL_PREFIX
from gintui.server.wire import pack
from gintui.storage.errors import SaveError
from gintui.storage.reading import checked_name, decode, read_bytes
from gintui.storage.record import Details, Player, SavedMatch
from gintui.storage.summaries import Damaged, Summary
from gintui.text.phrases import Reason


class Duels:
    def __init__(self, data: ServerData, ledger: Ledger, tell: Callable[[int, Notice], None]) -> None:
        self._data, self._ledger, self._tell = data, ledger, tell
        # A duel stays in memory for just as long as somebody is using it.
        self._live: WeakValueDictionary[str, Duel] = WeakValueDictionary()
        self._loading = asyncio.Lock()

    async def begin(self, accounts: Pair[Account], rules: Rules) -> str:
        duel = DUEL_PREFIX + secrets.token_hex(6)
        players = Player(accounts[0].name), Player(accounts[1].name)
        details = Details(id=duel, seed=secrets.token_bytes(SEED_BYTES))
        saved = progress.with_next_deal(SavedMatch(Match.new(rules), players, details=details))
        await write_duel(self._data.duel_path(duel), progress.stamped(saved))
        with self._ledger.durably():
            self._ledger.run("INSERT INTO duels (id) VALUES (?)", duel)
            for seat, account in enumerate(accounts):
                self._ledger.run(
                    "INSERT INTO seats (duel, seat, account) VALUES (?, ?, ?)", duel, seat, account.id
                )
        return duel

    def seat_of(self, account: int, duel: str) -> int:
        """Every call about a duel begins here, so nobody reaches one that is not theirs."""
        seat = self._ledger.value("SELECT seat FROM seats WHERE duel = ? AND account = ?", duel, account)
        if seat is None:
            raise GinError(N_("That is not a match of yours"))
        return int(seat)

    def account_in(self, duel: str, seat: int) -> int | None:
        account: int | None = self._ledger.value(
            "SELECT account FROM seats WHERE duel = ? AND seat = ?", duel, seat
        )
        return account

    def count(self, account: int) -> int:
        return int(
            self._ledger.value("SELECT count(*) FROM seats WHERE account = ? AND NOT deleted", account)
        )

    async def open(self, duel: str) -> Duel:
        if live := self._live.get(duel):
            return live
        async with self._loading:
            if live := self._live.get(duel):
                return live
            path = self._data.duel_path(duel)
            saved = await asyncio.to_thread(lambda: decode(read_bytes(path)))
            if not (saved.match.current and saved.details.seed):
                raise SaveError(
                    N_('The field "{field}" is missing'), field="deals" if saved.details.seed else "seed"
                )
            gone_on = dict(self._ledger.run("SELECT seat, gone_on FROM seats WHERE duel = ?", duel))
            self._live[duel] = live = Duel(path, saved, [gone_on.get(seat, 0) for seat in SEATS], self)
            return live

    async def summaries(self, account: int) -> list[Summary | Damaged]:
        rows = self._ledger.run(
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
        if deleted and (await self.open(duel)).saved.match.winner is None:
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
        for summary in await self.summaries(account):
            if isinstance(summary, Summary) and summary.winner is None:
                await (await self.open(summary.id)).handle(summary.own_seat, Resign(summary.own_seat))

    def remove_unwanted(self) -> None:
        """The duels that are in nobody's list. Only while no player is on, as Undo may want them."""
        for (duel,) in self._ledger.run(
            "SELECT id FROM duels WHERE id NOT IN (SELECT duel FROM seats WHERE NOT deleted)"
        ):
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

    def call_back(self, duel: str, seat: int, words: Reason) -> None:
        with suppress(SaveError):
            if account := self.account_in(duel, seat):
                self._tell(account, Notice(words))
