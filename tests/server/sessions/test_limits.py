"""Each limit of a running server, with what it says to the player."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count
from unittest.mock import Mock

import psutil
import pytest

from gintui.cli.parser import build_parser
from gintui.server import rate_limit
from gintui.server.config import Config
from gintui.server.sockets import network_of
from gintui.server.ssh import auth, session, transport
from gintui.server.terminal import base
from tests.support.server import eventually


@pytest.mark.parametrize(
    ("flag", "refusal"),
    [
        ("--max-connections", "Sorry, the server is full"),
        ("--max-per-address", "takes 2 players at a time from one address"),
        ("--max-new-accounts", "all the new accounts it may in an hour"),
    ],
    ids=["in_all", "from_one_address", "new_accounts"],
)
async def test_one_too_many_is_turned_away_but_a_returning_player_is_not(
    serve, tmp_path, monkeypatch, flag, refusal
):
    if flag == "--max-per-address":
        for module in (auth, transport):
            monkeypatch.setattr(module, "network_of", lambda address: address)
    with serve(tmp_path, flag, 2) as server:
        async with AsyncExitStack() as clients:
            for name, words in (("ann", "Lobby"), ("bob", "Lobby"), ("cat", refusal), ("ann", "Lobby")):
                assert await (await clients.enter_async_context(server.client(name))).sees(words)


async def test_loopback_is_exempt_from_the_limit_for_one_address(serve, tmp_path):
    with serve(tmp_path, "--max-per-address", 1) as server:
        async with server.client("ann") as ann, server.client("bob") as bob:
            assert (await ann.sees("Lobby"), await bob.sees("Lobby")) == (True, True)


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("127.0.0.1", None),
        ("::1", None),
        ("::ffff:127.0.0.1", None),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3::9", "2001:db8:1:2::/64"),
    ],
)
def test_what_counts_as_one_address(address, network):
    assert network_of(address) == network


async def test_connections_that_never_log_in_or_play_are_few_and_short(serve, tmp_path):
    with serve(tmp_path, "--login-seconds", 0.5, "--max-connections", 1) as server:
        async with asyncio.timeout(30):
            silent = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(5)]
            heard = [await reader.read() for reader, _ in silent]
            for _, writer in silent:
                writer.close()
            assert [b"No game was started within 0.5 seconds" in each for each in heard] == [True] * 4 + [
                False
            ]
            async with server.connection("ann") as with_no_session:
                await with_no_session.wait_closed()
        assert server.log.count("refused: No game was started") == 5
        async with server.client("ann") as in_time:
            # A later connection has run out of time, so this one would have too.
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            assert b"No game was started" in await reader.read()
            writer.close()
            in_time.send("\r")
            assert await in_time.sees("Deal the cards")


async def test_keys_keep_a_player_on_and_idleness_ends_the_session(serve, tmp_path, monkeypatch):
    now, checks = [0.0], []
    monkeypatch.setattr(base, "monotonic", lambda: checks.append(now[0]) or now[0])
    with serve(tmp_path, "--idle-minutes", 0.01) as server:
        async with server.client("ann") as ann:
            await ann.sees("Lobby")
            now[0] = 0.59
            ann.send("\r")
            await ann.sees("Deal the cards")
            # Over the limit since the session began, but not since the key.
            now[0] = 1.18
            eventually(lambda: checks.count(1.18) > 1)
            assert "left" not in server.log
            now[0] = 1.2
            assert await ann.sees("Disconnected after 0.01 min with no key pressed")


async def test_a_process_over_its_memory_is_ended_and_one_within_it_plays(serve, tmp_path):
    with serve(tmp_path / "small", "--max-memory", 5) as server:
        async with server.client("ann") as ann:
            assert await ann.sees("over this server's limit of 5 MB of memory")
    with serve(tmp_path / "enough", "--max-memory", 100) as server:
        async with server.client("ann") as ann:
            await ann.sees("Lobby")
            ann.send("\r\r")
            assert await ann.sees("Deadwood")


async def test_a_window_is_drawn_no_larger_than_the_limit_however_it_asks(serve, tmp_path):
    with serve(tmp_path, "--max-window", "90x30") as server:
        async with server.client("ann", size=(1000, 500)) as ann:
            await ann.sees("This server draws at most 90×30")
            ann.process.change_terminal_size(900, 400)
            ann.send("\x1b[48;400;900;0;0t\r")
            await ann.sees("Deal the cards")
            assert (b"\x1b[30;1H" in ann.output, b"\x1b[31;1H" in ann.output) == (True, False)
            assert b" " * 91 not in ann.output
        for size, is_told in (((90, 30), False), ((91, 30), True), ((90, 31), True)):
            async with server.client("bob", size=size) as bob:
                await bob.sees("draws at most" if is_told else "Lobby")
                bob.send("\r")
                await bob.sees("Deal the cards")
                assert (b"draws at most" in bob.output, b"\x1b[30;1H" in bob.output) == (is_told, True)


async def test_a_client_that_floods_is_disconnected_and_another_plays_on(serve, tmp_path):
    with serve(tmp_path) as server:
        async with server.client("ann") as ann, server.client("bob") as bob:
            await ann.sees("Lobby")
            await bob.sees("Lobby")
            ann.send("x" * 100_000)
            bob.send("\r")
            assert await bob.sees("Deal the cards")
            assert await ann.sees("far more than anyone can type")


@pytest.mark.parametrize(
    ("sizes", "too_much"),
    [([65_536], False), ([65_537], True), ([65_536, 4096, 4096], False), ([65_536, 4096, 4097], True)],
)
async def test_keys_may_come_at_4_kb_a_second_after_a_first_64_kb(monkeypatch, sizes, too_much):
    monkeypatch.setattr(rate_limit, "monotonic", count().__next__)
    ssh = session.SshSession(Config(), Mock())
    ssh.connection_made(Mock())
    for size in sizes:
        ssh.data_received(b"x" * size, None)
    assert ssh.stopped.done() == too_much


@pytest.mark.parametrize(
    ("flag", "taken", "refused"),
    [
        ("--port", "0 65535", "-1 65536"),
        ("--max-connections", "1 1000000", "0 1000001 1.5"),
        ("--max-per-address", "1 1000000", "0 1000001"),
        ("--login-seconds", "0.1 3600", "0.09 3601 nan"),
        ("--idle-minutes", "0.01 720", "0 721 inf"),
        ("--max-new-accounts", "0 1000000", "-1 1000001"),
        ("--max-matches", "1 1000000", "0 1000001"),
        ("--max-memory", "1 1000000", "0 1000001 1G"),
        ("--max-window", "40x16 1000x1000", "39x16 40x15 1001x1000 1000x1001 80"),
    ],
)
def test_each_option_takes_its_range_and_names_it_otherwise(capsys, flag, taken, refused):
    parser, (least, most) = build_parser(), taken.split()
    for text in (least, most):
        value = getattr(parser.parse_args(["serve", flag, text]), flag[2:].replace("-", "_"))
        assert value == (tuple(map(int, text.split("x"))) if "x" in text else float(text))
    for text in refused.split():
        with pytest.raises(SystemExit):
            parser.parse_args(["serve", flag, text])
        assert f"from {least} to {most}" in capsys.readouterr().err


@pytest.mark.skipif(not psutil.LINUX, reason="counts what a process has written")
async def test_a_client_that_stalls_is_sent_a_bounded_amount_and_loses_nothing(serve, tmp_path):
    with serve(tmp_path) as server:
        async with server.client("ann", size=(200, 60), window=1024) as ann:
            await ann.sees("Lobby")
            process = server.family[1]
            # Far more frames than any buffer on the way holds.
            for _ in range(60):
                ann.send("?")
                await asyncio.sleep(0.03)
            async with server.client("bob") as bob:
                await bob.sees("Lobby")
                bob.send("\r")
                assert await bob.sees("Deal the cards")
            while_stalled = process.io_counters().write_chars
            ann.send("\r")
            await ann.sees("Deal the cards")
            assert while_stalled < 200_000 < len(ann.output)
