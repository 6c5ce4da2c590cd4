import asyncio
import socket
from contextlib import aclosing

from gintui.server.sessions.forkserver_client import ForkServer


async def test_a_burst_of_requests_and_exits_does_not_make_each_side_wait_for_the_other(
    tmp_path, monkeypatch
):
    (tmp_path / "exits.py").write_text(
        "import os\n"
        "from gintui.server.sessions import forkserver\n"
        "forkserver._run_child = lambda *_: os._exit(7)\n"
        "forkserver.run(dict, None)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    async with aclosing(ForkServer("exits")) as forkserver:
        await forkserver.ensure_running()
        with socket.socket(socket.AF_UNIX) as link:
            # More than the sockets' buffers hold, with no turn of the loop in which to read a report.
            exits = [forkserver.start(link.fileno(), link)[1] for _ in range(800)]
        assert set(await asyncio.wait_for(asyncio.gather(*exits), 30)) == {7}
