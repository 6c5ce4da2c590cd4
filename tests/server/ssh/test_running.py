"""A private server's invitations, a kick, a restore and a stop, over ssh."""

import asyncio
import signal

import asyncssh
import pytest

from tests.support.commands import run_here
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("one_parser")


def code_from(capsys, *command):
    return run_here(capsys, *command, "--json").objects[0]["code"]


async def is_admitted(server, user_name, *keys):
    try:
        done = await server.run(user_name, "matches", client_keys=[server.key(key) for key in keys])
    except asyncssh.PermissionDenied:
        return False
    return done.exit_status == 0


@pytest.mark.parametrize("has_list", [False, True], ids=["private", "authorized_keys"])
async def test_a_code_admits_one_newcomer_for_good_and_gives_back_a_lost_account(
    serve, tmp_path, url, capsys, has_list
):
    (empty := tmp_path / "keys").touch()
    with serve(tmp_path, *(["--authorized-keys", empty] if has_list else ["--private"]), url=url) as server:
        code = code_from(capsys, "club", "invite")
        assert not await is_admitted(server, "ann", "ann")
        assert await is_admitted(server, f"ann+{code.lower()}", "ann")
        assert await is_admitted(server, "ann", "unknown", "ann")
        assert not await is_admitted(server, f"bob+{code}", "bob")
        assert await is_admitted(server, f"ann+{code_from(capsys, 'accounts', 'code', 'ann')}", "new")
        assert await is_admitted(server, "ann", "new")
        assert [len(each["keys"]) for each in run_here(capsys, "accounts", "--json").objects] == [2]
        eventually(lambda: "wrong, used or out of date" in server.log)
        assert code not in server.log.upper()


async def test_guessing_an_invitation_is_limited_and_many_keys_are_one_guess(serve, tmp_path, capsys):
    with serve(tmp_path, "--private") as server:
        for _ in range(4):
            assert not await is_admitted(server, "eve+AAAA-AAAA", "one", "two", "three")
        assert await is_admitted(server, f"ann+{code_from(capsys, 'club', 'invite')}", "ann")
        assert not await is_admitted(server, "eve+AAAA-AAAA", "one")
        assert not await is_admitted(server, f"bob+{code_from(capsys, 'club', 'invite')}", "bob")


async def test_a_known_key_gets_in_with_a_wrong_code_but_cannot_guess_without_limit(serve, tmp_path, capsys):
    with serve(tmp_path) as server:
        assert await is_admitted(server, "ann", "ann")
        for number in range(6):
            assert await is_admitted(server, "eve+AAAA-AAAA" if number else "eve", "eve")
        # The right code is now ignored, where before it would have been refused as ann's.
        assert await is_admitted(server, f"eve+{code_from(capsys, 'accounts', 'code', 'ann')}", "eve")
        assert server.log.count('"eve" typed a wrong code') == 5


async def test_home_has_the_name_and_welcome_and_a_kicked_player_may_return(serve, tmp_path, url, capsys):
    with serve(tmp_path, "--name", "Deadwood Club", "--welcome", "Thursdays at eight", url=url) as server:
        for _ in range(2):
            async with server.client("ann") as ann:
                await ann.sees("Thursdays at eight")
                assert b"Deadwood Club" in ann.output
                run_here(capsys, "accounts", "kick", "ann")
                assert await ann.sees("The operator has disconnected you")


@pytest.mark.parametrize("ending", ["time", "second_signal", "all_leave"])
async def test_a_stop_warns_the_players_first(serve, tmp_path, ending):
    with serve(tmp_path, "--stop-seconds", 0.5 if ending == "time" else 600) as server:
        async with server.client("ann") as ann:
            await ann.sees("Lobby")
            stopping = asyncio.create_task(asyncio.to_thread(server.stop))
            await ann.sees("The server stops in")
            if ending == "second_signal":
                server._loop.call_soon_threadsafe(server._stopping.put_nowait, signal.SIGTERM)
            if ending == "all_leave":
                ann.send("q")
                assert (await ann.process.wait()).exit_status == 0
            else:
                assert await ann.sees("The server is stopping. Every move is saved")
        await stopping


async def test_a_running_empty_server_takes_up_a_backup_and_its_host_key(
    serve, tmp_path, url, capsys, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("GINTUI_HOME", str(tmp_path / "old" / "home"))
        patch.setenv("GINTUI_DATABASE", "")
        with serve(tmp_path / "old") as old:
            await old.run("ann", "matches")
            run_here(capsys, "club", "backup", tmp_path / "file")
    with serve(tmp_path, url=url) as new:
        assert run_here(capsys, "club", "restore", tmp_path / "file").status == 0
        eventually(lambda: old.host_key.get_fingerprint() in new.log)
        trusted = ([old.host_key.convert_to_public()], [], [])
        async with new.client("whoever", client_keys=[old.key("ann")], known_hosts=trusted) as ann:
            assert await ann.sees("ann")
