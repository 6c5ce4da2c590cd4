"""A server's lobby and referee in the test's own process, each player on a real socket pair."""

import asyncio
import secrets
import socket
import tempfile
from contextlib import ExitStack, asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path

from sqlalchemy import text

from gintui import Player
from gintui.engine.moves import Verb, parse_move
from gintui.play.clock import Clock
from gintui.play.club.terms import CASUAL
from gintui.play.lobby import Notice
from gintui.play.seat import GoOn, Play
from gintui.server import admission
from gintui.server.accounts.model import Login, PublicKey
from gintui.server.background import or_catch_up_later
from gintui.server.client.connection import Connection
from gintui.server.client.documents import RemoteDocuments
from gintui.server.client.library import RemoteLibrary
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.rollouts import RemoteRollouts
from gintui.server.config import Config, Limits
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, matches
from gintui.server.db import terms as term_rows
from gintui.server.db.opening import open_database
from gintui.server.matches.creation import create_match
from gintui.server.packed_match import Packer
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.handlers import RpcHandler
from gintui.server.services import Services
from gintui.server.upkeep import Upkeep
from gintui.storage.folders import Folders
from gintui.storage.load_match import decode
from gintui.storage.settings import Settings
from gintui.text.phrases import explain, plain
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


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        with open_database(data := DataFolder(Path(folder)), None):
            pass
        return data.database.read_bytes()


def with_empty_database(data):
    """A copy is ten times quicker than the migrations."""
    data.root.mkdir(parents=True, exist_ok=True)
    if not data.database.exists():
        data.database.write_bytes(_empty_database())
    return data


class _Rows:
    """Calls a module's queries, each in a transaction of its own."""

    def __init__(self, club, module):
        self._club, self._module = club, module

    def __getattr__(self, name):
        return partial(self._club.at_once, getattr(self._module, name))


class Club:
    """One node. With a `url`, call `listen` to hear the others."""

    def __init__(self, root, url=None, config=None, **limits):
        self.data, self.url, self._stack = DataFolder(root), url, ExitStack()
        self.config = config or Config(limits=Limits(**{"max_new_accounts": 10_000} | limits))
        if not url:
            with_empty_database(self.data)
        self.database = self._stack.enter_context(open_database(self.data, url))
        self.services = Services(self.data, self.database, self.config.limits)
        self.accounts, self.upkeep = _Rows(self, accounts), Upkeep(self.services)
        self._members, self._listening = [], None

    def at_once(self, work, *arguments, **options):
        """No node is told."""
        with self.database.transaction() as tx:
            return work(tx, *arguments, **options)

    def sql(self, statement, **values):
        with self.database.transaction() as tx:
            result = tx.run(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    async def listen(self):
        from gintui.server.db.listener import listen

        is_listening = asyncio.Event()
        await self.upkeep.start()
        self.services.listeners.append(lambda _event: is_listening.set())
        self._listening = asyncio.create_task(listen(self.database, self.url))
        await asyncio.wait_for(is_listening.wait(), 30)
        return self

    async def enter(self, name, guest=False, network=None, **login):
        login = Login(
            **{"user_name": name, "key": None if guest else key_of(name)} | login,
            address=network or "127.0.0.1",
            network=network,
        )
        self.services.presence.tokens.add(token := secrets.token_hex(4))
        account, welcome = await self.database.write(
            admission.begin_session, login, self.config, token, self.database.node
        )
        self._members.append(member := Member(self, account, login.key, token))
        await member.connect(login, welcome)
        return member

    async def duel(self, first, second, match, days_ago=0, when=None, terms=CASUAL):
        """A match between two members, stopped at this position."""
        duel = await self.database.write(create_match, (first.account, second.account), match.rules, terms)
        when = when or datetime.now(UTC) - timedelta(days=days_ago)
        players = Player(first.account.name), Player(second.account.name)
        packed = Packer(duel).pack(saved(match, players, id=duel, created=when, updated=when))
        await self.database.write(matches.set_summary, duel, packed)
        await self.database.write(term_rows.set_clock, duel, Clock.start(terms.clock, match, (False, False)))
        return duel

    async def wait(self, time, seconds):
        """Lets this much time pass, and does whatever falls due."""
        time.now += seconds
        await self.upkeep.poll()
        await self.services.background.finish()

    def save_of(self, match_id):
        return self.at_once(matches.load, match_id).save

    def put_save(self, match_id, data):
        self.sql("UPDATE matches SET save = :data WHERE id = :id", data=data, id=match_id)

    def on_disk(self, match_id):
        return decode(self.save_of(match_id)).match

    async def close(self):
        with closing(self._stack):
            await self.services.rollouts.aclose()
            for member in self._members:
                await member.drop()
            if self._listening:
                self._listening.cancel()
                await asyncio.wait([self._listening])
            await self.services.background.finish()


class Member:
    def __init__(self, club, account, key, token):
        self.club, self.account, self.key, self.token = club, account, key, token

    async def connect(self, login, welcome):
        club, loop, (ours, theirs) = self.club, asyncio.get_running_loop(), socket.socketpair()
        ends = await asyncio.open_connection(sock=theirs)
        self.handler = RpcHandler(club.services, login, self.account, self.token, *ends)
        self.tap = _RecordingReader()
        transport, protocol = await loop.create_connection(
            lambda: asyncio.StreamReaderProtocol(self.tap), sock=ours
        )
        self.writer = asyncio.StreamWriter(transport, protocol, self.tap, loop)
        self.connection = Connection(self.tap, self.writer)
        self.lobby = RemoteLobby(self.connection, self.account.name, welcome)
        self.folders = Folders(*[club.data.cache_of(self.account.id)] * 2)
        self.answering = asyncio.create_task(self.handler.run())
        self.answering.add_done_callback(lambda _: self.handler.close())
        self.listening = asyncio.create_task(self.connection.listen())
        documents = await RemoteDocuments.fetch(self.connection)
        self.library = RemoteLibrary(self.connection, self.lobby, documents, Settings(), self.folders.data)

    async def caught_up(self):
        """Calls are answered in order, so by now all that was sent before has been done."""
        await self.connection.ask(calls.ToPage("show", "", ""))
        await self.club.services.background.finish()

    async def room(self):
        await self.club.services.background.finish()
        await self.lobby.load()
        await self.notices()
        return self.lobby.state

    async def notices(self):
        await self.caught_up()
        news = [await self.lobby.news() for _ in range(self.connection.news.qsize())]
        return [each for each in news if isinstance(each, Notice)]

    async def told(self):
        return [plain(explain(notice.words)) for notice in await self.notices()]

    async def keep(self, match, **details):
        """Stores a match of the member's own, and returns its id."""
        return await self.library.add(saved(match, **details), secrets.token_bytes(8))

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

    async def drop(self, has_quit=False):
        self.handler.close()
        self.writer.close()
        await asyncio.wait([self.answering, self.listening])
        if self.token in (tokens := self.club.services.presence.tokens):
            tokens.remove(self.token)
            ending = partial(
                self.club.database.write, admission.end_session, self.account.id, self.token, has_quit
            )
            await or_catch_up_later(ending)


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
