"""Who is online. Tells everyone watching the lobby of each arrival, departure and other change."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from gintui.play.lobby import Challenge, LobbyState, Notice, OnlinePlayer
from gintui.play.referee import Referee
from gintui.server.db.accounts import Accounts
from gintui.server.db.challenges import ChallengeRow, Challenges
from gintui.storage.errors import SaveError

# Changes are batched, so that many arrivals cost each watcher one message.
_BATCH_SECONDS = 0.25


@dataclass(slots=True)
class ConnectedPlayer:
    account: int
    name: str
    send: Callable[[LobbyState | Notice], None]
    seats: dict[Referee, int] = field(default_factory=dict)
    watching: bool = False
    last_sent: LobbyState | None = None
    already_invited: set[int] = field(default_factory=set)
    """The accounts invited since this player's last match began. Inviting them again rings no bell."""
    rematch_offers: set[int | None] = field(default_factory=set)
    """The accounts whose invitation is to a rematch."""

    @property
    def is_playing(self) -> bool:
        return any(not referee.is_over for referee in self.seats)


class Presence:
    def __init__(self, accounts: Accounts, challenges: Challenges) -> None:
        self._accounts, self._challenges = accounts, challenges
        self.online: dict[int, ConnectedPlayer] = {}
        self._timer: asyncio.TimerHandle | None = None

    def arrive(self, player: ConnectedPlayer) -> None:
        self.online[player.account] = player
        self.changed()

    def depart(self, player: ConnectedPlayer) -> None:
        del self.online[player.account]
        with suppress(SaveError):
            self._challenges.withdraw(player.account)
            self._accounts.mark_seen(player.account)
        self.changed()

    def is_online(self, account: int | None) -> bool:
        return account in self.online

    def notify(self, account: int, notice: Notice) -> None:
        if player := self.online.get(account):
            player.send(notice)

    def changed(self, by: ConnectedPlayer | None = None) -> None:
        """The player who made the change sees it at once, and the others in the next batch."""
        if by:
            self.send_state(by)
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_BATCH_SECONDS, self._send_to_watchers)

    def send_state(self, *players: ConnectedPlayer) -> None:
        rows = self._challenges.listed_for(list(self.online))
        by_name = sorted(self.online.values(), key=lambda player: player.name.casefold())
        everyone = [OnlinePlayer(player.name, player.is_playing) for player in by_name]
        for player in players:
            own = [row.challenge for row in rows if row.host == player.account]
            others = [row for row in rows if row.host != player.account and row.is_open_to(player.account)]
            invitations_first = sorted(others, key=lambda row: row.invited is None)
            state = LobbyState(
                (*own, *map(self._as_offered, invitations_first)),
                tuple(other for other in everyone if other.name != player.name),
            )
            if state != player.last_sent:
                player.last_sent = state
                player.send(state)

    def _as_offered(self, row: ChallengeRow) -> Challenge:
        host = self.online.get(row.host)
        is_rematch = host is not None and row.invited in host.rematch_offers
        return replace(row.challenge, is_rematch=True) if is_rematch else row.challenge

    def _send_to_watchers(self) -> None:
        self._timer = None
        if watchers := [player for player in self.online.values() if player.watching]:
            # A database failure is reported to the next player who makes a call.
            with suppress(SaveError):
                self.send_state(*watchers)
