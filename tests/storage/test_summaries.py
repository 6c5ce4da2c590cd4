from datetime import UTC, datetime

import pytest

from gintui import save
from gintui.storage import summaries
from gintui.storage.last_choice import Choice, recall_choice, remember_choice
from gintui.storage.summaries import Damaged, list_matches
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt, saved

WON = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, target=20)


def put(folders, name, match, day=1, **details):
    save(saved(match, updated=datetime(2020, 1, day, tzinfo=UTC), **details), folders.save_path(name))


def test_the_latest_comes_first_and_a_damaged_file_hides_nothing(folders):
    put(folders, "old", dealt(), day=1)
    put(folders, "new", WON, day=2)
    folders.save_path("bad").write_text("{")
    (folders.saves / "notes.txt").write_text("not a match")
    bad, new, old = list_matches(folders)
    assert (type(bad), str(bad.cause)) == (Damaged, "The file is cut off at line 1")
    assert [(match.id, match.scores, match.resumable) for match in (new, old)] == [
        ("new", (20, 0), False),
        ("old", (0, 0), True),
    ]


def test_a_won_match_can_be_continued_until_its_showdown_is_left(folders):
    put(folders, "won", WON, at_showdown=True)
    assert list_matches(folders)[0].resumable


def test_the_cache_spares_reading_and_notices_a_change(folders, monkeypatch):
    put(folders, "a", dealt())
    listed = list_matches(folders)
    with monkeypatch.context() as unread:
        unread.setattr(summaries, "decode", None)
        assert list_matches(folders) == listed
    put(folders, "a", WON)
    assert list_matches(folders)[0].winner == 0


@pytest.mark.parametrize("damage", [b"", b"\xc1junk", b"\x81\xa1a\x01"])
def test_a_damaged_cache_changes_nothing(folders, damage):
    put(folders, "a", dealt())
    listed = list_matches(folders)
    (folders.data / "summaries.cache").write_bytes(damage)
    assert list_matches(folders) == listed


def test_listing_nothing_creates_nothing(folders):
    assert list_matches(folders) == []
    assert not folders.data.exists()


def test_the_last_choice_is_remembered_and_a_damaged_one_is_the_default(folders):
    remember_choice(folders, Choice("human", "classic"))
    assert recall_choice(folders) == Choice("human", "classic")
    (folders.config / "last-choice.json").write_text("[")
    assert recall_choice(folders) == Choice("casual", "standard")
