"""The server's side of the lobby: who is on, what each of them sees of it, and seating them together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.lobby import Challenge, LobbyState, Notice, OnlinePlayer
from gintui.server.db.accounts import Accounts
from gintui.server.data_folder import ServerData
from gintui.server.matches.duel import Duel
from gintui.server.matches.service import Duels
from gintui.server.db.database import Ledger
from gintui.server.log import log, quoted
from gintui.server.rpc.protocol import ToPlayer
from gintui.server.db.challenges import Tables, Waiting
from gintui.storage.errors import SaveError
from gintui.storage.listing import count_matches
from gintui.text.phrases import Reason

# Changes are sent together, so that a crowd arriving costs one message to each watcher, not one each.
_GATHERING_SECONDS = 0.25


@dataclass(slots=True)
class Present:
    """A player who is on."""

    account: int
    name: str
    send: Callable[[ToPlayer], None]
    seats: dict[Duel, int] = field(default_factory=dict)
    watching: bool = False
    last_shown: LobbyState | None = None
    already_rung: set[int] = field(default_factory=set)
    """The accounts invited since this player's last duel began, which they may not ring again."""
    rematch_offers: set[int | None] = field(default_factory=set)
    """The accounts whose invitation is to a rematch."""

    @property
    def is_playing(self) -> bool:
        return any(not duel.is_over for duel in self.seats)


class Hall:
    def __init__(self, data: ServerData, ledger: Ledger, max_matches: int) -> None:
        self.accounts, self.tables = Accounts(ledger), Tables(ledger)
        self._data, self._max_matches = data, max_matches
        self._present: dict[int, Present] = {}
        self.duels = Duels(data, ledger, self.tell, self._present.keys())
        self._showing: asyncio.TimerHandle | None = None
        self._seating = asyncio.Lock()

    def enter(self, player: Present) -> None:
        self._present[player.account] = player
        self.duels.show_opponents_of(player.account)
        self.changed()

    def leave(self, player: Present) -> None:
        del self._present[player.account]
        with suppress(SaveError):
            self.tables.withdraw(player.account)
            self.accounts.note_seen(player.account)
        self.duels.show_opponents_of(player.account)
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
        visitors = [OnlinePlayer(player.name, player.is_playing) for player in by_name]
        for player in players:
            own = [table.shown for table in waiting if table.host == player.account]
            others = [
                table
                for table in waiting
                if table.host != player.account and table.is_open_to(player.account)
            ]
            invitations_first = sorted(others, key=lambda table: table.invited is None)
            room = LobbyState(
                (*own, *map(self._as_offered, invitations_first)),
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

    def open_challenge(
        self, host: Present, rules: Rules, with_code: bool, invited: int | None, is_rematch: bool = False
    ) -> None:
        self.check_room(host.account)
        if invited is None:
            self.tables.open(host.account, rules, with_code, None)
        else:
            self._invite(host, rules, invited, is_rematch)
        self.changed(host)

    def close_challenge(self, player: Present, number: int) -> None:
        """Its host closes it, or the player whom it invites declines."""
        table = self.tables.find(number)
        if table and player.account in (table.host, table.invited):
            self.tables.close(table)
            if player.account != table.host:
                words = Reason(N_("{name} has declined"), {"name": player.name})
                self.tell(table.host, Notice(words, rings=False))
        self.changed(player)

    async def join(self, guest: Present, number: int, has_code: bool = False) -> str:
        async with self._seating:
            table = self.tables.find(number)
            if not (table and (has_code or table.is_open_to(guest.account))):
                raise GinError(N_("That table is no longer open"))
            duel = await self._begin(guest, table)
        words = Reason(
            N_("{name} has joined your table: the match is on the home screen"), {"name": guest.name}
        )
        self.tell(table.host, Notice(words, begun=duel))
        self.changed()
        return duel

    async def rematch(self, player: Present, duel: str, seat: int) -> str | None:
        opponent = self.accounts.in_good_standing(self.duels.account_in(duel, 1 - seat)).id
        rules = (await self.duels.open(duel)).saved.match.rules
        # The offer may have been accepted while its maker was on another screen.
        latest = self.duels.listed_against(player.account, opponent)[-1:]
        for later in [await self.duels.open(each) for each in latest if each != duel]:
            if later.saved.match.rules == rules and not later.is_over:
                return later.id
        offer = self.tables.offer_between(opponent, player.account)
        if offer and offer.shown.rules == rules:
            return await self.join(player, offer.shown.number)
        self.open_challenge(player, rules, False, opponent, is_rematch=True)
        return None

    def _invite(self, host: Present, rules: Rules, invited: int, is_rematch: bool) -> None:
        if invited == host.account:
            raise GinError(N_("That is your own table"))
        self.tables.open(host.account, rules, False, self.accounts.in_good_standing(invited).id)
        (host.rematch_offers.add if is_rematch else host.rematch_offers.discard)(invited)
        if invited not in host.already_rung:
            host.already_rung.add(invited)
            invitation = N_("{name} invites you to a table in the lobby")
            words = N_("{name} offers a rematch") if is_rematch else invitation
            self.tell(invited, Notice(Reason(words, {"name": host.name})))

    def _as_offered(self, table: Waiting) -> Challenge:
        host = self._present.get(table.host)
        is_rematch = host is not None and table.invited in host.rematch_offers
        return replace(table.shown, is_rematch=True) if is_rematch else table.shown

    async def _begin(self, guest: Present, table: Waiting) -> str:
        if table.host == guest.account:
            raise GinError(N_("That is your own table"))
        self.check_room(guest.account)
        if self.count_matches(table.host) >= self._max_matches:
            raise GinError(N_("{name} has no room for another match"), name=table.shown.host)
        players = self.accounts.in_good_standing(table.host), self.accounts.in_good_standing(guest.account)
        duel = await self.duels.begin(players, table.shown.rules)
        log.info("%s begun: %s and %s", duel, *(quoted(player.name) for player in players))
        with suppress(SaveError):
            self.tables.close(table)
            self.tables.withdraw(guest.account)
        for account in (table.host, guest.account):
            if player := self._present.get(account):
                player.already_rung.clear()
        return duel

    def _show_watchers(self) -> None:
        self._showing = None
        if watchers := [player for player in self._present.values() if player.watching]:
            # Whoever next asks for anything is told why.
            with suppress(SaveError):
                self.show(*watchers)
