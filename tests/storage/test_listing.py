import os
import sys
from datetime import UTC, datetime

import pytest

from gintui import save
from gintui.storage import listing
from gintui.storage.last_choice import Choice, read_choice, write_choice
from gintui.storage.listing import list_matches, note_recent, quick_listing
from gintui.storage.summaries import Damaged
from gintui.text.phrases import explain, plain
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved

WON = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, target=20)


def put(folders, name, match, day=1, **details):
    save(saved(match, updated=datetime(2020, 1, day, tzinfo=UTC), **details), folders.save_path(name))


def test_the_latest_comes_first_and_a_damaged_file_hides_nothing(folders):
    put(folders, "old", dealt(), day=1)
    put(folders, "new", WON, day=2)
    folders.save_path("bad").write_text("{")
    (folders.saves / "notes.txt").write_text("not a match")
    bad, new, old = list_matches(folders).matches
    assert (type(bad), plain(explain(bad.cause))) == (Damaged, "The file is cut off at line 1")
    assert [(match.id, match.scores, match.resumable) for match in (new, old)] == [
        ("new", (20, 0), False),
        ("old", (0, 0), True),
    ]


def test_a_won_match_can_be_continued_until_its_showdown_is_left(folders):
    put(folders, "won", WON, at_showdown=True)
    assert list_matches(folders).matches[0].resumable


def test_the_cache_avoids_reading_and_notices_a_change(folders, monkeypatch):
    put(folders, "a", dealt())
    listed = list_matches(folders).matches
    with monkeypatch.context() as unread:
        unread.setattr(listing, "decode", None)
        assert list_matches(folders).matches == listed
    put(folders, "a", WON)
    assert list_matches(folders).matches[0].winner == 0


@pytest.mark.parametrize("damage", [b"", b"\xc1junk", b"\x81\xa1a\x01"])
def test_a_damaged_cache_changes_nothing(folders, damage):
    put(folders, "a", dealt())
    listed = list_matches(folders).matches
    (folders.data / "summaries.cache").write_bytes(damage)
    assert list_matches(folders).matches == listed


def test_listing_nothing_creates_nothing(folders):
    assert list_matches(folders).matches == []
    assert not folders.data.exists()


def test_the_last_choice_is_remembered_and_a_damaged_one_is_the_default(folders):
    write_choice(folders, Choice("human", "classic"))
    assert read_choice(folders) == Choice("human", "classic")
    (folders.config / "last-choice.json").write_text("[")
    assert read_choice(folders) == Choice("casual", "standard")


def test_a_long_listing_comes_in_parts_with_the_newest_files_first(folders):
    for number in range(5):
        folders.saves.mkdir(parents=True, exist_ok=True)
        folders.save_path(f"bad{number}").write_text("{")
        os.utime(folders.save_path(f"bad{number}"), (number, number))
    parts = [list_matches(folders, most_reads=2) for _ in range(3)]
    assert [(len(part.matches), part.unread) for part in parts] == [(2, 3), (4, 1), (5, 0)]
    assert [match.id for match in parts[0].matches] == ["bad4", "bad3"]


def test_a_first_look_at_very_many_reads_only_the_recent(folders, monkeypatch):
    monkeypatch.setattr(listing, "_QUICK_FILES", 2)
    for name in "abc":
        put(folders, name, dealt())
    note_recent(folders, "gone")
    note_recent(folders, "b")
    matches, unread = quick_listing(folders)
    assert ([match.id for match in matches], unread) == (["b"], 2)


def test_one_changed_byte_in_the_cache_is_noticed(folders):
    put(folders, "a", dealt())
    listed, cache = list_matches(folders), folders.data / "summaries.cache"
    cache.write_bytes(cache.read_bytes().replace(b"standard", b"standare"))
    assert list_matches(folders) == listed


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_unicode_does_not_stop_the_cache(folders):
    for name in ("a", "b", "c", "caf\udce9"):
        put(folders, name, dealt())
    assert len(list_matches(folders).matches) == 4
    assert list_matches(folders, most_reads=0).unread == 1


@pytest.mark.parametrize("nanoseconds", [-(10**30), 10**30])
def test_a_file_with_an_out_of_range_time_is_still_listed(folders, monkeypatch, nanoseconds):
    save(saved(dealt()), folders.save_path("a"))
    monkeypatch.setattr(listing, "_stamp", lambda *_: (nanoseconds, 0, 0))
    assert [match.scores for match in list_matches(folders).matches] == [(0, 0)]
