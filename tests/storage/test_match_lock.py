"""The marker file that replaces flock where the file system lacks it, as some network and FUSE ones do."""

import errno
import os
import subprocess
import sys

import pytest

from gintui import SaveError, load
from gintui.play.local_library import LocalLibrary
from gintui.storage.autosave import MatchFile
from tests.support.matches import dealt, saved

fcntl = pytest.importorskip("fcntl")

KILLED_WHILE_HOLDING = """
import errno, fcntl, os, pathlib, signal, sys
from gintui.storage.match_lock import MatchLock
def flock(*_):
    raise OSError(errno.ENOLCK, "No locks available")
fcntl.flock = flock
lock = MatchLock(pathlib.Path(sys.argv[1]))
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def file(folders, monkeypatch, request):
    def flock(*_arguments):
        number = getattr(request, "param", errno.ENOLCK)
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", flock)
    file = MatchFile.create(folders)
    file.write(saved(dealt()))
    yield file
    file.close()


@pytest.mark.parametrize("file", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL], indirect=True)
async def test_a_match_is_saved_locked_renamed_and_deleted(file, folders):
    library = LocalLibrary(folders)
    with pytest.raises(SaveError, match="already open"):
        await library.resume(file.id)
    file.close()
    await (await library.resume(file.id)).leave()
    await library.rename(file.id, "Sunday")
    assert load(file.path).details.title == "Sunday"
    await library.delete(file.id)
    assert list(folders.saves.iterdir()) == []


def test_a_killed_process_frees_its_match(file, folders):
    file.close()
    subprocess.run([sys.executable, "-c", KILLED_WHILE_HOLDING, folders.lock_path(file.id)], check=False)
    assert folders.lock_path(file.id).with_suffix(".pid").exists()
    assert MatchFile.open(folders, file.path)[1].match == dealt()


@pytest.mark.parametrize("owner", ["", "4321\nanother-machine\n"])
def test_a_marker_whose_owner_cannot_be_checked_expires(file, folders, owner):
    file.close()
    marker = folders.lock_path(file.id).with_suffix(".pid")
    marker.write_text(owner)
    with pytest.raises(SaveError, match="already open"):
        MatchFile.open(folders, file.path)
    os.utime(marker, (0, 0))
    assert MatchFile.open(folders, file.path)[1].match == dealt()


def test_each_save_renews_the_marker(file, folders):
    os.utime(folders.lock_path(file.id).with_suffix(".pid"), (0, 0))
    file.write(saved(dealt().apply("take")))
    with pytest.raises(SaveError, match="already open"):
        MatchFile.open(folders, file.path)
