"""The files of study: versioned, atomic, locked, and never overwritten when they cannot be read."""

import errno
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest

from gintui import SaveError
from gintui.play.study_store import StudyFolder
from gintui.storage import atomic_write, records
from gintui.storage.match_lock import MatchLock
from gintui.storage.saved_match import MAX_BYTES
from gintui.study import daily
from gintui.study.notation import parse_position
from gintui.study.progress.drills import rescheduled
from gintui.study.puzzles.solver import rating_of
from gintui.study.stored import Bookmark, DailyResult, StudyFiles
from tests.support.matches import TESTS

ONE, TWO = DailyResult(1, 0), DailyResult(2, 0)


@pytest.fixture
def results(folders):
    file = StudyFiles(StudyFolder(folders)).daily
    file.change({"a": ONE})
    return file


def test_entries_are_added_changed_and_removed(results):
    results.change({"b": ONE, "a": TWO})
    assert list(results.read().items()) == [("a", TWO), ("b", ONE)]
    results.change({"a": None, "never there": None})
    assert results.read() == {"b": ONE}


def test_writers_at_the_same_time_lose_nothing(folders):
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda number: StudyFiles(StudyFolder(folders)).daily.change({str(number): ONE}), range(12)
            )
        )
    assert len(StudyFiles(StudyFolder(folders)).daily.read()) == 12


def test_a_writer_that_hangs_is_named(results, monkeypatch):
    monkeypatch.setattr(records, "_SECONDS_TO_WAIT", 0)
    lock = MatchLock(results.path.with_suffix(".lock"))
    with pytest.raises(SaveError, match=r"Not saved in daily\.json: Another gintui is writing it"):
        results.change({"b": TWO})
    lock.release()


def test_a_full_disk_leaves_the_file_as_it_was(results, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(atomic_write, "_sync", full)
    with pytest.raises(SaveError, match="No space left"):
        results.change({"b": TWO})
    assert results.read() == {"a": ONE}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "gintui-daily", "vers', "cut off"),
        (b"[]", "Expected `object`"),
        (b'{"format": "gintui-match", "version": 1}', "Its format is not"),
        (b'{"format": "gintui-daily", "version": 1, "entries": {"a": {"points": "x"}}}', "Expected `int`"),
    ],
)
def test_a_damaged_file_is_named_and_kept(results, data, cause):
    results.path.write_bytes(data)
    with pytest.raises(SaveError, match=rf"daily\.json is damaged: .*{cause}"):
        results.read()
    results.change({"b": TWO})
    (kept,) = results.path.parent.glob("daily.damaged-*.json")
    assert (results.read(), kept.read_bytes()) == ({"b": TWO}, data)


def test_a_newer_file_is_left_alone(results):
    results.path.write_text(text := '{"format": "gintui-daily", "version": 2, "days": []}')
    for action in (results.read, lambda: results.change({"b": TWO})):
        with pytest.raises(SaveError, match="A newer gintui"):
            action()
    assert results.path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_keeps_its_entries_and_its_unknown_fields(results, encoding):
    raw = json.loads(results.path.read_text()) | {"note": "é"}
    raw["entries"]["a"]["mood"] = "good"
    results.path.write_text(json.dumps(raw, indent=4), encoding=encoding, newline="\r\n")
    results.change({"a": TWO})
    again = json.loads(results.path.read_text())
    assert (results.read(), again["note"], again["entries"]["a"]["mood"]) == ({"a": TWO}, "é", "good")


def test_no_change_takes_a_file_past_the_limit(folders):
    file = StudyFiles(StudyFolder(folders)).bookmarks
    with pytest.raises(SaveError, match="5 MB"):
        file.change({"x" * MAX_BYTES: Bookmark(datetime.now(UTC))})
    assert file.read() == {}


def test_the_frozen_sample_opens_whole(folders):
    shutil.copytree(TESTS / "samples" / "study-1", folders.data)
    files, day = StudyFiles(StudyFolder(folders)), date(2026, 12, 29)
    bookmarks, (schedule,) = files.bookmarks.read(), files.drills.read().values()
    assert [(each.name, each.seat, bool(each.deal)) for each in bookmarks.values()] == [
        ("表 34", 0, False),
        ("", 1, True),
    ]
    assert [parse_position(line).sheet.scores for line in bookmarks] == [(27, 46), (0, 0)]
    assert rescheduled(schedule, True, schedule.due).due > schedule.due
    assert str(rating_of(files.puzzles.read().values())) == "1533?"
    assert daily.results_on(day, files.daily.read()) == [DailyResult(-47, 5), None, None]
    assert daily.archive_of(files, day, 1).match.sheet.results[0].points_for(0) == -47
