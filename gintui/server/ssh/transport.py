"""A layer between the socket and asyncssh, which by itself reads and queues without limit.

Every use of an undocumented part of asyncssh is here: a tunnel that is not an ssh connection, a connection as
an asyncio protocol, the methods that it calls on its transport, `send_packet`, and its check of user names.
"""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import asyncssh.connection

from gintui.server import rate_limit
from gintui.server.config import Limits
from gintui.server.log import failed_logins

# A little at a time, so that a burst of packets cannot hold up the other connections.
_READ_SIZE = 1 << 12
_IGNORE_PACKET = 2
_MAX_BYTES_BETWEEN_KEYS = 1 << 18
_MAX_QUEUED = 1 << 22
# Some may be logging in, taking over from a connection that hangs, or being told that there is no room.
_SOCKETS_PER_PLAYER, _SPARE_SOCKETS = 2, 2


def network_of(address: str) -> str | None:
    """None for loopback. One home has a whole IPv6 /64, so that counts as one address."""
    host = ipaddress.ip_address(address.partition("%")[0])
    host = getattr(host, "ipv4_mapped", None) or host
    if host.is_loopback:
        return None
    return str(host if host.version == 4 else ipaddress.ip_network((host, 64), strict=False))


def accept_any_user_name() -> None:
    """asyncssh disconnects a name that SASLprep forbids, such as one with a character newer than 2002.

    Here a user name only suggests an account's name, and `names.candidates` makes it plain.
    """
    vars(asyncssh.connection)["saslprep"] = str


async def listen_on_one_port(
    protocol: Callable[[], asyncio.BaseProtocol], host: str, port: int
) -> asyncio.Server:
    listen = partial(asyncio.get_running_loop().create_server, protocol, host, backlog=512)
    listener = await listen(port)
    first, *others = (each.getsockname()[1] for each in listener.sockets)
    if set(others) <= {first}:
        return listener
    # Port 0 has given each of the host's addresses a port of its own.
    listener.close()
    return await listen(first)


class SocketLimiter:
    """Limits the number of sockets. asyncssh takes it as a tunnel, its only hook below the protocol."""

    def __init__(self, limits: Limits, per_player: int = _SOCKETS_PER_PLAYER) -> None:
        self._limits, self._per_player = limits, per_player
        self._sockets: Counter[str | None] = Counter()

    async def create_server(self, make_ssh: Callable[..., Any], host: str, port: int) -> asyncio.Server:
        return await listen_on_one_port(lambda: LimitedSocket(self, make_ssh), host, port)

    def admit(self, network: str | None) -> bool:
        def max_sockets(players: int) -> int:
            return self._per_player * players + _SPARE_SOCKETS

        has_room = self._sockets.total() < max_sockets(self._limits.max_connections) and (
            network is None or self._sockets[network] < max_sockets(self._limits.max_per_address)
        )
        self._sockets += Counter({network: has_room})
        return has_room

    def release(self, network: str | None) -> None:
        self._sockets -= Counter([network])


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
