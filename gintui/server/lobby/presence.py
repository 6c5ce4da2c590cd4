"""Who is online: the players connected to this node, and a copy of every node's sessions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from gintui.engine.errors import N_
from gintui.play.club.chat import Chat
from gintui.play.lobby import Notice
from gintui.play.referee import Referee
from gintui.server.background import Background
from gintui.server.db import accounts, sessions
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.events import Disconnect, Tell
from gintui.server.db.sessions import Session
from gintui.server.lobby.changes import LobbyChange
from gintui.text.phrases import Reason

LOST_TRACK = N_("The server has lost track of this connection")


@dataclass(slots=True, eq=False)
class ConnectedPlayer:
    account: int
    token: str
    address: str
    send: Callable[[LobbyChange | Notice | Chat], None]
    tables: dict[str, tuple[Referee, int]] = field(default_factory=dict)
    """By match, the referee that the player is subscribed to and their seat. The latest is last."""
    already_invited: set[int] = field(default_factory=set)
    """The accounts invited since this player's last match began. Inviting them again rings no bell."""
    stored_table: tuple[str | None, bool] = (None, False)
    rooms: set[str] = field(default_factory=set)
    ignored: set[int] = field(default_factory=set)
    """The accounts whose chat is not sent."""
    last_wait: float = 0
    """When the player was last kept waiting by others, which is not being idle."""

    def note_waiting(self) -> None:
        self.last_wait = monotonic()

    def waited_until(self) -> float:
        if any(referee.saved.match.turn == 1 - seat for referee, seat in self.tables.values()):
            self.note_waiting()
        return self.last_wait

    @property
    def table(self) -> tuple[str | None, bool]:
        """The match, and whether it is still being played."""
        match_id = next(reversed(self.tables), None)
        return match_id, match_id is not None and not self.tables[match_id][0].is_over


class Presence:
    def __init__(self, database: Database, background: Background) -> None:
        self._database, self._background = database, background
        self.tokens: set[str] = set()
        """Of this node's sessions, from before each is stored until it ends."""
        self.here: dict[int, ConnectedPlayer] = {}
        self.online: dict[int, Session] = {}
        self.listeners: list[Callable[[int, Session | None, Session | None], None]] = []
        """Called with an account, and its session before and after a change."""

    def is_online(self, account: int | None) -> bool:
        return account in self.online

    def is_at_table_elsewhere(self, account: int | None, match_id: str) -> bool:
        session = self.online.get(account or 0)
        return session is not None and session.node != self._database.node and session.match == match_id

    def name_of(self, player: ConnectedPlayer) -> str:
        session = self.online.get(player.account)
        return session.name if session else ""

    def notify(self, account: int, notice: Notice) -> None:
        event = Tell(account, notice)
        if account in self.here:
            self.deliver(event)
        elif account in self.online:
            self._background.start(lambda: self._database.run(Access.READ, lambda tx: tx.announce(event)))

    def deliver(self, event: Tell) -> None:
        for account in self.here.keys() if event.account is None else self.here.keys() & {event.account}:
            player = self.here[account]
            if event.notice.match_id not in player.tables:
                player.send(event.notice)
            if event.notice.begun:
                player.already_invited.clear()

    def store_table(self, player: ConnectedPlayer) -> None:
        """For the lobby, and for an opponent on another node."""
        if player.table != player.stored_table:
            player.stored_table = player.table
            write = partial(
                self._database.write, sessions.set_table, player.account, player.token, *player.table
            )
            self._background.start(write)

    async def refresh(self, account: int) -> None:
        self._take(account, await self._database.read(sessions.of_account, account))

    async def refresh_all(self) -> None:
        found = {session.account: session for session in await self._database.read(sessions.everyone)}
        for account in found.keys() | self.online.keys():
            self._take(account, found.get(account))

    async def store_all(self) -> None:
        """For after an outage, in which a change may have been lost, or this node taken for dead."""
        players = [(player, player.table) for player in self.here.values()]
        await self._database.write(self._store_all, set(self.tokens), players)

    def _store_all(
        self,
        tx: Transaction,
        tokens: set[str],
        players: list[tuple[ConnectedPlayer, tuple[str | None, bool]]],
    ) -> None:
        sessions.end_others_of_node(tx, self._database.node, tokens)
        stored = {session.account: session for session in sessions.everyone(tx)}
        for player, table in players:
            session = stored.get(player.account)
            if not (
                accounts.if_active(tx, player.account) and sessions.was_last(tx, player.account, player.token)
            ):
                # With a later session on, the player is disconnected for that.
                if not session:
                    tx.announce(Disconnect(player.account, Reason(LOST_TRACK, {})))
                continue
            if not session:
                sessions.begin(tx, player.account, player.token, self._database.node, player.address)
            if not session or (session.match, session.is_playing) != table:
                sessions.set_table(tx, player.account, player.token, *table)

    def _take(self, account: int, session: Session | None) -> None:
        before = self.online.pop(account, None)
        if session:
            self.online[account] = session
        for listener in self.listeners if session != before else ():
            listener(account, before, session)
