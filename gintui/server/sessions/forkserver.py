"""The process from which every player's is forked, with the app already imported and run once.

It is started afresh rather than forked from the server, so it has never held a key or another's cards.
"""

import gc
import os
import select
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

from gintui.server.log import log_fault, log_to

ORDER = struct.Struct("!q")
"""To the nursery: a ticket. With a terminal and a link attached it starts a process; alone, it ends it."""
REPORT = struct.Struct("!qq")
"""From the nursery: a ticket, and how its process ended."""
READY = 0

# The server relays for everyone, so it goes before any one player.
_NICENESS = 5


class Status(IntEnum):
    DONE = 0
    FAULT = 1
    OUT_OF_MEMORY = 3
    UNSAVED = 4


def run(warm_up: Callable[[], None], play: Callable[[socket.socket], int]) -> None:
    """Serve the socket that the first argument names until the server goes, however it goes."""
    server = socket.socket(fileno=int(sys.argv[1]))
    log_to(sys.stderr)
    # A service manager may signal the whole group, and then the server says when to stop.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    warm_up()
    gc.collect()
    # A collection in a child would write to, and so copy, every page that it shares.
    gc.freeze()
    tickets: dict[int, int] = {}
    try:
        with suppress(ConnectionError):
            _take_orders(server, tickets, play)
    finally:
        for process in tickets:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _take_orders(
    server: socket.socket, tickets: dict[int, int], play: Callable[[socket.socket], int]
) -> None:
    signalled, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    server.sendall(REPORT.pack(READY, 0))
    while True:
        if signalled in select.select([server.fileno(), signalled], [], [])[0]:
            os.read(signalled, 4096)
            while tickets and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                server.sendall(REPORT.pack(tickets.pop(ended[0]), os.waitstatus_to_exitcode(ended[1])))
            continue
        order, descriptors, _flags, _address = socket.recv_fds(server, ORDER.size, 2)
        if not order:
            return
        (ticket,) = ORDER.unpack(order)
        if not descriptors:
            for process in (process for process, held in tickets.items() if held == ticket):
                os.kill(process, signal.SIGKILL)
            continue
        try:
            tickets[os.fork() or _be_player(play, descriptors, (server.fileno(), signalled, wake))] = ticket
        except OSError as error:
            log_fault("starting a player's process", error)
            server.sendall(REPORT.pack(ticket, Status.FAULT))
        for descriptor in descriptors:
            os.close(descriptor)


def _be_player(play: Callable[[socket.socket], int], given: list[int], private: tuple[int, ...]) -> NoReturn:
    status: int = Status.FAULT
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
        os.nice(_NICENESS)
        status = play(socket.socket(fileno=link))
    except MemoryError:
        status = Status.OUT_OF_MEMORY
    except BaseException as error:  # noqa: BLE001 (a child must never return into the nursery's loop)
        log_fault("a player's process", error)
    finally:
        os._exit(status)
