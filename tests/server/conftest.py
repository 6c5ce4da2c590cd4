import os
from contextlib import closing
from functools import cache

import pytest

from gintui.cli import main
from gintui.server.data_folder import DataFolder
from gintui.server.log import log

collect_ignore_glob = [] if os.name == "posix" else ["*test_*.py"]


@pytest.fixture(autouse=True)
def own_log(monkeypatch):
    """A command may send the log to this test's stderr, which is closed afterwards."""
    monkeypatch.setattr(log, "handlers", log.handlers)


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with closing(Postgres()) as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def url(request, monkeypatch):
    """Of an empty database, which the operator's commands use too. None for SQLite."""
    if request.param == "sqlite":
        return None
    monkeypatch.setenv("GINTUI_DATABASE", url := request.getfixturevalue("postgres").new_database())
    return url


@pytest.fixture
async def club(url):
    from tests.support.club import Club  # Not at the top, which Windows reads too.

    club = Club(DataFolder.of_user().root, url)
    yield club
    await club.close()


@pytest.fixture
def time(monkeypatch):
    """The time of every clock and tournament. It moves only when the test says so."""
    from tests.support.club_life import Time

    monkeypatch.setattr("gintui.play.clock.time", time := Time())
    # Days pass in an instant, so players call faster than any real one could.
    monkeypatch.setattr("gintui.server.rate_limit.cost_of_call", lambda *_: 0)
    return time


@pytest.fixture
async def pair(club):
    return await club.enter("ann"), await club.enter("bob")


@pytest.fixture(scope="package")
def serve():
    from tests.support.server import thread_servers

    with thread_servers() as start:
        yield start


@pytest.fixture
def one_parser(monkeypatch):
    """For a test that runs many commands: building the parser takes longer than most of them."""
    monkeypatch.setattr(main, "build_parser", cache(main.build_parser))
