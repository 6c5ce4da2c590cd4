"""What runs for each connection: the same app as at home, on the account's own folder."""

import asyncio
import os
import resource
import socket
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from textual.pilot import Pilot

from gintui.bots.levels import LEVELS
from gintui.engine.errors import GinError
from gintui.play.local_library import LocalLibrary
from gintui.play.pace import PACES
from gintui.server.sessions import forkserver as nursery
from gintui.server.rpc.protocol import Admission, ToPlayer
from gintui.server.sessions.forkserver import Status
from gintui.server.client.connection import Link, RemoteLobby
from gintui.server.client.library import DUEL_LIST, RemoteLibrary
from gintui.server.rpc.framing import decoder_for, read_message
from gintui.storage.folders import Folders
from gintui.text.i18n import locale_is_utf8
from gintui.ui import routes
from gintui.ui.app import GinApp

_MEGABYTE = 1 << 20
# Threads' stacks and numpy's buffers are reserved but barely touched, so the system's own cap lies higher.
_RESERVED_MEGABYTES = 256
_SECONDS_BETWEEN_WEIGHINGS = 1


def warm_up() -> None:
    """Import and draw once, so that the players share those pages and none of them waits for it."""

    async def look_around(pilot: Pilot[object]) -> None:
        await pilot.press("enter", "enter", "right", "s")
        pilot.app.exit()

    routes.import_all()
    # Without its weights the rest of the game goes on, and says so when they are wanted.
    with suppress(GinError):
        for level in LEVELS.values():
            level.prepare()
    for module in ("gintui.review.deals", "wcwidth"):
        import_module(module)
    for kind in (ToPlayer, DUEL_LIST):
        decoder_for(kind)
    os.environ["TERM"] = "xterm-256color"
    with tempfile.TemporaryDirectory() as folder:
        app = GinApp(LocalLibrary(Folders(Path(folder), Path(folder))), pace=PACES["instant"])
        app.run(headless=True, size=(80, 24), auto_pilot=look_around)
    del os.environ["TERM"]


def play(link: socket.socket) -> int:
    return asyncio.run(_play(link))


async def _play(connection: socket.socket) -> int:
    reader, writer = await asyncio.open_unix_connection(sock=connection)
    admission = await read_message(reader, ToPlayer)
    if not isinstance(admission, Admission):
        return Status.DONE
    os.environ.update(admission.environment)
    time.tzset()
    # With relative paths, no message can show where the server keeps its data.
    os.chdir(admission.folder)
    link = Link(reader, writer)
    lobby = RemoteLobby(link, admission.name, admission.is_guest)
    library = RemoteLibrary(Folders(Path(), Path()), admission.defaults, link, lobby)
    app = GinApp(library, lobby=lobby, ascii_only=not locale_is_utf8())
    listening = asyncio.create_task(link.listen())
    listening.add_done_callback(lambda _: app.exit())
    weighing = asyncio.create_task(_keep_within(admission.max_memory))
    await app.run_async()
    weighing.cancel()
    fault = app.fault or (listening.exception() if listening.done() else None)
    if fault:
        raise fault
    return Status.UNSAVED if app.unsaved else Status.DONE


async def _keep_within(megabytes: int) -> None:
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, ((megabytes + _RESERVED_MEGABYTES) * _MEGABYTE,) * 2)
    unit = 1 if sys.platform == "darwin" else 1024
    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit <= megabytes * _MEGABYTE:
        await asyncio.sleep(_SECONDS_BETWEEN_WEIGHINGS)
    os._exit(Status.OUT_OF_MEMORY)


if __name__ == "__main__":
    nursery.run(warm_up, play)
