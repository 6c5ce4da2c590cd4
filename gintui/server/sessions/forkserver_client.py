"""The server's handle on the nursery: starts players' processes, ends them, and hears how they ended."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from itertools import count

from gintui.engine.errors import N_, GinError
from gintui.server.log import log
from gintui.server.sessions.forkserver import ORDER, READY, REPORT, Status

# A player's process sees nothing else of the operator's environment.
_INHERITED = ("PATH", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
_ENVIRONMENT = {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
_SECONDS_TO_TAKE_AN_ORDER = 5


class Processes:
    def __init__(self, player_module: str) -> None:
        self._player_module = player_module
        self._tickets = count(READY + 1)
        self._endings: dict[int, asyncio.Future[int]] = {}
        self._socket: socket.socket | None = None
        self._nursery: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()

    async def get_ready(self) -> None:
        """Start the nursery, unless it is running."""
        async with self._starting:
            if self._socket:
                return
            loop = asyncio.get_running_loop()
            ours, theirs = socket.socketpair()
            inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
            with theirs:
                self._nursery = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", self._player_module, str(theirs.fileno())),
                    stdin=asyncio.subprocess.DEVNULL,
                    stdout=asyncio.subprocess.DEVNULL,
                    env=inherited
                    | _ENVIRONMENT
                    | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            ours.settimeout(_SECONDS_TO_TAKE_AN_ORDER)
            self._socket, self._endings[READY] = ours, (ready := loop.create_future())
            loop.add_reader(ours, self._read_report)
            if await ready != Status.DONE:
                raise GinError(N_("The server could not start a process for players"))

    def start(self, terminal: int, link: socket.socket) -> tuple[int, asyncio.Future[int]]:
        """Returns a ticket, and the process's exit status once it has wholly gone."""
        ticket = next(self._tickets)
        ending = self._endings[ticket] = asyncio.get_running_loop().create_future()
        self._order(ticket, [terminal, link.fileno()])
        return ticket, ending

    def end(self, ticket: int) -> None:
        """Without warning, which is safe because every move that was shown is on disk."""
        if ticket in self._endings:
            self._order(ticket, [])

    async def close(self) -> None:
        self._let_go()
        if self._nursery:
            await self._nursery.wait()

    def _order(self, ticket: int, descriptors: list[int]) -> None:
        with suppress(OSError):
            if self._socket:
                socket.send_fds(self._socket, [ORDER.pack(ticket)], descriptors)
                return
        self._let_go()

    def _read_report(self) -> None:
        assert self._socket
        with suppress(OSError):
            if report := self._socket.recv(REPORT.size):
                ticket, status = REPORT.unpack(report)
                self._endings.pop(ticket).set_result(status)
                return
        log.error("the process that starts players has ended; the next connection starts another")
        self._let_go()

    def _let_go(self) -> None:
        """Any process that is left ends when its terminal closes."""
        if self._socket:
            asyncio.get_running_loop().remove_reader(self._socket)
            self._socket.close()
        self._socket, endings, self._endings = None, self._endings, {}
        for ending in endings.values():
            ending.set_result(Status.FAULT)
