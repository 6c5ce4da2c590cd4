"""Sends the lobby's changes to this node's players who are looking at it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

from gintui.play.lobby import Challenge, Counts, OnlinePlayer, PublicMatch, Watch
from gintui.server.background import Background
from gintui.server.db import challenges, terms, tournaments
from gintui.server.db.database import Database
from gintui.server.db.sessions import Session
from gintui.server.lobby.changes import LobbyChange
from gintui.server.lobby.presence import ConnectedPlayer, Presence

Key = TypeVar("Key")
Value = TypeVar("Value")

# Changes are batched, so that many arrivals cost each watcher one message.
_BATCH_SECONDS = 0.25
# A count is sent again once it is off by this share. So on a busy server a visitor wakes nobody at home.
_COUNT_TOLERANCE = 0.1


@dataclass(slots=True)
class _Sent:
    watch: Watch = Watch.NOTHING
    own: tuple[str, bool, str, int] | None = None
    """The player's name, whether they are seeking, and the state of the tournaments."""
    matches: dict[str, PublicMatch] = field(default_factory=dict)
    counts: Counts = field(default_factory=Counts)
    challenges: dict[int, Challenge] = field(default_factory=dict)


class Watchers:
    def __init__(self, database: Database, presence: Presence, background: Background) -> None:
        self._database, self._presence, self._background = database, presence, background
        self._sent: dict[ConnectedPlayer, _Sent] = {}
        self._public: dict[int, Challenge] = {}
        """By host."""
        self._personal: dict[int, list[Challenge]] = {}
        """By account: its own challenges, and its invitations."""
        self._changed_players: dict[str, OnlinePlayer | None] = {}
        self._has_news_for_all = False
        self._matches: dict[str, PublicMatch] = {}
        self._next_tournament, self._tournament_changes = "", 0
        self._are_matches_stale = True
        """They are read only while somebody is in the lobby."""
        self._timer: asyncio.TimerHandle | None = None
        presence.listeners.append(self._session_changed)

    def forget(self, player: ConnectedPlayer) -> None:
        self._sent.pop(player, None)

    async def watch(self, player: ConnectedPlayer, wanted: Watch) -> None:
        self.forget(player)
        if wanted is Watch.NOTHING:
            return
        if wanted is Watch.EVERYTHING and self._are_matches_stale:
            await self._refresh_matches()
        sent = self._sent[player] = _Sent(wanted)
        everyone = self._presence.online.values() if wanted is Watch.EVERYTHING else ()
        players = tuple(map(_listed, everyone))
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
        self._personal, self._has_news_for_all = dict(personal), True
        self._schedule()

    async def refresh_tournaments(self) -> None:
        self._tournament_changes += 1
        self.matches_changed()
        coming = await self._database.read(tournaments.still_open)
        if (name := coming[0].plan.name if coming else "") != self._next_tournament:
            self._next_tournament, self._has_news_for_all = name, True
            self._schedule()

    def matches_changed(self) -> None:
        self._are_matches_stale = True
        self._schedule()

    async def _refresh_matches(self) -> None:
        self._are_matches_stale = False
        self._matches = {match.id: match for match in await self._database.read(terms.public_matches)}
        self._schedule()

    def _session_changed(self, account: int, before: Session | None, after: Session | None) -> None:
        if (before and before.match) != (after and after.match):
            self.matches_changed()
        old, new = (each and _listed(each) for each in (before, after))
        if old and new and old.is_seeking != new.is_seeking and (player := self._presence.here.get(account)):
            self.send_own_change(player)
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
        if self._are_matches_stale and any(sent.watch is Watch.EVERYTHING for sent in self._sent.values()):
            self._background.start(self._refresh_matches)
        for player, sent in self._sent.items():
            if sent.watch is Watch.EVERYTHING:
                self._send(player, sent, players, gone)
            elif (
                self._has_news_for_all
                or sent.watch is Watch.TOURNAMENTS
                or _is_off(sent.counts.players, others)
            ):
                self._send(player, sent)
        self._has_news_for_all = False

    def _send(
        self,
        player: ConnectedPlayer,
        sent: _Sent,
        players: tuple[OnlinePlayer, ...] = (),
        gone: tuple[str, ...] = (),
        is_whole: bool = False,
    ) -> None:
        account, has_all = player.account, sent.watch is Watch.EVERYTHING
        session = self._presence.online.get(account)
        own = (
            self._presence.name_of(player),
            session is not None and session.seeking_since is not None,
            self._next_tournament,
            self._tournament_changes if sent.watch is Watch.TOURNAMENTS else 0,
        )
        visible = (*self._personal.get(account, ()), *(self._public.values() if has_all else ()))
        tables, matches = {table.number: table for table in visible}, self._matches if has_all else {}
        counts = Counts(max(len(self._presence.online) - 1, 0), len(self._public) - (account in self._public))
        (opened, closed), (listed, unlisted) = (
            _changes(sent.challenges, tables),
            _changes(sent.matches, matches),
        )
        are_counts_off = _is_off(sent.counts.players, counts.players) or _is_off(
            sent.counts.tables, counts.tables
        )
        if any((is_whole, players, gone, opened, closed, listed, unlisted, are_counts_off, own != sent.own)):
            sent.own, sent.counts, sent.challenges, sent.matches = own, counts, tables, matches
            name, is_seeking, next_tournament, changes = own
            lists = opened, closed, players, gone, listed, unlisted
            player.send(LobbyChange(name, counts, is_whole, *lists, next_tournament, changes, is_seeking))


def _changes(sent: dict[Key, Value], now: dict[Key, Value]) -> tuple[tuple[Value, ...], tuple[Key, ...]]:
    """What is new or changed, and the keys of what has gone."""
    if sent is now:
        return (), ()
    return tuple(value for key, value in now.items() if sent.get(key) != value), tuple(
        sent.keys() - now.keys()
    )


def _listed(session: Session) -> OnlinePlayer:
    rating = skill.rating if (skill := session.skill) else None
    return OnlinePlayer(session.name, session.is_playing, session.seeking_since is not None, rating)


def _is_off(sent: int, actual: int) -> bool:
    return abs(sent - actual) > _COUNT_TOLERANCE * max(sent, actual)
