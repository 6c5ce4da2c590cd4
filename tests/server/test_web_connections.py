"""What the web port assumes of aiohttp, with browsers that stall or ask for more than a page does."""

import asyncio
import socket
from contextlib import closing

import aiohttp
import pytest

from gintui.server.web import page
from gintui.server.web.connections import LimitedConnection
from gintui.server.web.session import WebSession
from tests.support.server import eventually

MORE_THAN_A_SOCKET_HOLDS = 12 << 20


@pytest.fixture
def lost(monkeypatch):
    """The connections that the server has let go of."""
    connections, connection_lost = [], LimitedConnection.connection_lost

    def record(connection, error):
        connection_lost(connection, error)
        connections.append(connection)

    monkeypatch.setattr(LimitedConnection, "connection_lost", record)
    return connections


def never_reading(server, path, *headers):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(30)
    client.connect(("127.0.0.1", server.web_port))
    client.sendall("\r\n".join((f"GET {path} HTTP/1.1", "Host: localhost", *headers, "", "")).encode())
    return closing(client)


def upgrade(*headers):
    return (
        *("Upgrade: websocket", "Connection: upgrade", "Origin: http://localhost"),
        *("Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==", f"Cookie: gintui={'a' * 43}"),
        *headers,
    )


async def test_a_download_that_stalls_does_not_break_the_next_connection(serve, tmp_path, monkeypatch, lost):
    (large := tmp_path / "large").write_bytes(bytes(MORE_THAN_A_SOCKET_HOLDS))
    monkeypatch.setitem(page.FILES, "large", large)
    with serve(tmp_path, "--web", 0, "--login-seconds", 0.5) as server:
        address = f"http://127.0.0.1:{server.web_port}/static/terminal.js"
        with never_reading(server, "/static/large"):
            eventually(lambda: lost)
            # With the stalled one still open, so that the server is given the same descriptor again.
            async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(30)) as http:
                with never_reading(server, "/") as client:
                    assert client.recv(12) == b"HTTP/1.1 200"
                first = await http.get(address)
                assert await first.read() == page.FILES["terminal.js"].read_bytes()
                again = await http.get(address, headers={"If-None-Match": first.headers["ETag"]})
                assert again.status == 304
    assert "fault" not in server.log


@pytest.mark.slow
async def test_a_socket_that_is_closed_with_output_unread_is_let_go(serve, tmp_path, monkeypatch, lost):
    open_terminal = WebSession.open_terminal

    def with_much_output(session):
        session.send_to_page("download", "file", "x" * MORE_THAN_A_SOCKET_HOLDS)
        return open_terminal(session)

    monkeypatch.setattr(WebSession, "open_terminal", with_much_output)
    monkeypatch.setattr("gintui.server.web.site._SECONDS_BETWEEN_PINGS", 1)
    start = b'{"width": 80, "height": 24}'
    with serve(tmp_path, "--web", 0) as server, never_reading(server, "/socket", *upgrade()) as client:
        assert client.recv(12) == b"HTTP/1.1 101"
        client.sendall(bytes((0x81, 0x80 | len(start), 0, 0, 0, 0)) + start)
        await asyncio.to_thread(eventually, lambda: lost and " left" in server.log)


def test_a_requests_body_is_not_inflated_and_its_protocols_are_not_logged(serve, tmp_path, caplog):
    with serve(tmp_path, "--web", 0) as server:
        with never_reading(server, "/", "Content-Encoding: gzip", "Content-Length: 6\r\n\r\nno") as client:
            assert client.recv(12) == b"HTTP/1.1 200"
        with never_reading(server, "/socket", *upgrade("Sec-WebSocket-Protocol: other")) as client:
            assert client.recv(12) == b"HTTP/1.1 101"
    assert ("failed" in server.log, "other" in caplog.text) == (False, False)
