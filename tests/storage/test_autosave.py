import errno
import os
import stat
from pathlib import Path

import pytest

from gintui import SaveError, load, save
from gintui.storage.autosave import MatchFile
from gintui.storage.folders import Folders
from tests.support.matches import CASES, dealt, saved

FIRST, SECOND = saved(dealt()), saved(dealt().apply("take"))


def failing(number):
    def fail(*_args, **_kwargs):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def file(folders):
    file = MatchFile.create(folders)
    file.write(FIRST)
    yield file
    file.close()


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
def test_a_save_is_synced_then_renamed_then_its_folder_is_synced(file, monkeypatch):
    steps, sync, rename = [], os.fsync, Path.replace

    def spy_sync(descriptor):
        status = os.fstat(descriptor)
        steps.append("sync folder" if stat.S_ISDIR(status.st_mode) else f"sync {status.st_size} bytes")
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", spy_sync)
    monkeypatch.setattr(Path, "replace", lambda *paths: (steps.append("rename"), rename(*paths)))
    file.write(SECOND)
    assert steps == [f"sync {file.path.stat().st_size} bytes", "rename", "sync folder"]
    assert stat.S_IMODE(file.path.stat().st_mode) == 0o600


@pytest.mark.parametrize(("owner", "step"), [(os, "open"), (os, "fsync"), (Path, "replace")])
def test_a_failed_write_keeps_the_last_good_save(file, monkeypatch, owner, step):
    with monkeypatch.context() as broken:
        broken.setattr(owner, step, failing(errno.ENOSPC))
        with pytest.raises(SaveError, match="No space left"):
            file.write(SECOND)
    assert load(file.path).match == FIRST.match
    assert list(file.path.parent.iterdir()) == [file.path]
    file.write(SECOND)
    assert load(file.path).match == SECOND.match


def test_a_match_in_play_cannot_be_opened_until_it_is_closed(file, folders):
    with pytest.raises(SaveError, match="already open in another gintui"):
        MatchFile.open(folders, file.path)
    file.close()
    assert MatchFile.open(folders, file.path)[1].match == FIRST.match


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
def test_a_link_to_a_match_in_play_is_the_same_match(file, folders, tmp_path):
    (tmp_path / "link").symlink_to(file.path)
    with pytest.raises(SaveError, match="already open"):
        MatchFile.open(folders, tmp_path / "link")


def test_only_a_killed_writers_temporary_files_are_removed(file, folders):
    file.close()
    leftover = file.path.with_name(f".{file.path.name}.0123abcd.tmp")
    others = [file.path.with_name(".other.json.0123abcd.tmp"), file.path.with_name(f".{file.path.name}.swp")]
    for path in (leftover, *others):
        path.write_text("{")
    MatchFile.open(folders, file.path)
    assert set(folders.saves.iterdir()) == {file.path, *others}


def test_a_match_opened_without_its_lock_never_overwrites_later_play(file, folders, monkeypatch):
    file.close()
    with monkeypatch.context() as read_only:
        read_only.setattr(os, "open", failing(errno.EROFS))
        unlocked, _ = MatchFile.open(folders, file.path)
    other, _ = MatchFile.open(folders, file.path)
    other.write(SECOND)
    with pytest.raises(SaveError, match="already open"):
        unlocked.write(FIRST)
    other.close()
    unlocked.write(FIRST)
    assert (load(file.path).match, load(unlocked.path).match) == (SECOND.match, FIRST.match)


def test_a_file_damaged_during_play_is_kept_and_the_match_continues_in_a_new_file(file):
    damaged = file.path
    damaged.write_text("{")
    file.write(SECOND)
    assert (damaged.read_text(), load(file.path).match) == ("{", SECOND.match)


def test_the_id_of_a_copy_is_the_same_in_every_release(folders):
    assert MatchFile.open(folders, CASES / "matches" / "gin.json")[0].id == "e63afc33"


def test_a_file_from_elsewhere_is_copied_once_and_left_untouched(folders, tmp_path):
    outside = tmp_path / "sent.json"
    save(saved(dealt(), id="../../escape"), outside)
    before = outside.read_bytes()
    copy, _ = MatchFile.open(folders, outside)
    copy.write(SECOND)
    copy.close()
    assert MatchFile.open(folders, outside)[1].match == SECOND.match
    assert list(folders.saves.iterdir()) == [copy.path]
    assert outside.read_bytes() == before


def test_a_damaged_copy_is_not_replaced_by_its_original(folders, tmp_path):
    save(FIRST, tmp_path / "sent.json")
    copy, _ = MatchFile.open(folders, tmp_path / "sent.json")
    copy.write(SECOND)
    copy.close()
    copy.path.write_text("{")
    with pytest.raises(SaveError, match=f"{copy.path.name}: The file is cut off"):
        MatchFile.open(folders, tmp_path / "sent.json")
    assert copy.path.read_text() == "{"


def test_without_gintui_home_the_platforms_folders_are_used(monkeypatch):
    import platformdirs

    monkeypatch.delenv("GINTUI_HOME")
    assert Folders.of_user().saves == platformdirs.user_data_path("gintui", appauthor=False) / "saves"
