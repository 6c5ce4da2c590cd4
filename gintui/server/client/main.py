"""A player's process: the same app or plain lines as at home, or one command."""

import asyncio
import os
import resource
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from gintui.engine.errors import GinError
from gintui.server.client.browser import BrowserApp
from gintui.server.client.commands import output_of
from gintui.server.client.connection import Connection
from gintui.server.client.documents import RemoteDocuments
from gintui.server.client.library import RemoteLibrary
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.plain import play_in_lines
from gintui.server.client.rollouts import RemoteRollouts
from gintui.server.client.warm_up import warm_up
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import read_message
from gintui.server.rpc.protocol import SessionInfo, ToPlayer
from gintui.server.sessions import forkserver
from gintui.server.sessions.forkserver import ExitStatus
from gintui.storage.settings import language_for, wants_plain_lines
from gintui.text.i18n import locale_is_utf8, set_language
from gintui.text.phrases import Reason
from gintui.ui.app import GinApp

_MEGABYTE = 1 << 20
# Threads' stacks and numpy's buffers are reserved but barely touched, so the system's limit is set higher.
_RESERVED_MEGABYTES = 256
_MEMORY_CHECK_SECONDS = 3


def play(link: socket.socket) -> int:
    return asyncio.run(_play(link))


async def _play(link: socket.socket) -> int:
    reader, writer = await asyncio.open_unix_connection(sock=link)
    info = await read_message(reader, ToPlayer)
    if not isinstance(info, SessionInfo):
        return ExitStatus.DONE
    os.environ.update(info.environment)
    time.tzset()
    connection = Connection(reader, writer)
    lobby, listening = (
        RemoteLobby(connection, info.name, info.welcome),
        asyncio.create_task(connection.listen()),
    )
    memory_check = asyncio.create_task(_limit_memory(info.max_memory))
    try:
        documents = await RemoteDocuments.fetch(connection)
        library = RemoteLibrary(connection, lobby, documents, info.defaults, Path(info.cache_folder))
        if info.command:
            set_language(language_for(library.settings, None, ascii_only=False))
            with open(sys.stdout.fileno(), "wb", closefd=False) as output:
                output.write(await output_of(info.command, library))
            return ExitStatus.DONE
    except GinError as error:
        with suppress(GinError):
            await connection.ask(calls.Failed(Reason.of(error)))
        return ExitStatus.DONE
    if info.link is not None:
        app: GinApp = BrowserApp(library, lobby, connection, info.link)
    elif wants_plain_lines(library.settings):
        await play_in_lines(library, lobby, listening)
        return ExitStatus.DONE
    else:
        app = GinApp(library, lobby=lobby, ascii_only=not locale_is_utf8())
    app.rollouts = RemoteRollouts(connection)
    listening.add_done_callback(lambda _: app.exit())
    await app.run_async()
    memory_check.cancel()
    fault = app.fault or (listening.exception() if listening.done() else None)
    if fault:
        raise fault
    return ExitStatus.DONE


async def _limit_memory(megabytes: int) -> None:
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, ((megabytes + _RESERVED_MEGABYTES) * _MEGABYTE,) * 2)
    unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= megabytes * _MEGABYTE:
        await asyncio.sleep(_MEMORY_CHECK_SECONDS)
    os._exit(ExitStatus.OUT_OF_MEMORY)


if __name__ == "__main__":
    forkserver.run(warm_up, play)
