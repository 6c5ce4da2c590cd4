"""The web port: serves the page, and makes a session of each web socket."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import cast

from aiohttp import WSMsgType, web

from gintui.engine.errors import N_, GinError
from gintui.server.accounts.model import Login, PublicKey
from gintui.server.config import Config
from gintui.server.log import bad_requests, failed_logins, quoted
from gintui.server.services import Services
from gintui.server.sockets import listen_on_one_port, network_of
from gintui.server.ssh.private_access import PrivateAccess
from gintui.server.terminal.base import Terminal
from gintui.server.web import client_address, cookie, messages, page
from gintui.server.web.connections import LimitedConnection, RequestLimiter
from gintui.server.web.session import SECONDS_TO_CLOSE, WebSession

_SECONDS_BETWEEN_PINGS = 15
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serving_pages(
    config: Config, port: int, services: Services, on_session: Callable[[Login, Terminal], None]
) -> AsyncIterator[int]:
    """Yields the port. Raises `OSError` if it cannot listen."""
    site = _Site(config, services, on_session)
    app = web.Application(middlewares=[site.check], client_max_size=messages.MAX_BYTES)
    app.add_routes(
        [web.get("/", site.page), web.get("/socket", site.socket), web.get("/static/{name}", site.file)]
    )
    # It logs only the subprotocols that a client asks for, at any length and rate.
    logging.getLogger("aiohttp.websocket").disabled = True
    runner = web.AppRunner(
        app, access_log=None, logger=bad_requests, auto_decompress=False, shutdown_timeout=SECONDS_TO_CLOSE
    )
    await runner.setup()
    try:
        assert runner.server
        protocol = LimitedConnection.factory(config, runner.server)
        with closing(await listen_on_one_port(protocol, config.host, port)) as listener:
            yield listener.sockets[0].getsockname()[1]
    finally:
        await runner.cleanup()


def _connection_of(request: web.Request) -> LimitedConnection | None:
    """None once it is lost."""
    return cast(LimitedConnection, request.transport.get_protocol()) if request.transport else None


class _Site:
    def __init__(
        self, config: Config, services: Services, on_session: Callable[[Login, Terminal], None]
    ) -> None:
        self._config, self._services, self._on_session = config, services, on_session
        self._requests = RequestLimiter()

    @web.middleware
    async def check(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        if not client_address.is_expected_host(request, self._config):
            raise web.HTTPMisdirectedRequest(text="Behind a proxy, start the server with --trust-proxy.")
        if not self._requests.admit(network_of(client_address.address_of(request, self._config))):
            raise web.HTTPTooManyRequests
        return await handler(request)

    async def page(self, request: web.Request) -> web.Response:
        text = page.page_for(self._config, request.headers.get("Accept-Language", ""))
        headers = page.HEADERS | {"Cache-Control": "no-store"}
        response = web.Response(text=text, content_type="text/html", headers=headers)
        cookie.renew(request, response, client_address.is_secure(request, self._config))
        return response

    async def file(self, request: web.Request) -> web.FileResponse:
        if not (path := page.FILES.get(request.match_info["name"])):
            raise web.HTTPNotFound
        response = web.FileResponse(path, headers=page.HEADERS)
        # This turns sendfile off. If a connection is aborted during one, asyncio keeps its descriptor
        # registered, and the next connection to get that number fails.
        response.enable_compression(web.ContentCoding.identity)
        return response

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        address = client_address.address_of(request, self._config)
        if not client_address.is_own_origin(request):
            failed_logins.info(
                "%s refused: the page is from %s", address, quoted(request.headers.get("Origin"))
            )
            raise web.HTTPForbidden
        # Uncompressed, so that the limit on a message's size also bounds the work of reading it.
        socket = web.WebSocketResponse(
            heartbeat=_SECONDS_BETWEEN_PINGS,
            max_msg_size=messages.MAX_BYTES,
            compress=False,
            timeout=SECONDS_TO_CLOSE,
        )
        await socket.prepare(request)
        first = await socket.receive()
        try:
            start = messages.read_start(first.data if first.type is WSMsgType.TEXT else "")
        except messages.UNREADABLE:
            await socket.close()
            return socket
        session = WebSession(self._config, socket, start)
        if login := await self._log_in(session, cookie.key_of(request), address, start):
            if connection := _connection_of(request):
                connection.keep_open()
            self._on_session(login, session)
            await session.run()
        # aiohttp's own closing waits for as long as the page leaves output unread.
        if connection := _connection_of(request):
            connection.abort_after(SECONDS_TO_CLOSE)
        return socket

    async def _log_in(
        self, session: WebSession, key: PublicKey | None, address: str, start: messages.Start
    ) -> Login | None:
        if not key:
            await session.disconnect(
                GinError(N_("The game needs a cookie: allow them, and load the page again"))
            )
            return None
        login = partial(
            Login, start.name or "player", address=address, network=network_of(address), cookie=key
        )
        if self._config.admits_anyone:
            return login(key=None)
        try:
            if await PrivateAccess(self._config, self._services).admits_browser(key, address, start.code):
                return login(key=key, code=start.code or None)
            problem = None
        except GinError as error:
            problem = error
        await session.ask_for_code(problem)
        return None
