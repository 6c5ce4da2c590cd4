"""A player's process: the same app as at home, on the account's own folder."""

import asyncio
import os
import resource
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

from gintui.server.client.connection import Connection
from gintui.server.client.library import RemoteLibrary, remove_trash_and_locks
from gintui.server.client.lobby import RemoteLobby
from gintui.server.client.rollouts import RemoteRollouts
from gintui.server.client.warm_up import warm_up
from gintui.server.rpc.framing import read_message
from gintui.server.rpc.protocol import SessionInfo, ToPlayer
from gintui.server.sessions import forkserver
from gintui.server.sessions.forkserver import ExitStatus
from gintui.storage.folders import Folders
from gintui.text.i18n import locale_is_utf8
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
    # With relative paths, no message can show where the server keeps its data.
    os.chdir(info.folder)
    folders, connection = Folders(Path(), Path()), Connection(reader, writer)
    remove_trash_and_locks(folders)
    lobby = RemoteLobby(connection, info.name, info.is_guest)
    library = RemoteLibrary(folders, info.defaults, connection, lobby)
    app = GinApp(library, lobby=lobby, ascii_only=not locale_is_utf8())
    app.rollouts = RemoteRollouts(connection)
    listening = asyncio.create_task(connection.listen())
    listening.add_done_callback(lambda _: app.exit())
    memory_check = asyncio.create_task(_limit_memory(info.max_memory))
    await app.run_async()
    memory_check.cancel()
    fault = app.fault or (listening.exception() if listening.done() else None)
    if fault:
        raise fault
    return ExitStatus.UNSAVED if app.unsaved else ExitStatus.DONE


async def _limit_memory(megabytes: int) -> None:
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, ((megabytes + _RESERVED_MEGABYTES) * _MEGABYTE,) * 2)
    unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= megabytes * _MEGABYTE:
        await asyncio.sleep(_MEMORY_CHECK_SECONDS)
    os._exit(ExitStatus.OUT_OF_MEMORY)


if __name__ == "__main__":
    forkserver.run(warm_up, play)
