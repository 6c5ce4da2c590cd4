"""The server's handle on the fork server: starts and kills players' processes, and gets their exit status."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from itertools import count

from gintui.engine.errors import N_, GinError
from gintui.server.log import log
from gintui.server.sessions.forkserver import EXIT_REPORT, READY, REQUEST, ExitStatus

# A player's process sees nothing else of the operator's environment.
_INHERITED = ("PATH", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")
_ENVIRONMENT = {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
_SEND_TIMEOUT_SECONDS = 5


class ForkServer:
    def __init__(self, player_module: str) -> None:
        self._player_module = player_module
        self._jobs = count(READY + 1)
        self._exits: dict[int, asyncio.Future[int]] = {}
        self._socket: socket.socket | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()

    async def ensure_running(self) -> None:
        async with self._starting:
            if self._socket:
                return
            loop = asyncio.get_running_loop()
            ours, theirs = socket.socketpair()
            inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
            with theirs:
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", self._player_module, str(theirs.fileno())),
                    stdin=asyncio.subprocess.DEVNULL,
                    stdout=asyncio.subprocess.DEVNULL,
                    env=inherited
                    | _ENVIRONMENT
                    | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
            ours.settimeout(_SEND_TIMEOUT_SECONDS)
            self._socket, self._exits[READY] = ours, (ready := loop.create_future())
            loop.add_reader(ours, self._read_report)
            if await ready != ExitStatus.DONE:
                raise GinError(N_("The server could not start a process for players"))

    def start(self, terminal: int, link: socket.socket) -> tuple[int, asyncio.Future[int]]:
        """Returns a job number, and a future of the process's exit status."""
        job = next(self._jobs)
        exited = self._exits[job] = asyncio.get_running_loop().create_future()
        self._request(job, [terminal, link.fileno()])
        return job, exited

    def kill(self, job: int) -> None:
        """SIGKILL is safe, because every move that was shown is in the database."""
        if job in self._exits:
            self._request(job, [])

    async def aclose(self) -> None:
        self._disconnect()
        if self._process:
            await self._process.wait()

    def _request(self, job: int, descriptors: list[int]) -> None:
        with suppress(OSError):
            if self._socket:
                socket.send_fds(self._socket, [REQUEST.pack(job)], descriptors)
                return
        self._disconnect()

    def _read_report(self) -> None:
        assert self._socket
        with suppress(OSError):
            if report := self._socket.recv(EXIT_REPORT.size):
                job, status = EXIT_REPORT.unpack(report)
                self._exits.pop(job).set_result(status)
                return
        log.error("the process that starts players has ended; the next connection starts another")
        self._disconnect()

    def _disconnect(self) -> None:
        """Any process that is left ends when its terminal closes."""
        if self._socket:
            asyncio.get_running_loop().remove_reader(self._socket)
            self._socket.close()
        self._socket, exits, self._exits = None, self._exits, {}
        for exited in exits.values():
            exited.set_result(ExitStatus.FAULT)
