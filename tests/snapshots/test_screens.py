"""After `pytest --snapshot-update`, look at what changed: `python -m tests.snapshots.pictures FOLDER`."""

import os
from datetime import UTC, datetime

import pytest

from gintui import save
from gintui.play.seat import Archive
from gintui.storage.match_file import MatchFile
from tests.support.matches import saved
from tests.support.positions import POSITIONS, SIX_DEALS
from tests.support.screens import FROZEN, User, app_for, disk_is_full

USUAL, PHONE, LARGE = (80, 24), (40, 16), (160, 48)
SIZES = {"80x24": USUAL, "40x16": PHONE, "160x48": LARGE}


@pytest.fixture
def looks_the_same(snap_compare, folders):
    def compare(position=None, keys="", size=USUAL, showing="", **options):
        async def prepare(pilot):
            user = User(pilot, folders)
            await user.settle()
            await user.press(*keys.split())
            await user.sees(showing)

        app = app_for(folders, POSITIONS.get(position), pace=FROZEN, **options)
        return snap_compare(app, terminal_size=size, run_before=prepare)

    return compare


@pytest.fixture
def some_matches(folders):
    def day(number):
        return datetime(2026, 3, number, 20, 15, tzinfo=UTC)

    save(saved(POSITIONS["draw"].match, updated=day(9)), folders.save_path("0c0ffee1"))
    save(saved(SIX_DEALS, updated=day(7)), folders.save_path("ab12cd34"))
    folders.save_path("from-a-friend").write_text('{"format": "gintui-match",\n"version": 1,')
    os.utime(folders.save_path("from-a-friend"), (day(8).timestamp(),) * 2)


PHASES = {
    "first_upcard": "won the cut",
    "both_passed": "You both passed",
    "draw": "took 6♠ and discarded 9♠",
    "discard": "You drew 8♦",
    "just_taken": "just taken",
    "gin_in_hand": "Gin!",
    "opponent_to_play": "Casual is playing",
    "last_draws": "3 draws left",
    "knocked": "knocked with 8",
    "nothing_to_lay_off": "nothing to lay off",
    "showdown": "28 − 8 = 20 to North",
    "undercut": "Undercut: 8 − 5 + 25 = 28 to Casual",
    "gin": "Gin: 75 + 25 = 100 to North",
    "drawn": "nobody scores",
    "match_over": "North won the match",
    "two_people": "North to play",
}


@pytest.mark.parametrize("position", PHASES)
def test_table(looks_the_same, position):
    assert looks_the_same(position, showing=PHASES[position])


@pytest.mark.parametrize("size", ["40x16", "160x48"])
@pytest.mark.parametrize("position", ["draw", "discard", "defence", "showdown"])
def test_table_at(looks_the_same, position, size):
    assert looks_the_same(position, "-" if position == "discard" else "", SIZES[size])


SCREENS = {
    "card_chosen": ("discard", "-", "17 → 7"),
    "refusal": ("just_taken", "enter", "7♦ was just taken"),
    "by_suit": ("draw", "o", "In order of suit"),
    "grouping": ("discard", "m 9 < 0 <", "not a meld"),
    "knock": ("discard", "k", "face down"),
    "defence": ("defence", "", "laid off"),
    "menu": ("draw", "escape", "Resign the match"),
    "resign": ("draw", "escape up up up enter", "Yes, resign"),
    "score_sheet": ("draw", "s", "To reach 100"),
    "empty_score_sheet": ("first_upcard", "s", "No deal"),
    "final_score_sheet": ("match_over", "enter", "Margin"),
    "rules": ("draw", "?", "The aim"),
    "keys": ("draw", "? right", "At the table"),
    "first_home": (None, "", "New match"),
    "new_match": (None, "enter", "Deal the cards"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(looks_the_same, name):
    position, keys, showing = SCREENS[name]
    assert looks_the_same(position, keys, showing=showing)


@pytest.mark.parametrize("name", ["knock", "final_score_sheet", "new_match"])
def test_screen_on_a_phone(looks_the_same, name):
    position, keys, showing = SCREENS[name]
    assert looks_the_same(position, keys, PHONE, showing)


@pytest.mark.usefixtures("some_matches")
@pytest.mark.parametrize("keys", ["", "down down enter down"], ids=["home", "list"])
def test_matches(looks_the_same, keys):
    assert looks_the_same(keys=keys, showing="damaged")


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ("down down right", USUAL),
        ("down down right v", USUAL),
        ("end", USUAL),
        ("down", PHONE),
        ("down", LARGE),
    ],
    ids=["open", "as_seen", "showdown", "40x16", "160x48"],
)
def test_replay(looks_the_same, keys, size):
    assert looks_the_same(None, keys, size, "Replay", replay=(Archive(("North", "Casual"), SIX_DEALS), 1))


def test_too_small(looks_the_same):
    assert looks_the_same("draw", size=(39, 16), showing="Enlarge")


def test_save_warning(looks_the_same, monkeypatch):
    monkeypatch.setattr(MatchFile, "write", disk_is_full)
    assert looks_the_same("draw", "d", showing="Not saved")


@pytest.mark.parametrize("position", ["discard", "showdown"])
@pytest.mark.parametrize("terminal", ["16_colours", "no_colour", "ascii"])
def test_plainer_terminal(looks_the_same, monkeypatch, terminal, position):
    variables = {"16_colours": {"TERM": "xterm"}, "no_colour": {"NO_COLOR": "1"}}.get(terminal, {})
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert looks_the_same(position, ascii_only=terminal == "ascii")
