"""A backup of a club that has played. Its host key was removed first."""

import gzip
import os

import pytest

from tests.support.commands import run_here
from tests.support.matches import TESTS

CLUB = TESTS / "samples" / "club-3"
ON_UNIX = pytest.mark.skipif(os.name != "posix", reason="the server needs a Unix")


def restore_the_frozen_club(capsys, folder):
    (file := folder / "club.backup").write_bytes(gzip.decompress((CLUB / "club.backup.gz").read_bytes()))
    return run_here(capsys, "club", "restore", file)
