"""Starts the server, runs it until it is signalled, and stops it."""

import asyncio
import errno
import gc
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from typing import Any

import asyncssh

from gintui.engine.errors import N_, GinError, excerpt
from gintui.server.ssh import keys
from gintui.server.data_folder import ServerData
from gintui.server.ssh.auth import SSH_OPTIONS, Door
from gintui.server.sessions.manager import House
from gintui.server.db.database import Ledger
from gintui.server.config import Setup
from gintui.server.log import log, log_fault, log_to, quoted
from gintui.server.ssh.transport import Meters
from gintui.server.sessions.forkserver_client import Processes

_SECONDS_BETWEEN_TIDYING = 1


def serve(setup: Setup, data: ServerData, announce: Callable[[int, str], None]) -> None:
    """`announce` gets the port and the host key's fingerprint, once players can connect."""
    log_to(sys.stderr)
    os.umask(0o077)
    # Each player takes three descriptors, and the usual soft limit is 1,024.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if setup.authorized_keys:
        keys.authorized_keys(setup.authorized_keys)
    with data.lock(), closing(Ledger(data.ledger)) as ledger:
        asyncio.run(_run(setup, data, ledger, announce))


async def _run(setup: Setup, data: ServerData, ledger: Ledger, announce: Callable[[int, str], None]) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(_log_stray_fault)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # Under nohup a hangup stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            loop.add_signal_handler(number, stopping.set)
    key, processes = keys.host_key(data.host_key), Processes(setup.player_module)
    house = House(setup, data, ledger, processes)
    await house.open()
    async with AsyncExitStack() as on_the_way_out:
        listener = await _listen(setup, key, house)
        on_the_way_out.push_async_callback(processes.close)
        on_the_way_out.push_async_callback(house.close)
        on_the_way_out.callback(listener.close)
        await processes.get_ready()
        # Or each full collection would walk all that was imported, while every player waited.
        gc.freeze()
        announce(listener.get_port(), key.get_fingerprint())
        await _keep_tidy(house, stopping)
    log.info("stopped")


async def _listen(setup: Setup, key: asyncssh.SSHKey, house: House) -> asyncssh.SSHAcceptor:
    options: dict[str, Any] = {**SSH_OPTIONS, "tunnel": Meters(setup.limits), "server_host_keys": [key]}
    try:
        return await asyncssh.listen(
            setup.host, setup.port, server_factory=lambda: Door(setup, house.welcome), **options
        )
    except (OSError, ValueError) as error:
        number, place = getattr(error, "errno", None) or 0, f"{excerpt(setup.host)}:{setup.port}"
        if number == errno.EADDRINUSE:
            raise GinError(N_("{place} is in use: choose another with --port"), place=place) from None
        cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
        raise GinError(N_("Cannot listen on {place}: {cause}"), place=place, cause=str(cause)) from None


async def _keep_tidy(house: House, stopping: asyncio.Event) -> None:
    last_failure = None
    while not stopping.is_set():
        try:
            await house.tidy()
        except GinError as error:
            if str(error) != last_failure:
                log.error("cannot clear away an account: %s", quoted(error))
            last_failure = str(error)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), _SECONDS_BETWEEN_TIDYING)


def _log_stray_fault(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if error := context.get("exception"):
        log_fault("the server", error)
