"""Listening on a port, and counting its sockets by address. The same for ssh and the web."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Callable
from functools import partial

from gintui.server.config import Limits

_SPARE_SOCKETS = 2


def network_of(address: str) -> str | None:
    """None for loopback. One home has a whole IPv6 /64, so that counts as one address."""
    host = ipaddress.ip_address(address.partition("%")[0])
    host = getattr(host, "ipv4_mapped", None) or host
    if host.is_loopback:
        return None
    return str(host if host.version == 4 else ipaddress.ip_network((host, 64), strict=False))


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
    """Limits the number of sockets, in all and from one address."""

    def __init__(self, limits: Limits, per_player: int) -> None:
        self._limits, self._per_player = limits, per_player
        self._sockets: Counter[str | None] = Counter()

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
