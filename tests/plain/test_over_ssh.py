import subprocess

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(serve, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("plain")) as server:
        yield server
    assert "fault" not in server.log


@pytest.mark.parametrize("terminal", ["-T", "-tt"])
def test_commands_piped_in_advance_are_all_played(server, terminal):
    # More than a pseudo-terminal holds, and the last has no line ending.
    typed = "new casual\r\n" + f"score{' ' * 200}\n" * 100 + "resign\nyes"
    command = [*server.ssh_command(f"ann{terminal}", terminal), "plain"]
    done = subprocess.run(command, input=typed.encode(), capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.count(b"The first to reach 100 wins.")) == (0, 100), done.stderr
    assert b" resigned." in done.stdout
    assert b"\x1b" not in done.stdout
    assert (b"\r" in done.stdout) == (terminal == "-tt")


async def test_a_dumb_terminal_edits_its_line_and_the_setting_is_kept(server):
    async with server.client("bob", term="dumb") as client:
        await client.sees("Type seek")
        client.send("set plain onの\x7f\r")
        await client.sees("Saved.")
        assert b"set plain on" in client.output
        client.send("\x03")
        assert (await client.process.wait()).exit_status == 0
    async with server.client("bob") as first:
        await first.sees("Type seek")
        async with server.client("bob") as second:
            await first.sees("You connected from somewhere else")
            await second.sees("Type seek")
        assert b"\x1b" not in first.output
