import os

from tests.server.conftest import club, own_log, pair, serve, time, url  # noqa: F401

collect_ignore = [] if os.name == "posix" else ["test_club.py", "test_over_ssh.py"]
