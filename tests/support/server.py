"""A server on loopback, in a process or a thread, and two clients: OpenSSH on a terminal, and asyncssh."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import threading
import time
from argparse import Namespace
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import cache, partial
from unittest.mock import patch

import asyncssh
import psutil
from sqlalchemy import text

from gintui.cli.parser import build_parser
from gintui.cli.serve import config_from
from gintui.server import main
from gintui.server.data_folder import DataFolder
from gintui.server.db.database import Access, Database
from gintui.server.db.engines import postgres_engine, sqlite_engine
from gintui.server.log import log, log_to
from gintui.server.services import Services
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.storage.load_match import decode
from tests.support import fixed_cards
from tests.support.club import with_empty_database
from tests.support.matches import ROOT
from tests.support.terminal import Terminal

_SSH_OPTIONS = ("IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=yes", "LogLevel=ERROR")
_decoded = cache(decode)

# asyncssh's client reports whichever it handles first: the server's offer or its hang-up.
NO_COMMON_ALGORITHM = (asyncssh.KeyExchangeFailed, asyncssh.ConnectionLost)


def eventually(condition, timeout=30):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def running(module, folder=ROOT):
    """A prelude that has each connection run this module in place of the game's."""
    return (
        f"import sys; sys.path.append({str(folder)!r})\n"
        "from msgspec.structs import replace; from gintui.server import main; serve = main.serve\n"
        f"main.serve = lambda config, *rest: serve(replace(config, player_module={module!r}), *rest)"
    )


class Server:
    """`gintui serve` in a process of its own."""

    def __init__(self, folder, *flags, prelude="", url=None):
        """`prelude` is Python that the server's process runs first."""
        self.folder, self._prelude, self.url = folder, prelude, url
        self._flags = (
            "--pace",
            "instant",
            "--stop-seconds",
            0,
            *(["--database", url] if url else []),
            *flags,
        )
        self.data, self.port = DataFolder(folder / "home" / "server"), 0
        self.environment = {
            "PATH": os.environ["PATH"],
            "GINTUI_HOME": str(folder / "home"),
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(ROOT),
        }
        folder.mkdir(parents=True, exist_ok=True)
        if not url:
            with_empty_database(self.data)
        self.start()

    def start(self):
        program = f"{self._prelude}\nfrom gintui.cli.main import main\nraise SystemExit(main())"
        flags = ("--port", self.port, *self._flags)
        with (self.folder / "log").open("ab") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-c", program, "serve", *map(str, flags)],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=output,
                text=True,
            )
        with self.process.stdout as announcement:
            self.announced = "".join(announcement.readline() for _ in range(3 + ("--web" in flags)))
        assert "ssh -p" in self.announced, self.log
        self.port = int(re.search(r"ssh -p (\d+)", self.announced)[1])
        self.web_port = next(map(int, re.findall(r"http://.*:(\d+)/", self.announced)), None)
        self._trust_host_key()

    def _trust_host_key(self):
        known = self.folder / "known_hosts"
        # Written once, so that a host key that changed would fail every later login.
        if not known.exists():
            public = self.host_key.export_public_key().decode()
            known.write_text(f"[127.0.0.1]:{self.port} {public}")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    @property
    def family(self):
        """The fork server, and then the players' processes."""
        return psutil.Process(self.process.pid).children(recursive=True)

    def sql(self, query):
        engine = postgres_engine(self.url) if self.url else sqlite_engine(self.data.database)
        with closing(Database(engine)) as database, database.transaction(Access.READ) as tx:
            return [tuple(row) for row in tx.run(text(query))]

    @property
    def host_key(self):
        return asyncssh.import_private_key(
            self.sql("SELECT value FROM server_values WHERE name = 'host_key'")[0][0]
        )

    def matches(self, condition="true"):
        return [_decoded(save).match for (save,) in self.sql(f"SELECT save FROM matches WHERE {condition}")]

    @property
    def duel(self):
        (match,) = self.matches("is_refereed")
        return match

    def key(self, name):
        path = self.folder / f"id_{name.encode().hex()}"
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            key.write_private_key(path)
            key.write_public_key(f"{path}.pub")
            path.chmod(0o600)
        return path

    def ssh_command(self, name, *options, key=True, port=None):
        """`key` may also be another player's name, or False for none."""
        identity = self.key(name if key is True else key) if key else "none"
        settings = (
            *_SSH_OPTIONS,
            f"IdentityFile={identity}",
            f"UserKnownHostsFile={self.folder}/known_hosts",
            f"HostKeyAlias=[127.0.0.1]:{self.port}",
        )
        settings = [f"-o{setting}" for setting in settings]
        return [
            "ssh",
            "-F",
            "none",
            "-p",
            str(port or self.port),
            "-l",
            name,
            *settings,
            *options,
            "127.0.0.1",
        ]

    def ssh(self, name, *options, key=True, port=None, **terminal):
        return Terminal(program=self.ssh_command(name, *options, key=key, port=port), **terminal)

    async def run(self, name, command, data=b"", **options):
        async with self.connection(name, **options) as connection:
            return await connection.run(
                command, input=data or None, stdin=asyncssh.DEVNULL, encoding=None, timeout=60
            )

    @asynccontextmanager
    async def connection(self, name, **options):
        keys = options.pop("client_keys") if "client_keys" in options else [self.key(name)]
        defaults = {"client_keys": keys, "known_hosts": str(self.folder / "known_hosts")}
        async with asyncssh.connect(
            "127.0.0.1", self.port, username=name, config=None, agent_path=None, **defaults | options
        ) as connection:
            yield connection

    @asynccontextmanager
    async def client(self, name, size=(80, 24), env=(), window=1 << 21, term="xterm-256color", **options):
        async with self.connection(name, **options) as connection:
            yield Client(
                await connection.create_process(
                    term_type=term,
                    term_size=size,
                    env=env,
                    window=window,
                    encoding=None,
                    stderr=asyncssh.STDOUT,
                )
            )


