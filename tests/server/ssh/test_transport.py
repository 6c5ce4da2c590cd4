"""Each undocumented part of asyncssh that the server uses, and the bounds that it keeps with them."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager

import asyncssh
import pytest
from asyncssh.kex import get_kex_algs

from gintui.server import rate_limit
from gintui.server.config import Limits
from gintui.server.ssh import transport
from gintui.server.ssh.auth import SSH_OPTIONS
from tests.support.matches import ROOT
from tests.support.server import NO_COMMON_ALGORITHM, Client, Server, eventually, running


class Anyone(asyncssh.SSHServer):
    def connection_made(self, connection):
        self.connection = connection

    def begin_auth(self, username):
        return False

    def debug_msg_received(self, message, *_):
        self.heard.put_nowait(len(message))

    def connection_lost(self, error):
        self.heard.put_nowait(type(error))


@pytest.fixture
def limited():
    """Yields the client's connection and the server's side, whose `heard` has lengths and then the ending."""

    @asynccontextmanager
    async def connect(compressor):
        side, key = Anyone(), asyncssh.generate_private_key("ssh-ed25519")
        side.heard = asyncio.Queue()
        options = SSH_OPTIONS | {"tunnel": transport.LimitedTunnel(Limits()), "server_host_keys": [key]}
        client = {"known_hosts": None, "config": None, "client_keys": None, "compression_algs": [compressor]}
        async with (
            asyncio.timeout(30),
            asyncssh.listen("127.0.0.1", 0, server_factory=lambda: side, **options) as listener,
            asyncssh.connect("127.0.0.1", listener.get_port(), username="ann", **client) as connection,
        ):
            yield connection, side

    return connect


async def test_a_packet_may_inflate_to_256_kb_and_no_further(limited):
    async with limited("zlib@openssh.com") as (client, side):
        for length, heard in ((262_100, 262_100), (262_144, asyncssh.CompressionError)):
            client.send_debug("x" * length)
            assert await side.heard.get() == heard


async def test_a_client_may_send_256_kb_between_keys_and_no_more(limited, monkeypatch):
    monkeypatch.setattr(rate_limit, "socket_bytes", lambda: rate_limit.TokenBucket(1 << 30, 1 << 17))
    async with limited("none") as (client, side):
        for _key in range(2):
            side.connection.get_extra_info("limited_socket").input_arrived()
            for _ in range(8):
                client.send_debug("x" * 32_000)
                assert await side.heard.get() == 32_000
        client.send_debug("x" * 32_000)
        assert await side.heard.get() is asyncssh.ConnectionLost


async def test_a_client_that_does_not_read_has_4_mb_queued_and_no_more(limited):
    async with limited("none") as (client, side):
        client._transport.pause_reading()
        sent = 0
        while side.heard.empty() and sent < 64 << 20:
            side.connection.send_debug("x" * 30_000)
            sent += 30_000
            await asyncio.sleep(0)
        assert 4 << 20 < sent < 64 << 20
        client.abort()


async def test_what_is_sent_to_a_connection_just_lost_is_dropped_without_a_warning(limited, caplog):
    async with limited("none") as (_client, side):
        side.connection.get_extra_info("socket").shutdown(socket.SHUT_WR)
        for _ in range(20):
            side.connection.send_debug("x")
        assert await side.heard.get() is BrokenPipeError
    assert [record.message for record in caplog.records if record.name == "asyncio"] == []


async def test_the_first_key_exchange_offered_is_the_one_that_dropbear_guesses(serve, tmp_path):
    with serve(tmp_path) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"SSH-2.0-dropbear_2022.83\r\n")
        await reader.readline()
        packet = await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
        writer.close()
    # The padding's length, the type, a cookie of 16 bytes, and the list's length come first.
    offered = packet[22 : 22 + int.from_bytes(packet[18:22])].split(b",")
    assert offered[0] == b"curve25519-sha256"
    assert (b"mlkem768x25519-sha256" in offered) == (b"mlkem768x25519-sha256" in get_kex_algs())


@pytest.mark.usefixtures("limited")
async def test_any_free_port_is_the_same_one_on_each_address_of_the_host():
    hosts = ["127.0.0.1", "127.0.0.2"]
    try:
        socket.create_server((hosts[1], 0)).close()
    except OSError:
        pytest.skip("needs a second loopback address")
    async with await transport.LimitedTunnel(Limits()).create_server(None, hosts, 0) as listener:
        first, second = (each.getsockname()[1] for each in listener.sockets)
    assert first == second


async def test_the_server_starts_where_openssl_has_no_ml_kem_and_offers_only_cheap_exchanges(tmp_path):
    old_openssl = (
        "from cryptography.hazmat.backends.openssl import backend; backend.mlkem_supported = lambda: False"
    )
    (tmp_path / "no_game.py").write_text("from gintui.server.sessions.forkserver import run; run(dict, None)")
    with Server(tmp_path, prelude=f"{old_openssl}\n{running('no_game', tmp_path)}") as server:
        async with server.connection("ann", kex_algs="curve25519-sha256") as connection:
            assert connection.get_extra_info("username") == "ann"
        with pytest.raises(NO_COMMON_ALGORITHM):
            async with server.connection("ann", kex_algs="diffie-hellman-*"):
                pass
        eventually(lambda: "No matching key exchange algorithm" in server.log)


async def test_a_client_must_take_packets_of_1_kb(serve, tmp_path):
    """Each packet is encrypted separately, so a frame sent in tiny ones would delay every player."""
    with serve(tmp_path) as server:
        async with server.connection("ann") as connection:
            process = await connection.create_process(term_type="xterm", max_pktsize=1024, encoding=None)
            assert await Client(process).sees("Lobby")
        async with server.connection("ann") as connection:
            with pytest.raises(asyncssh.Error, match=r"Invalid maximum packet size|connection closed"):
                await connection.create_process(term_type="xterm", max_pktsize=1023)


def test_the_rest_of_the_program_uses_only_what_asyncssh_exports():
    sources = [path for path in (ROOT / "gintui").rglob("*.py") if path.name != "transport.py"]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert "from asyncssh" not in text
    assert {*re.findall(r"\basyncssh\.(\w+)", text)} <= {*asyncssh.__all__, *vars(asyncssh.constants)}
