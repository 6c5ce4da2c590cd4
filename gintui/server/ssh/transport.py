"""A layer between the socket and asyncssh, which by itself reads and queues without limit.

Every use of an undocumented part of asyncssh is here: a tunnel that is not an ssh connection, a connection as
an asyncio protocol, the methods that it calls on its transport, `send_packet`, and its check of user names.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import asyncssh.connection

from gintui.server import rate_limit
from gintui.server.config import Limits
from gintui.server.log import failed_logins
from gintui.server.sockets import SocketLimiter, listen_on_one_port, network_of

# A little at a time, so that a burst of packets cannot hold up the other connections.
_READ_SIZE = 1 << 12
_IGNORE_PACKET = 2
_MAX_BYTES_BETWEEN_KEYS = 1 << 18
_MAX_QUEUED = 1 << 22
# Some may be logging in, taking over from a connection that hangs, or being told that there is no room.
_SOCKETS_PER_PLAYER = 2


def accept_any_user_name() -> None:
    """asyncssh disconnects a name that SASLprep forbids, such as one with a character newer than 2002.

    Here a user name only suggests an account's name, and `names.candidates` makes it plain.
    """
    vars(asyncssh.connection)["saslprep"] = str


class LimitedTunnel:
    """asyncssh's only hook below the protocol is a tunnel."""

    def __init__(self, limits: Limits) -> None:
        self._limiter = SocketLimiter(limits, _SOCKETS_PER_PLAYER)

    async def create_server(self, make_ssh: Callable[..., Any], host: str, port: int) -> asyncio.Server:
        return await listen_on_one_port(lambda: LimitedSocket(self._limiter, make_ssh), host, port)


def _send_unless_padding(send: Callable[..., None], kind: int, *arguments: Any, **options: Any) -> None:
    """asyncssh sends an empty packet before each real one. Only CBC ciphers need it, and none is offered."""
    if kind != _IGNORE_PACKET:
        send(kind, *arguments, **options)


class _QuietTransport:
    """asyncssh learns of a lost connection one turn of the loop late, and goes on writing until then.

    asyncio would log "socket.send() raised exception." for each of those writes after the first few.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class LimitedSocket(asyncio.BufferedProtocol):
    def __init__(self, limiter: SocketLimiter, make_ssh: Callable[..., Any]) -> None:
        self._limiter, self._make_ssh = limiter, make_ssh
        self._ssh: Any = None
        self._buffer = bytearray(_READ_SIZE)
        self._bucket = rate_limit.socket_bytes()
        self._bytes_since_input = 0

    def exempt(self, count: int) -> None:
        """These bytes were part of a file, which has a limit of its own."""
        self._bucket.spend(-count)

    def input_arrived(self) -> None:
        self._bytes_since_input = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        self._network = network_of(peer[0]) if peer else None
        if not (peer and self._limiter.admit(self._network)):
            if peer:
                failed_logins.info("%s refused: too many sockets are open", peer[0])
            self._transport.abort()
            return
        self._transport.set_write_buffer_limits(_MAX_QUEUED)
        self._ssh = self._make_ssh(*peer[:2])
        self._ssh.send_packet = partial(_send_unless_padding, self._ssh.send_packet)
        self._ssh.set_extra_info(limited_socket=self)
        self._ssh.connection_made(_QuietTransport(self._transport))

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._bytes_since_input += nbytes
        if self._bytes_since_input > _MAX_BYTES_BETWEEN_KEYS:
            self._transport.abort()
            return
        self._ssh.data_received(bytes(self._buffer[:nbytes]))
        if wait := self._bucket.spend(nbytes):
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, self._transport.resume_reading)

    def pause_writing(self) -> None:
        """Reached only by a client that advertises a huge ssh window and then does not read."""
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        ssh, self._ssh = self._ssh, None
        if ssh:
            self._limiter.release(self._network)
            ssh.connection_lost(exc)