class ThreadServer(Server):
    """The same server in this process. It starts in milliseconds, and a test can patch its clock."""

    def __init__(self, loop, forkserver, folder, *flags, url=None):
        self._loop, self._forkserver = loop, forkserver
        super().__init__(folder, *flags, url=url)

    def start(self):
        flags = map(str, ("serve", "--port", 0, *self._flags))
        config = config_from(build_parser().parse_args(flags, Namespace(lang=None, ascii=False)))
        port, self._stopping = Future(), asyncio.Queue()
        self._running = asyncio.run_coroutine_threadsafe(self._run(config, port.set_result), self._loop)
        self.port, self.web_port = wait([port, self._running], 60, FIRST_COMPLETED).done.pop().result()
        self._trust_host_key()

    def stop(self):
        self._loop.call_soon_threadsafe(self._stopping.put_nowait, signal.SIGTERM)
        self._running.result(30)

    @property
    def family(self):
        forkserver = psutil.Process(self._forkserver._process.pid)
        return [forkserver, *forkserver.children()]

    async def _run(self, config, announce):
        with (
            (self.folder / "log").open("a", encoding="utf-8") as output,
            patch.multiple(log, handlers=[], propagate=True),
            main.opened(config, self.data) as database,
        ):
            log_to(output)
            services = Services(self.data, database, config.limits)
            await main.run(
                config, services, self._forkserver, lambda port, _, web: announce((port, web)), self._stopping
            )


@contextmanager
def thread_servers():
    """Yields a function that starts a `ThreadServer`. They share one fork server, so run one at a time."""
    forkserver = ForkServer(fixed_cards.__name__)
    with _loop_in_a_thread() as loop:
        loop.set_exception_handler(main._log_unhandled)
        try:
            yield partial(ThreadServer, loop, forkserver)
        finally:
            asyncio.run_coroutine_threadsafe(forkserver.aclose(), loop).result(30)


@contextmanager
def _loop_in_a_thread():
    with closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield loop
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


class Client:
    """Reads only when asked, so it can also be a client that has stalled."""

    def __init__(self, process):
        self.process, self.output = process, b""

    def send(self, keys):
        self.process.stdin.write(keys.encode())

    async def sees(self, words):
        """In what has arrived since the last words were seen."""
        start = len(self.output)
        async with asyncio.timeout(30):
            while words.encode() not in self.output[start:]:
                data = await self.process.stdout.read(1 << 16)
                start = max(start, len(self.output) - len(words.encode()))
                assert data, f"ended without {words!r}: {self.output[-300:]}"
                self.output += data
        return True


@contextmanager
def slow_line(port, round_trip):
    """Yields a port on loopback that leads to this one, with half of the round trip added each way."""

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                loop.call_later(round_trip / 2, writer.write, data)
        await asyncio.sleep(round_trip)
        writer.close()

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    async def close():
        listener.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    with _loop_in_a_thread() as loop:
        starting = asyncio.start_server(connect, "127.0.0.1", 0)
        listener = asyncio.run_coroutine_threadsafe(starting, loop).result(30)
        try:
            yield listener.sockets[0].getsockname()[1]
        finally:
            asyncio.run_coroutine_threadsafe(close(), loop).result(30)
