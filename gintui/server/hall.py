"""The server's side of the lobby: who is on, what each of them sees of it, and seating them together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import Notice, Room, Visitor
from gintui.server.accounts import Account, Accounts, State
from gintui.server.data import ServerData
from gintui.server.duels import Duels
from gintui.server.ledger import Ledger
from gintui.server.log import log, quoted
from gintui.server.messages import ToPlayer
from gintui.server.tables import Tables, Waiting
from gintui.storage.errors import SaveError
from gintui.storage.listing import count_matches
from gintui.text.phrases import Reason

# Changes are sent together, so that a crowd arriving costs one message to each watcher, not one each.
_GATHERING_SECONDS = 0.25
_INVITES = N_("{name} invites you to a table in the lobby")


@dataclass(slots=True)
class Present:
    """A player who is on."""

    account: int
    name: str
    send: Callable[[ToPlayer], None]
    in_a_duel: bool = False
    watching: bool = False
    last_shown: Room | None = None
    has_rung: set[int] = field(default_factory=set)
    """Those whom this player has invited since their last duel began, and may not ring again."""


class Hall:
    def __init__(self, data: ServerData, ledger: Ledger, max_matches: int) -> None:
        self.accounts, self.tables = Accounts(ledger), Tables(ledger)
        self.duels = Duels(data, ledger, self.tell)
        self._data, self._max_matches = data, max_matches
        self._present: dict[int, Present] = {}
        self._showing: asyncio.TimerHandle | None = None
        self._seating = asyncio.Lock()

    def enter(self, player: Present) -> None:
        self._present[player.account] = player
        self.changed()

    def leave(self, player: Present) -> None:
        del self._present[player.account]
        with suppress(SaveError):
            self.tables.withdraw(player.account)
            self.accounts.note_seen(player.account)
        self.changed()

    def tell(self, account: int, notice: Notice) -> None:
        if player := self._present.get(account):
            player.send(notice)

    def changed(self, by: Present | None = None) -> None:
        """Whoever made the change sees it at once."""
        if by:
            self.show(by)
        if not self._showing:
            self._showing = asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._show_watchers)

    def show(self, *players: Present) -> None:
        waiting = self.tables.listed_for(list(self._present))
        by_name = sorted(self._present.values(), key=lambda player: player.name.casefold())
        visitors = [Visitor(player.name, player.in_a_duel) for player in by_name]
        for player in players:
            own = [table.shown for table in waiting if table.host == player.account]
            others = [
                table
                for table in waiting
                if table.host != player.account and table.is_open_to(player.account)
            ]
            invitations_first = sorted(others, key=lambda table: table.invited is None)
            room = Room(
                (*own, *(table.shown for table in invitations_first)),
                tuple(visitor for visitor in visitors if visitor.name != player.name),
            )
            if room != player.last_shown:
                player.last_shown = room
                player.send(room)

    def count_matches(self, account: int) -> int:
        return count_matches(self._data.folders_of(account)) + self.duels.count(account)

    def check_room(self, account: int, more: int = 1) -> None:
        if self.count_matches(account) + more > self._max_matches:
            raise GinError(
                N_("This server keeps {count} matches for each player: delete one to make room"),
                count=self._max_matches,
            )

    def open_table(
        self, host: Present, rules: Rules, with_code: bool, invited: int | None, words: str = _INVITES
    ) -> None:
        self.check_room(host.account)
        if invited is not None:
            self._player(invited)
        self.tables.open(host.account, rules, with_code and invited is None, invited)
        if invited is not None and invited not in host.has_rung:
            host.has_rung.add(invited)
            self.tell(invited, Notice(Reason(words, {"name": host.name})))
        self.changed(host)

    def close_table(self, player: Present, number: int) -> None:
        """Its host closes it, or the player whom it invites declines."""
        table = self.tables.find(number)
        if table and player.account in (table.host, table.invited):
            self.tables.close(table.host, number)
            if player.account != table.host:
                words = Reason(N_("{name} has declined"), {"name": player.name})
                self.tell(table.host, Notice(words, rings=False))
        self.changed(player)

    async def join(self, guest: Present, number: int) -> str:
        async with self._seating:
            table = self.tables.find(number)
            if table is None:
                raise GinError(N_("That table is no longer open"))
            duel = await self._begin(guest, table)
        words = Reason(
            N_("{name} has joined your table: the match is on the home screen"), {"name": guest.name}
        )
        self.tell(table.host, Notice(words, begun=duel))
        self.changed()
        return duel

    async def rematch(self, player: Present, duel: str, seat: int) -> str | None:
        opponent = self._player(self.duels.account_in(duel, 1 - seat)).id
        rules = (await self.duels.open(duel)).saved.match.rules
        offer = self.tables.offer_between(opponent, player.account)
        if offer and offer.shown.rules == rules:
            return await self.join(player, offer.shown.number)
        self.open_table(player, rules, False, opponent, N_("{name} offers a rematch"))
        return None

    async def _begin(self, guest: Present, table: Waiting) -> str:
        if table.host == guest.account:
            raise GinError(N_("That is your own table"))
        self.check_room(guest.account)
        if self.count_matches(table.host) >= self._max_matches:
            raise GinError(N_("{name} has no room for another match"), name=table.shown.host)
        players = self._player(table.host), self._player(guest.account)
        duel = await self.duels.begin(players, table.shown.rules)
        log.info("%s begun: %s and %s", duel, *(quoted(player.name) for player in players))
        with suppress(SaveError):
            self.tables.close(table.host, table.shown.number)
            self.tables.withdraw(guest.account)
        for account in (table.host, guest.account):
            if player := self._present.get(account):
                player.has_rung.clear()
        return duel

    def _player(self, number: int | None) -> Account:
        account = None if number is None else self.accounts.by_id(number)
        if account is None or account.state not in (State.MEMBER, State.GUEST):
            raise GinError(N_("That player has left this server"))
        return account

    def _show_watchers(self) -> None:
        self._showing = None
        if watchers := [player for player in self._present.values() if player.watching]:
            self.show(*watchers)
