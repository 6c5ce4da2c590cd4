"""Checks, stores and delivers chat."""

from gintui.engine.errors import N_, GinError
from gintui.play.clock import now
from gintui.play.club.chat import MAX_LENGTH, PHRASES, Chat, ChatLine, Relation
from gintui.server import rate_limit
from gintui.server.accounts.model import State
from gintui.server.db import accounts, challenges, chat, terms
from gintui.server.db.database import Database, Transaction
from gintui.server.db.events import Said
from gintui.server.lobby.presence import ConnectedPlayer, Presence
from gintui.text.phrases import printable

SILENCED = N_("The operator has silenced you")
_SPECTATORS = "/spectators"


def spectators_room(match_id: str) -> str:
    """Neither room hears the other: a spectator could help a player, and a player may name a card."""
    return match_id + _SPECTATORS


class ChatService:
    def __init__(self, database: Database, presence: Presence) -> None:
        self._database, self._presence = database, presence

    async def enter(self, player: ConnectedPlayer, room: str) -> None:
        if room not in player.rooms:
            lines, relations = await self._database.read(_history, room, player.account)
            player.rooms.add(room)
            player.ignored = set(relations)
            player.send(Chat(room.removesuffix(_SPECTATORS), tuple(lines), is_whole=True))

    async def say(self, player: ConnectedPlayer, room: str, text: str, is_phrase: bool) -> None:
        if not (rooms := player.rooms & {room, spectators_room(room)}):
            raise GinError(N_("You are not in that room"))
        await self._database.write(_say, player.account, min(rooms), text, is_phrase)

    def deliver(self, event: Said) -> None:
        for player in self._presence.here.values():
            if event.room in player.rooms and event.author not in player.ignored:
                player.send(Chat(event.room.removesuffix(_SPECTATORS), (event.line,)))

    async def set_relation(self, player: ConnectedPlayer, name: str, relation: Relation | None) -> None:
        await self._database.write(_set_relation, player.account, name, relation)
        for room in list(player.rooms):
            player.rooms.remove(room)
            await self.enter(player, room)


def check_may_write(tx: Transaction, account: int, is_phrase: bool = False) -> None:
    """For anything that others will read, which includes the name of a player or a tournament."""
    if accounts.is_silenced(tx, account):
        raise GinError(SILENCED)
    if not is_phrase and terms.is_in_duplicate_round(tx, account):
        raise GinError(N_("Until this duplicate round ends, its players can send only the phrases"))


def _history(tx: Transaction, room: str, account: int) -> tuple[list[ChatLine], dict[int, Relation]]:
    return chat.latest(tx, room, account), chat.relations_of(tx, account)


def _say(tx: Transaction, account: int, room: str, typed: str, is_phrase: bool) -> None:
    author = accounts.active(tx, account)
    if len(typed) > MAX_LENGTH:
        raise GinError(N_("A message can have at most {count} characters"), count=MAX_LENGTH)
    if not (text := printable(typed).strip()) or (is_phrase and text not in PHRASES):
        raise GinError(N_("Type a message, or choose a phrase"))
    check_may_write(tx, account, is_phrase)
    # A guest is a new account on each visit, so could not be muted for long.
    if not is_phrase and author.state is not State.MEMBER:
        raise GinError(N_("A guest can send only the phrases"))
    if any(chat.count_since(tx, account, now() - seconds) >= most for most, seconds in rate_limit.CHAT):
        raise GinError(N_("That is too many messages: wait a little"))
    chat.add(tx, room, account, ChatLine(author.name, text, is_phrase))


def _set_relation(tx: Transaction, account: int, name: str, relation: Relation | None) -> None:
    other = accounts.named(tx, name).id
    if other == account:
        raise GinError(N_("That is you"))
    chat.set_relation(tx, accounts.active(tx, account).id, other, relation)
    if relation is Relation.BLOCKED:
        challenges.withdraw(tx, other, account)
        challenges.withdraw(tx, account, other)
