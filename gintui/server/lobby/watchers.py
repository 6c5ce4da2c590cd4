"""Sends the lobby's changes to this node's players who are looking at it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from gintui.play.lobby import Challenge, Counts, OnlinePlayer, Watch
from gintui.server.db import challenges
from gintui.server.db.database import Database
from gintui.server.db.sessions import Session
from gintui.server.lobby.changes import LobbyChange
from gintui.server.lobby.presence import ConnectedPlayer, Presence

# Changes are batched, so that many arrivals cost each watcher one message.
_BATCH_SECONDS = 0.25
# A count is sent again once it is off by this share. So on a busy server a visitor wakes nobody at home.
_COUNT_TOLERANCE = 0.1


@dataclass(slots=True)
class _Sent:
    watch: Watch = Watch.NOTHING
    name: str | None = None
    counts: Counts = field(default_factory=Counts)
    challenges: dict[int, Challenge] = field(default_factory=dict)


class Watchers:
    def __init__(self, database: Database, presence: Presence) -> None:
        self._database, self._presence = database, presence
        self._sent: dict[ConnectedPlayer, _Sent] = {}
        self._public: dict[int, Challenge] = {}
        """By host."""
        self._personal: dict[int, list[Challenge]] = {}
        """By account: its own challenges, and its invitations."""
        self._changed_players: dict[str, OnlinePlayer | None] = {}
        self._have_challenges_changed = False
        self._timer: asyncio.TimerHandle | None = None
        presence.listeners.append(self._session_changed)

    def watch(self, player: ConnectedPlayer, wanted: Watch) -> None:
        if wanted is Watch.NOTHING:
            self._sent.pop(player, None)
            return
        sent = self._sent[player] = _Sent(wanted)
        everyone = self._presence.online.values() if wanted is Watch.EVERYTHING else ()
        players = tuple(OnlinePlayer(session.name, session.is_playing) for session in everyone)
        self._send(player, sent, players, is_whole=True)

    def send_own_change(self, player: ConnectedPlayer) -> None:
        """The player who made a change sees it at once, and the others in the next batch."""
        if sent := self._sent.get(player):
            self._send(player, sent)

    async def refresh_challenges(self) -> None:
        rows, personal = await self._database.read(challenges.all_open), defaultdict(list)
        for row in rows:
            for account in filter(None, (row.host, row.invited)):
                personal[account].append(row.challenge)
        self._public = {row.host: row.challenge for row in rows if row.is_public}
        self._personal, self._have_challenges_changed = dict(personal), True
        self._schedule()

    def _session_changed(self, _account: int, before: Session | None, after: Session | None) -> None:
        old, new = (each and OnlinePlayer(each.name, each.is_playing) for each in (before, after))
        if old != new:
            self._changed_players |= {old.name: None} if old else {}
            self._changed_players |= {new.name: new} if new else {}
            self._schedule()

    def _schedule(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(_BATCH_SECONDS, self._send_batch)

    def _send_batch(self) -> None:
        changed, self._changed_players, self._timer = self._changed_players, {}, None
        players, gone = (
            tuple(filter(None, changed.values())),
            tuple(name for name in changed if not changed[name]),
        )
        others = len(self._presence.online) - 1
        for player, sent in self._sent.items():
            if sent.watch is Watch.EVERYTHING:
                self._send(player, sent, players, gone)
            elif self._have_challenges_changed or _is_off(sent.counts.players, others):
                self._send(player, sent)
        self._have_challenges_changed = False

    def _send(
        self,
        player: ConnectedPlayer,
        sent: _Sent,
        players: tuple[OnlinePlayer, ...] = (),
        gone: tuple[str, ...] = (),
        is_whole: bool = False,
    ) -> None:
        account, name, has_all = (
            player.account,
            self._presence.name_of(player),
            sent.watch is Watch.EVERYTHING,
        )
        visible = (*self._personal.get(account, ()), *(self._public.values() if has_all else ()))
        tables = {table.number: table for table in visible}
        counts = Counts(max(len(self._presence.online) - 1, 0), len(self._public) - (account in self._public))
        opened = tuple(table for number, table in tables.items() if sent.challenges.get(number) != table)
        closed = tuple(sent.challenges.keys() - tables.keys())
        are_counts_off = _is_off(sent.counts.players, counts.players) or _is_off(
            sent.counts.tables, counts.tables
        )
        if is_whole or players or gone or opened or closed or are_counts_off or name != sent.name:
            sent.name, sent.counts, sent.challenges = name, counts, tables
            player.send(LobbyChange(name, counts, is_whole, opened, closed, players, gone))


def _is_off(sent: int, actual: int) -> bool:
    return abs(sent - actual) > _COUNT_TOLERANCE * max(sent, actual)
