"""A real `gintui serve` on loopback, and two kinds of client: OpenSSH on a terminal, and asyncssh."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import asyncssh
import psutil

from gintui import load
from gintui.server.data_folder import ServerData
from tests.support.matches import ROOT
from tests.support.terminal import Terminal

_SSH_OPTIONS = ("IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=yes", "LogLevel=ERROR")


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
        "from msgspec.structs import replace; from gintui.server import serving; serve = serving.serve\n"
        f"serving.serve = lambda setup, *rest: serve(replace(setup, player_module={module!r}), *rest)"
    )


class Server:
    def __init__(self, folder, *flags, prelude=""):
        """`prelude` is Python that the server's process runs first."""
        self.folder, self._flags, self._prelude = folder, flags, prelude
        self.data, self.port = ServerData(folder / "home" / "server"), 0
        self.environment = {
            "PATH": os.environ["PATH"],
            "GINTUI_HOME": str(folder / "home"),
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(ROOT),
        }
        folder.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self):
        program = f"{self._prelude}\nfrom gintui.cli.main import main\nraise SystemExit(main())"
        flags = ("--port", self.port, "--pace", "instant", *self._flags)
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", program, "serve", *map(str, flags)],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        with self.process.stdout as announcement:
            self.announced = "".join(announcement.readline() for _ in range(3))
        assert "ssh -p" in self.announced, self.log
        self.port = int(re.search(r"ssh -p (\d+)", self.announced)[1])
        known = self.folder / "known_hosts"
        # Written once, so that a host key that changed would fail every later login.
        if not known.exists():
            public = asyncssh.read_private_key(self.data.host_key).export_public_key().decode()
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
        """The nursery, and then the players' processes."""
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def duel(self):
        (path,) = self.data.root.glob("duels/*.json")
        return load(path).match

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
                assert data, f"ended without {words!r}: {self.output[-300:]}"
                self.output += data
        return True


@contextmanager
def slow_line(port, round_trip):
    """Yields a port on loopback that leads to this one, with half of the round trip added each way."""
    loop = asyncio.new_event_loop()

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

    listener = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield listener.sockets[0].getsockname()[1]
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result(30)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
