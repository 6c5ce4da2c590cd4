"""Runs one player's process and answers its calls, until it exits or the session ends."""

import asyncio
import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import Notice
from gintui.server.rpc.handlers import RpcHandler
from gintui.server.rpc.protocol import SessionInfo
from gintui.server.sessions.forkserver import ExitStatus
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.server.terminal.base import Terminal
from gintui.storage.atomic_write import remove_all_leftovers
from gintui.text.phrases import Reason

FAULT = N_("Sorry, the game stopped through a fault. Every move is saved: connect again to go on")
_EXIT_MESSAGES: dict[int, str] = {
    ExitStatus.OUT_OF_MEMORY: N_("The game went over this server's limit of {megabytes} MB of memory"),
}
_SECONDS_TO_EXIT = 3


async def run_player(
    forkserver: ForkServer,
    terminal: Terminal,
    info: SessionInfo,
    greeting: Reason | None,
    handler_for: Callable[[asyncio.StreamReader, asyncio.StreamWriter], RpcHandler],
) -> bool:
    """True if the player's key has joined another account. Raises any message for the player."""
    await forkserver.ensure_running()
    ours, theirs = socket.socketpair()
    handler, status = handler_for(*await asyncio.open_unix_connection(sock=ours)), None
    try:
        handler.send(info)
        terminal.tell = lambda words: handler.send(Notice(words, rings=False))
        terminal.waited_until, handler.send_to_page = handler.waited_until, terminal.send_to_page
        if greeting:
            terminal.tell(greeting)
        with theirs:
            child_end = terminal.open_terminal()
            job, exited = forkserver.start(child_end, theirs)
            os.close(child_end)
        answering = asyncio.create_task(handler.run())
        await _first_of(exited, terminal.stopped, answering)
        if not handler.has_linked:
            # A process that has closed its socket is about to exit.
            await _first_of(exited, terminal.stopped, timeout=_SECONDS_TO_EXIT)
        forkserver.kill(job)
        handler.close()
        status = await exited
        await answering
        # The process may have been killed in the middle of a write.
        if not info.command:
            await asyncio.to_thread(remove_all_leftovers, Path(info.cache_folder))
    finally:
        handler.close()
        terminal.close_terminal(was_restored=status == ExitStatus.DONE)
    if terminal.stopped.done() and (reason := terminal.stopped.result()):
        raise reason
    if handler.failure:
        raise handler.failure.as_error()
    if not (handler.has_linked or terminal.stopped.done() or status == ExitStatus.DONE):
        raise GinError(_EXIT_MESSAGES.get(status, FAULT), megabytes=info.max_memory)
    return handler.has_linked


async def _first_of(*futures: asyncio.Future[Any], timeout: float | None = None) -> None:
    await asyncio.wait(futures, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
