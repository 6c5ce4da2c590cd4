"""Starts the server, runs it until it is signalled, and stops it."""

import asyncio
import errno
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, aclosing, closing, contextmanager, nullcontext
from typing import Any, TypeAlias

import asyncssh

from gintui.engine.errors import N_, GinError, excerpt
from gintui.server.config import Config
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts
from gintui.server.db.database import Access, Database
from gintui.server.db.events import Event, EverythingChanged
from gintui.server.db.opening import open_database
from gintui.server.log import log, log_fault, log_to
from gintui.server.open_files import raise_open_files_limit
from gintui.server.services import Services
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.server.sessions.manager import SessionManager
from gintui.server.ssh import keys
from gintui.server.ssh.auth import SSH_OPTIONS, Authenticator
from gintui.server.ssh.authorized_keys import read_authorized_keys
from gintui.server.ssh.transport import LimitedTunnel, accept_any_user_name
from gintui.server.upkeep import as_a_node

Announce: TypeAlias = Callable[[int, str, int | None], None]
"""Gets the port, the host key's fingerprint and any web port, once players can connect."""


def serve(config: Config, data: DataFolder, announce: Announce) -> None:
    log_to(sys.stderr)
    os.umask(0o077)
    raise_open_files_limit()
    if config.authorized_keys:
        read_authorized_keys(config.authorized_keys)
    with opened(config, data) as database:
        asyncio.run(_run_until_signalled(config, Services(data, database, config.limits), announce))


@contextmanager
def opened(config: Config, data: DataFolder) -> Iterator[Database]:
    """SQLite cannot tell one node of another's moves, so only one may use it."""
    data.create()
    with (
        nullcontext() if config.database else data.lock(),
        open_database(data, config.database, has_lock=not config.database) as database,
    ):
        with database.transaction(Access.READ) as tx:
            known = accounts.ids(tx)
        data.remove_caches_except(known)
        if not known and data.ledger.exists():
            log.warning("this database has no accounts, though the folder has had a server before")
        yield database


async def _run_until_signalled(config: Config, services: Services, announce: Announce) -> None:
    loop, signals = asyncio.get_running_loop(), asyncio.Queue[int]()
    loop.set_exception_handler(_log_unhandled)

    def on_signal(number: int, _frame: object) -> None:
        # The handlers outlive the loop, while the database closes.
        if not loop.is_closed():
            loop.call_soon_threadsafe(signals.put_nowait, number)

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # Under nohup a hangup stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            # asyncio's own handlers lose a signal when other threads have filled the loop's wake-up pipe.
            signal.signal(number, on_signal)
    # Otherwise each full garbage collection would scan every imported object, and delay all players.
    gc.freeze()
    async with aclosing(ForkServer(config.player_module)) as forkserver:
        await run(config, services, forkserver, announce, signals)
    log.info("stopped")


async def run(
    config: Config,
    services: Services,
    forkserver: ForkServer,
    announce: Announce,
    signals: asyncio.Queue[int],
) -> None:
    """The first signal warns the players, and a second stops the server at once."""
    key = await services.database.write(keys.host_key, services.data.host_key)
    sessions = SessionManager(config, services, forkserver)
    # The pages' sockets close last, so that their players are told why.
    async with (
        as_a_node(services, config.database),
        aclosing(services.rollouts),
        AsyncExitStack() as web,
        aclosing(sessions),
    ):
        with closing(await _listen(config, key, services, sessions)) as listener:
            _follow_host_key(services, listener, key)
            web_port = await _listen_for_browsers(config, services, sessions, web)
            await forkserver.ensure_running()
            announce(listener.get_port(), key.get_fingerprint(), web_port)
            await signals.get()
        waits = [
            asyncio.create_task(each) for each in (sessions.warn_of_stop(config.stop_seconds), signals.get())
        ]
        for unfinished in (await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED))[1]:
            unfinished.cancel()


def _follow_host_key(services: Services, listener: asyncssh.SSHAcceptor, key: asyncssh.SSHKey) -> None:
    """A backup that is restored brings its own."""

    async def take_up() -> None:
        nonlocal key
        if (stored := await services.database.read(keys.host_key, services.data.host_key)) != key:
            listener.update(server_host_keys=[key := stored])
            log.info("the host key is now %s", key.get_fingerprint())

    def handle(event: Event) -> None:
        if isinstance(event, EverythingChanged):
            services.background.start(take_up)

    services.listeners.append(handle)


async def _listen(
    config: Config, key: asyncssh.SSHKey, services: Services, sessions: SessionManager
) -> asyncssh.SSHAcceptor:
    accept_any_user_name()
    options: dict[str, Any] = {
        **SSH_OPTIONS,
        "tunnel": LimitedTunnel(config.limits),
        "server_host_keys": [key],
    }
    with _explaining_failure(config.host, config.port, "--port"):
        return await asyncssh.listen(
            config.host,
            config.port,
            server_factory=lambda: Authenticator(config, services, sessions.start),
            **options,
        )


async def _listen_for_browsers(
    config: Config, services: Services, sessions: SessionManager, stack: AsyncExitStack
) -> int | None:
    if config.web_port is None:
        return None
    from gintui.server.web.site import serving_pages

    with _explaining_failure(config.host, config.web_port, "--web"):
        return await stack.enter_async_context(
            serving_pages(config, config.web_port, services, sessions.start)
        )


@contextmanager
def _explaining_failure(host: str, port: int, option: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        number, place = getattr(error, "errno", None) or 0, f"{excerpt(host)}:{port}"
        if number == errno.EADDRINUSE:
            raise GinError(
                N_("{place} is in use: choose another with {option}"), place=place, option=option
            ) from None
        cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
        raise GinError(N_("Cannot listen on {place}: {cause}"), place=place, cause=str(cause)) from None


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if error := context.get("exception"):
        log_fault("the server", error)
