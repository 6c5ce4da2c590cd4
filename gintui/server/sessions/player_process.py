"""One player's process, from its start until it has gone and its link is closed."""

import asyncio
import os
import socket
from collections.abc import Callable
from typing import Any

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import Notice
from gintui.server.rpc.handlers import Desk
from gintui.server.rpc.protocol import Admission
from gintui.server.sessions.forkserver import Status
from gintui.server.sessions.forkserver_client import Processes
from gintui.server.ssh.session import Relay
from gintui.text.phrases import Reason

FAULT = N_("Sorry, the game stopped through a fault. Every move is saved: connect again to go on")
_ENDINGS: dict[int, str] = {
    Status.OUT_OF_MEMORY: N_("The game went over this server's limit of {megabytes} MB of memory"),
    Status.UNSAVED: N_("Sorry, the server could not save your last moves"),
}
_SECONDS_TO_EXIT = 3


async def attend(
    processes: Processes,
    relay: Relay,
    admission: Admission,
    greeting: Reason | None,
    desk_for: Callable[[asyncio.StreamReader, asyncio.StreamWriter], Desk],
) -> int | None:
    """Returns the account that the player's key is to join, if any. Raises what there is to tell them."""
    await processes.get_ready()
    ours, theirs = socket.socketpair()
    desk, status = desk_for(*await asyncio.open_unix_connection(sock=ours)), None
    try:
        desk.send(admission)
        relay.tell = lambda words: desk.send(Notice(words, rings=False))
        if greeting:
            relay.tell(greeting)
        with theirs:
            terminal = relay.open_terminal()
            ticket, ending = processes.start(terminal, theirs)
            os.close(terminal)
        answering = asyncio.create_task(desk.run())
        await _first_of(ending, relay.stopped, answering)
        if not desk.account_to_join:
            # A process that has closed its link is on its way out.
            await _first_of(ending, relay.stopped, timeout=_SECONDS_TO_EXIT)
        processes.end(ticket)
        desk.close()
        status = await ending
        await answering
    finally:
        desk.close()
        relay.close_terminal(left_tidy=status in (Status.DONE, Status.UNSAVED))
    if relay.stopped.done() and (reason := relay.stopped.result()):
        raise reason
    if not (desk.account_to_join or relay.stopped.done() or status == Status.DONE):
        raise GinError(_ENDINGS.get(status, FAULT), megabytes=admission.max_memory)
    return desk.account_to_join


async def _first_of(*futures: asyncio.Future[Any], timeout: float | None = None) -> None:
    await asyncio.wait(futures, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
