import os

import pytest

from tests.support.club import Club

collect_ignore_glob = [] if os.name == "posix" else ["test_*.py"]


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path / "server")
    yield club
    await club.close()
