"""The fork server: a process that imports and runs the app once, and then forks a process for each player.

It is a new interpreter, not a fork of the server, so it has never held a key or a card.
docs/architecture.md says why it is not the one in `multiprocessing`.
"""

import gc
import os
import select
import signal
import socket
import struct
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

from gintui.bots.cores import lower_priority
from gintui.server.log import log_fault, log_to

REQUEST = struct.Struct("!q")
"""To the fork server: a job number. With a terminal and a socket it starts a process; alone, it kills it."""
EXIT_REPORT = struct.Struct("!qq")
"""From the fork server: a job number and its exit status."""
READY = 0

# The server carries every session, so it has priority over any one player.
_NICENESS = 10


class ExitStatus(IntEnum):
    DONE = 0
    FAULT = 1
    OUT_OF_MEMORY = 3


def run(warm_up: Callable[[], None], play: Callable[[socket.socket], int]) -> None:
    """Serve the socket that the first argument names until it closes, and then kill every child."""
    server = socket.socket(fileno=int(sys.argv[1]))
    log_to(sys.stderr)
    # A service manager may signal the whole group, and then the server says when to stop.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    warm_up()
    gc.collect()
    # A garbage collection in a child would write to, and so copy, every page that it shares.
    gc.freeze()
    jobs: dict[int, int] = {}
    try:
        with suppress(ConnectionError):
            _serve(server, jobs, play)
    finally:
        for process in jobs:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _serve(server: socket.socket, jobs: dict[int, int], play: Callable[[socket.socket], int]) -> None:
    signalled, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    # A report waits until there is room, because the server may itself be waiting to send a request.
    reports = deque([EXIT_REPORT.pack(READY, 0)])
    while True:
        readable, writable, _ = select.select([server.fileno(), signalled], [server] if reports else [], [])
        if writable:
            server.sendall(reports.popleft())
        if signalled in readable:
            os.read(signalled, 4096)
            while jobs and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                reports.append(EXIT_REPORT.pack(jobs.pop(ended[0]), os.waitstatus_to_exitcode(ended[1])))
        if server.fileno() not in readable:
            continue
        request, descriptors, _flags, _address = socket.recv_fds(server, REQUEST.size, 2)
        if not request:
            return
        (job,) = REQUEST.unpack(request)
        if not descriptors:
            for process in (process for process, held in jobs.items() if held == job):
                os.kill(process, signal.SIGKILL)
            continue
        try:
            jobs[os.fork() or _run_child(play, descriptors, (server.fileno(), signalled, wake))] = job
        except OSError as error:
            log_fault("starting a player's process", error)
            reports.append(EXIT_REPORT.pack(job, ExitStatus.FAULT))
        for descriptor in descriptors:
            os.close(descriptor)


def _yield_to_the_server() -> None:
    lower_priority(_NICENESS)
    if sys.platform == "linux":
        with suppress(OSError):
            # Otherwise each key that the server passes on would preempt the server itself.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _run_child(play: Callable[[socket.socket], int], given: list[int], private: tuple[int, ...]) -> NoReturn:
    status: int = ExitStatus.FAULT
    try:
        terminal, link = given
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        for descriptor in private:
            os.close(descriptor)
        log_to(os.fdopen(os.dup(2), "w", encoding="utf-8"))
        os.login_tty(terminal)
        # Textual prints a fault there with every local variable.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        _yield_to_the_server()
        status = play(socket.socket(fileno=link))
    except MemoryError:
        status = ExitStatus.OUT_OF_MEMORY
    except BaseException as error:  # noqa: BLE001 (a child must never return into the fork server's loop)
        log_fault("a player's process", error)
    finally:
        os._exit(status)
