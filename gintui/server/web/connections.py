"""Limits the connections to the web port, and the rate of each address's requests."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from gintui.server import rate_limit
from gintui.server.config import Config
from gintui.server.sockets import SocketLimiter, network_of

# A browser opens several at once for a page's files.
_CONNECTIONS_PER_PLAYER = 8
_MOST_ADDRESSES = 10_000


class RequestLimiter:
    def __init__(self) -> None:
        self._buckets = dict[str, rate_limit.TokenBucket]()
        """The latest to be used is last."""

    def admit(self, network: str | None) -> bool:
        """Loopback is exempt, as it is over ssh."""
        if network is None:
            return True
        bucket = self._buckets[network] = self._buckets.pop(network, rate_limit.web_requests())
        if len(self._buckets) > _MOST_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return not bucket.seconds_until(1) and not bucket.spend(1)


class LimitedConnection(asyncio.Protocol):
    """aiohttp counts no connections, and waits an hour or more for a request."""

    def __init__(self, config: Config, limiter: SocketLimiter, make_http: Callable[[], Any]) -> None:
        self._config, self._limiter, self._make_http = config, limiter, make_http
        self._http: Any = None
        self._timer: asyncio.TimerHandle
        self._received = rate_limit.web_bytes()

    @classmethod
    def factory(cls, config: Config, make_http: Callable[[], Any]) -> Callable[[], "LimitedConnection"]:
        limiter = SocketLimiter(config.limits, _CONNECTIONS_PER_PLAYER)
        return lambda: cls(config, limiter, make_http)

    def keep_open(self) -> None:
        """For a socket whose game has started."""
        self._timer.cancel()

    def abort_after(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        abort, peer = cast(asyncio.Transport, transport).abort, transport.get_extra_info("peername")
        self._abort = abort
        # Behind a proxy, every connection has its address.
        self._network = network_of(peer[0]) if peer and not self._config.trusts_proxy else None
        if not (peer and self._limiter.admit(self._network)):
            abort()
            return
        self._timer = asyncio.get_running_loop().call_later(self._config.limits.login_seconds, abort)
        self._http = self._make_http()
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        """Counted here, because aiohttp answers a socket's pings without passing them on."""
        if self._received.spend(len(data)):
            self._abort()
        else:
            self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._http:
            self._timer.cancel()
            self._limiter.release(self._network)
            self._http.connection_lost(exc)
