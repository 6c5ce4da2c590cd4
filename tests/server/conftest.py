import os
from functools import cache

import pytest

from gintui.cli import main

collect_ignore_glob = [] if os.name == "posix" else ["*test_*.py"]


@pytest.fixture
async def club(tmp_path):
    from tests.support.club import Club  # Not at the top, which Windows reads too.

    club = Club(tmp_path / "server")
    yield club
    await club.close()


@pytest.fixture(scope="package")
def serve():
    from tests.support.server import thread_servers

    with thread_servers() as start:
        yield start


@pytest.fixture
def one_parser(monkeypatch):
    """For a test that runs many commands: building the parser takes longer than most of them."""
    monkeypatch.setattr(main, "build_parser", cache(main.build_parser))
