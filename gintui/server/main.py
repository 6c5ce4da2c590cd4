"""Starts the server, runs it until it is signalled, and stops it."""

import asyncio
import errno
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import aclosing, closing, suppress
from typing import Any, TypeAlias

import asyncssh

from gintui.engine.errors import N_, GinError, excerpt
from gintui.server.config import Config
from gintui.server.data_folder import DataFolder
from gintui.server.db.database import Database
from gintui.server.log import log, log_fault, log_to, quoted
from gintui.server.open_files import raise_open_files_limit
from gintui.server.services import Services
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.server.sessions.manager import SessionManager
from gintui.server.ssh import keys
from gintui.server.ssh.auth import SSH_OPTIONS, Authenticator
from gintui.server.ssh.authorized_keys import read_authorized_keys
from gintui.server.ssh.transport import SocketLimiter, accept_any_user_name

_CLEAN_UP_SECONDS = 1
Announce: TypeAlias = Callable[[int, str], None]
"""Gets the port and the host key's fingerprint, once players can connect."""


def serve(config: Config, data: DataFolder, announce: Announce) -> None:
    log_to(sys.stderr)
    os.umask(0o077)
    raise_open_files_limit()
    if config.authorized_keys:
        read_authorized_keys(config.authorized_keys)
    with data.lock(), closing(Database(data.database)) as database:
        asyncio.run(_run_until_signalled(config, Services(data, database, config.limits), announce))


async def _run_until_signalled(config: Config, services: Services, announce: Announce) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(_log_unhandled)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # Under nohup a hangup stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            loop.add_signal_handler(number, stopping.set)
    # Otherwise each full garbage collection would scan every imported object, and delay all players.
    gc.freeze()
    async with aclosing(ForkServer(config.player_module)) as forkserver:
        await run(config, services, forkserver, announce, stopping)
    log.info("stopped")


async def run(
    config: Config, services: Services, forkserver: ForkServer, announce: Announce, stopping: asyncio.Event
) -> None:
    key, sessions = keys.host_key(services.data.host_key), SessionManager(config, services, forkserver)
    await sessions.recover()
    async with aclosing(services.rollouts), aclosing(sessions):
        with closing(await _listen(config, key, sessions)) as listener:
            await forkserver.ensure_running()
            announce(listener.get_port(), key.get_fingerprint())
            await _clean_up_until(sessions, stopping)


async def _listen(config: Config, key: asyncssh.SSHKey, sessions: SessionManager) -> asyncssh.SSHAcceptor:
    accept_any_user_name()
    options: dict[str, Any] = {
        **SSH_OPTIONS,
        "tunnel": SocketLimiter(config.limits),
        "server_host_keys": [key],
    }
    try:
        return await asyncssh.listen(
            config.host, config.port, server_factory=lambda: Authenticator(config, sessions.start), **options
        )
    except (OSError, ValueError) as error:
        number, place = getattr(error, "errno", None) or 0, f"{excerpt(config.host)}:{config.port}"
        if number == errno.EADDRINUSE:
            raise GinError(N_("{place} is in use: choose another with --port"), place=place) from None
        cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
        raise GinError(N_("Cannot listen on {place}: {cause}"), place=place, cause=str(cause)) from None


async def _clean_up_until(sessions: SessionManager, stopping: asyncio.Event) -> None:
    last_failure = None
    while not stopping.is_set():
        try:
            await sessions.clean_up()
        except GinError as error:
            if str(error) != last_failure:
                log.error("cannot clear away an account: %s", quoted(error))
            last_failure = str(error)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), _CLEAN_UP_SECONDS)


def _log_unhandled(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if error := context.get("exception"):
        log_fault("the server", error)
