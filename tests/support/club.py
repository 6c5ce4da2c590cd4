"""A server's lobby and referee in the test's own process, each player on a real socket pair."""

import asyncio
import socket
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta

from gintui import Player, load, save
from gintui.engine.moves import Verb, parse_move
from gintui.play.lobby import Notice
from gintui.play.seat import GoOn, Play
from gintui.server.accounts.model import Login, PublicKey
from gintui.server.client.connection import Connection
from gintui.server.client.library import RemoteLibrary, remove_trash_and_locks
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.rollouts import RemoteRollouts
from gintui.server.config import Limits
from gintui.server.data_folder import DataFolder
from gintui.server.db.database import Database
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.handlers import RpcHandler
from gintui.server.services import Services
from gintui.storage.settings import Settings
from gintui.ui.app import GinApp
from tests.support.matches import saved
from tests.support.screens import NO_WAITING, User


def key_of(name):
    return PublicKey(f"SHA256:{name.encode().hex()}".ljust(50, "A")[:50], "ssh-ed25519")


def cards_open_to(deal, seat):
    """From the deck and the rules alone, and not from the view, which is what is being tested."""
    known = {*deal.deck[int(seat == deal.dealer) : 20 : 2], deal.deck[20]}
    known |= {each.card for each in deal.events if each.seat == seat or each.verb is Verb.DISCARD}
    known |= {*deal.hands[1 - seat]} if deal.knock or deal.result else set()
    return known - {None}


class _RecordingReader(asyncio.StreamReader):
    """Keeps every byte that the server sends to a player's process."""

    heard = b""

    def feed_data(self, data):
        self.heard += data
        super().feed_data(data)


class Club:
    def __init__(self, root, **limits):
        root.mkdir(parents=True, exist_ok=True)
        self.data = DataFolder(root)
        self.database = Database(self.data.database)
        self.services = Services(self.data, self.database, Limits(**limits))
        self.accounts = self.services.accounts
        self._members = []

    async def enter(self, name, guest=False, network=None):
        key, accounts = None if guest else key_of(name), self.accounts
        account = accounts.create_guest(name) if guest else accounts.by_key(key) or accounts.create(name, key)
        member = Member(self, account, key)
        await member.connect(Login(name, key, network or "127.0.0.1", network))
        self._members.append(member)
        return member

    async def duel(self, first, second, match, days_ago=0, when=None):
        """A match between two members, stopped at this position."""
        duel = await self.services.matches.create((first.account, second.account), match.rules)
        when = when or datetime.now(UTC) - timedelta(days=days_ago)
        players = Player(first.account.name), Player(second.account.name)
        save(saved(match, players, id=duel, created=when, updated=when), self.data.match_path(duel))
        return duel

    def on_disk(self, duel):
        return load(self.data.match_path(duel)).match

    async def close(self):
        with closing(self.database):
            await self.services.rollouts.aclose()
            for member in self._members:
                await member.drop()


class Member:
    def __init__(self, club, account, key):
        self.club, self.account, self.key = club, account, key

    async def connect(self, login):
        club, loop, (ours, theirs) = self.club, asyncio.get_running_loop(), socket.socketpair()
        ends = await asyncio.open_connection(sock=theirs)
        self.handler = RpcHandler(club.services, login, self.account, *ends)
        self.tap = _RecordingReader()
        transport, protocol = await loop.create_connection(
            lambda: asyncio.StreamReaderProtocol(self.tap), sock=ours
        )
        self.writer = asyncio.StreamWriter(transport, protocol, self.tap, loop)
        self.connection = Connection(self.tap, self.writer)
        self.lobby = RemoteLobby(self.connection, self.account.name, self.key is None)
        self.folders = club.data.folders_of(self.account.id)
        remove_trash_and_locks(self.folders)
        self.library = RemoteLibrary(self.folders, Settings(), self.connection, self.lobby)
        self.answering = asyncio.create_task(self.handler.run())
        self.answering.add_done_callback(lambda _: self.handler.close())
        self.listening = asyncio.create_task(self.connection.listen())
        await self.caught_up()

    async def caught_up(self):
        """Calls are answered in order, so by now all that was sent before has been done."""
        await self.connection.ask(calls.WatchLobby(self.lobby._watching))

    async def room(self):
        self.lobby.watch(False)
        self.lobby.watch(True)
        await self.notices()
        return self.lobby.state

    async def notices(self):
        await self.caught_up()
        news = [await self.lobby.news() for _ in range(self.connection.news.qsize())]
        return [each for each in news if isinstance(each, Notice)]

    async def sit(self, duel):
        return Chair(self, await self.library.resume(duel))

    async def matches(self):
        return (await self.library.matches()).matches

    @asynccontextmanager
    async def playing(self, size=(80, 24), **options):
        app = GinApp(self.library, lobby=self.lobby, pace=NO_WAITING, **options)
        app.rollouts = RemoteRollouts(self.connection)
        async with app.run_test(size=size) as pilot:
            user = ServedUser(pilot, self)
            await user.settle()
            yield user

    async def drop(self):
        self.handler.close()
        self.writer.close()
        await asyncio.wait([self.answering, self.listening])


class Chair:
    """A seat at a duel, with the latest that it was shown."""

    def __init__(self, member, seat):
        self.member, self.seat, self.update = member, seat, None

    async def look(self):
        await self.member.caught_up()
        while self.update is None or not self.seat.updates.empty():
            self.update = await self.seat.receive()
        return self.update

    async def send(self, request):
        self.seat.send(request)
        return await self.look()

    async def play(self, move):
        move = parse_move(move) if isinstance(move, str) else move
        return await self.send(Play((await self.look()).revision, move))

    async def go_on(self):
        return await self.send(GoOn((await self.look()).revision))


class ServedUser(User):
    def __init__(self, pilot, member):
        super().__init__(pilot, member.folders)
        self.member = member

    async def settle(self):
        for _ in range(2):
            await self.pause(0)
            if not self.member.answering.done():
                await self.member.caught_up()
        await super().settle()
