"""What the server takes from the system, and what it leaves behind."""

import resource
from configparser import ConfigParser

import pytest

from gintui.server.open_files import raise_open_files_limit
from tests.support.matches import ROOT
from tests.support.server import Server, eventually, running

INFINITY = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("before", "ceiling", "after"),
    [
        ((1024, 524_288), 1 << 20, (524_288, 524_288)),
        ((256, INFINITY), 10_240, (8192, INFINITY)),
        ((10_000, INFINITY), 10_240, (10_000, INFINITY)),
    ],
    ids=["linux", "macos", "never_lowered"],
)
def test_the_limit_on_open_files_is_raised_as_far_as_the_system_allows(monkeypatch, before, ceiling, after):
    limits = [before]

    def setrlimit(_resource, wanted):
        if wanted[0] == INFINITY or wanted[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _resource: before)
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    raise_open_files_limit()
    assert limits[-1] == after


@pytest.mark.slow
def test_a_signal_while_the_database_closes_changes_nothing(tmp_path):
    prelude = (
        "import signal; from gintui.server.db.database import Database; close = Database.close\n"
        "Database.close = lambda self: (signal.raise_signal(signal.SIGINT), close(self))"
    )
    server = Server(tmp_path, prelude=prelude)
    assert (server.stop(), server.log.split()[1:]) == (0, ["stopped"])


async def test_a_connection_that_drops_in_the_middle_of_a_write_leaves_no_temporary_file(tmp_path):
    (tmp_path / "slow_disk.py").write_text(
        "import asyncio, os, signal, pathlib\n"
        "from gintui.server.rpc import framing, protocol\n"
        "from gintui.server.sessions import forkserver\n"
        "from gintui.storage.atomic_write import write_atomically\n"
        "async def play(link):\n"
        "    reader, _writer = await asyncio.open_unix_connection(sock=link)\n"
        "    info = await framing.read_message(reader, protocol.ToPlayer)\n"
        "    path = pathlib.Path(info.cache_folder, 'saves', 'match.json')\n"
        "    write_atomically(path, b'old')\n"
        "    os.fsync = lambda _: (os.write(1, b'writing'), signal.pause())\n"
        "    write_atomically(path, b'new')\n"
        "forkserver.run(dict, lambda link: asyncio.run(play(link)))\n"
    )
    with Server(tmp_path, prelude=running("slow_disk", tmp_path)) as server:
        saves = server.data.cache_of(1) / "saves"
        async with server.client("ann") as ann:
            await ann.sees("writing")
            assert len(list(saves.iterdir())) == 2
        eventually(lambda: '"ann" left' in server.log)
        assert [path.name for path in saves.iterdir()] == ["match.json"]


def test_the_manuals_unit_outlives_a_player_who_is_killed_for_lack_of_memory():
    unit = ConfigParser()
    unit.read_string((ROOT / "docs/club.md").read_text("utf-8").split("```ini")[1].split("```")[0])
    assert unit["Service"]["OOMPolicy"] == "continue"
