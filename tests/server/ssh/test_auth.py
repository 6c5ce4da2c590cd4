"""Who gets in and what they can ask for, on a running server."""

import asyncio
import socket
from functools import partial

import asyncssh
import pytest

from gintui.cli.parser import build_parser
from tests.support.commands import run_here
from tests.support.server import Server, eventually, running
from tests.support.terminal import pick


@pytest.fixture
def server(serve, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("auth")) as server:
        yield server
    assert "fault" not in server.log


def without_its_private_half(server, name):
    """Offers the named player's public key, and can sign only with a key of its own."""
    (pair,) = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    pair.public_data = asyncssh.read_public_key(f"{server.key(name)}.pub").public_data
    return pair


async def test_a_public_key_without_its_private_half_gets_nobodys_account(server):
    async with server.client("ann") as ann:
        await ann.sees("New match")
        borrowed = {"client_keys": [without_its_private_half(server, "ann")]}
        with pytest.raises(asyncssh.PermissionDenied):
            async with server.client("ann", preferred_auth="publickey", **borrowed):
                pass
        async with server.client("ann", password="", **borrowed) as fallen_back:
            assert await fallen_back.sees("You are a guest")
        ann.send("\r")
        assert await ann.sees("Deal the cards"), "the owner was not put out"
    assert server.log.count('"ann" is on, SHA256:') == 1


async def test_nothing_is_forwarded(server, tmp_path):
    reached = []
    async with (
        await asyncio.start_server(lambda *ends: reached.append(ends), "127.0.0.1", 0) as by_port,
        await asyncio.start_unix_server(lambda *ends: reached.append(ends), tmp_path / "s"),
        server.connection("bob") as connection,
    ):
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*by_port.sockets[0].getsockname())
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection(str(tmp_path / "s"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_server(lambda *_: None, "127.0.0.1", 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda *_: None, str(tmp_path / "made"))
    assert (reached, (tmp_path / "made").exists()) == ([], False)


async def test_a_connection_gets_one_session_with_no_agent_and_no_display(server):
    async with server.client("cat") as cat:
        await cat.sees("New match")
        channel = cat.process.channel
        assert not await channel._make_request(b"auth-agent-req@openssh.com")
        with pytest.raises(asyncssh.ChannelOpenError):
            await channel.get_connection().create_process(term_type="xterm")


async def test_only_the_language_and_the_like_are_taken_from_a_clients_environment(server, tmp_path):
    variables = {
        "LANG": "ja_JP.UTF-8",
        "GINTUI_HOME": str(tmp_path / "made"),
        "TEXTUAL_LOG": str(tmp_path / "log"),
    }
    async with server.client("dan", env=variables) as dan:
        assert await dan.sees("ロビー")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("user_name", "name"), [("ann😀", "ann😀"), ("علی1", "علی1"), ("../*x?", "..x")])
def test_a_user_name_that_asyncssh_would_refuse_gets_a_game(server, user_name, name):
    with server.ssh(user_name) as player:
        assert player.wait_for("New match")
    assert f'"{name}" is on' in server.log


async def test_a_name_stays_text_on_other_screens_and_in_the_log(server):
    keys = [server.key("eve")]
    async with server.client("\x1b]0;x\x07\neve", client_keys=[server.key("gus")]) as with_controls:
        await with_controls.sees("New match")
    assert '"0xeve" is on' in server.log
    async with server.client("fay") as fay, server.client('[/x]"eve', client_keys=keys) as eve:
        await eve.sees("New match")
        await fay.sees("other")
        fay.send("\x1b[B\x1b[B\r")
        assert await fay.sees("xeve")
    eventually(lambda: '"xeve" left' in server.log)
    lines = server.log.splitlines()
    assert all(line[:2] == "20" and line.isprintable() for line in lines), lines


async def test_authorized_keys_admits_those_keys_only_and_notices_an_edit(
    serve, tmp_path, capsys, monkeypatch
):
    listed, keys = tmp_path / "listed", [asyncssh.generate_private_key("ssh-ed25519") for _ in range(2)]
    keys[0].write_public_key(listed)
    with serve(tmp_path, "--authorized-keys", listed) as server:
        for credentials in ({"client_keys": keys[1:]}, {"client_keys": None, "password": ""}):
            with pytest.raises(asyncssh.PermissionDenied):
                async with server.client("bob", **credentials):
                    pass
        keys[1].append_public_key(listed)
        for name, key in zip(("ann", "bob"), keys, strict=True):
            async with server.client(name, client_keys=[key]) as client:
                assert await client.sees("New match")
        monkeypatch.setenv("GINTUI_HOME", server.environment["GINTUI_HOME"])
        accounts = run_here(capsys, "accounts", "--json").objects
        assert [account["name"] for account in accounts] == ["ann", "bob"]
        listed.unlink()
        with pytest.raises(asyncssh.PermissionDenied):
            async with server.client("ann", client_keys=keys[:1]):
                pass
        assert "nobody can log in" in server.log


@pytest.fixture
def serve_here(capsys, monkeypatch):
    """Runs a `gintui serve` that fails to start, without the changes that it makes to its process."""
    for name in ("os.umask", "resource.setrlimit", "gc.freeze", "gintui.server.main.log_to"):
        monkeypatch.setattr(name, lambda *_: None)
    return partial(run_here, capsys, "serve")


def test_a_file_that_holds_no_keys_is_refused_at_the_start(serve_here, tmp_path):
    (tmp_path / "listed").write_text("ann\n")
    ran = serve_here("--port", 0, "--authorized-keys", tmp_path / "listed")
    assert ran.refused_with("Not a list of public keys")


def test_a_port_in_use_and_a_second_server_on_the_same_data_are_refused(serve_here, server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert serve_here("--port", port).refused_with(f"127.0.0.1:{port} is in use")
    monkeypatch.setenv("GINTUI_HOME", server.environment["GINTUI_HOME"])
    assert serve_here("--port", 0).refused_with("Another server is using")


def test_it_listens_on_loopback_unless_told_otherwise():
    options = build_parser().parse_args(["serve"])
    assert (options.host, options.port) == ("127.0.0.1", 2222)


def test_the_defaults_leave_time_for_sshs_prompts_and_room_for_a_clubhouse():
    options = build_parser().parse_args(["serve"])
    assert (options.login_seconds, options.max_per_address) == (120, 50)


def test_without_fork_it_says_that_it_needs_a_unix(capsys, monkeypatch):
    monkeypatch.delattr("os.fork")
    assert run_here(capsys, "serve").refused_with("needs a Unix")


def test_a_fault_in_a_players_process_is_logged_by_its_place_and_never_by_its_words(tmp_path):
    (tmp_path / "faulty.py").write_text(
        "from gintui.server.client import main as player\n"
        "from gintui.server.sessions import forkserver\n"
        "from gintui.server.client.lobby import RemoteLobby\n"
        "def play(link):\n"
        "    RemoteLobby.open_challenge = lambda *_, **__: int('Q' + chr(0x2660))\n"
        "    return player.play(link)\n"
        "forkserver.run(lambda: None, play)\n"
    )
    with Server(tmp_path, prelude=running("faulty", tmp_path)) as server, server.ssh("ann") as ann:
        for label in ("Lobby", "Open a table", "Open the table"):
            pick(ann, label)
        assert (ann.wait_for_exit(), ann.wait_for("stopped through a fault")) == (1, True)
    assert ("ValueError" in server.log, "Q♠" in server.log, b"Traceback" in ann.output) == (
        True,
        False,
        False,
    )
