"""Who a request is from, and whether its page is ours."""

import ipaddress
from contextlib import suppress

from aiohttp import web

from gintui.server.config import Config


def address_of(request: web.Request, config: Config) -> str:
    """A proxy adds its client's address last. Anything before that came from the client."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2].strip()
    if config.trusts_proxy:
        with suppress(ValueError):
            return str(ipaddress.ip_address(forwarded.partition("%")[0]))
    return request.remote or "0.0.0.0"


def is_secure(request: web.Request, config: Config) -> bool:
    return config.trusts_proxy and request.headers.get("X-Forwarded-Proto") == "https"


def is_own_origin(request: web.Request) -> bool:
    """Of either scheme, as a proxy may have ended TLS."""
    host = request.headers.get("Host", "").lower()
    return request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")


def is_expected_host(request: web.Request, config: Config) -> bool:
    """A server on loopback answers only to a local name. Any site could point a name of its own at it."""
    if config.trusts_proxy or not _is_local(config.host):
        return True
    host = request.headers.get("Host", "")
    return _is_local(host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0])


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"
