"""After `pytest --snapshot-update`, look at what changed: `python -m tools.pictures FOLDER`."""

from datetime import UTC, date, datetime

import pytest

from gintui import load, save
from gintui.play.seat import Archive
from gintui.play.study_store import StudyFolder
from gintui.storage.autosave import MatchFile
from gintui.study import daily
from gintui.study.lessons import LESSONS
from gintui.study.stored import DailyResult, StudyFiles
from gintui.text.i18n import _
from tests.support.fake_rollouts import FakeRunner
from tests.support.matches import ROOT, saved
from tests.support.positions import POSITIONS, SIX_DEALS, TYPED, save_a_season
from tests.support.screens import FROZEN, User, app_for, disk_is_full, write_settings
from tests.ui.showdown.test_last_draw import YOUR_DISCARD

USUAL, PHONE, LARGE = (80, 24), (40, 16), (160, 48)
SIZES = {"80x24": USUAL, "40x16": PHONE, "160x48": LARGE}


@pytest.fixture
def looks_the_same(snap_compare, folders):
    def compare(position=None, keys="", size=USUAL, showing="", **options):
        async def prepare(pilot):
            user = User(pilot, folders)
            await user.settle()
            await user.press_patiently(*keys.split())
            await user.sees(showing)

        app = app_for(folders, POSITIONS.get(position), pace=FROZEN, **options)
        app.library.settings_place = "~/.config/gintui/settings.toml"
        return snap_compare(app, terminal_size=size, run_before=prepare)

    return compare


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
    "undercut": "8 − 5 + 25 = 28 to Casual",
    "gin": "75 + 25 = 100 to North",
    "drawn": "nobody scores",
    "match_over": "North won the match",
    "two_people": "North to play",
    "oklahoma": "spades ×2",
    "big_gin_in_hand": "Big Gin!",
    "big_gin": "75 + 31",
    "last_offer": "The last discard",
    "must_knock": "Now knock",
    "open_discards": "in the pile",
    "eleven_cards": "bottom 8♠",
}


@pytest.mark.parametrize("position", PHASES)
def test_table(looks_the_same, position):
    assert looks_the_same(position, showing=PHASES[position])


@pytest.mark.parametrize("size", ["40x16", "160x48"])
@pytest.mark.parametrize("position", ["draw", "discard", "defence", "showdown"])
def test_table_at(looks_the_same, position, size):
    assert looks_the_same(position, "-" if position == "discard" else "", SIZES[size])


@pytest.mark.parametrize("size", SIZES)
def test_last_draw(looks_the_same, monkeypatch, size):
    monkeypatch.setitem(POSITIONS, "last_draw", saved(YOUR_DISCARD))
    assert looks_the_same("last_draw", size=SIZES[size], showing="took your 7♦")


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
    "extra_boxes": ("extra_boxes", "enter", "Extras × 25"),
    "eleven_cards": ("eleven_cards", "i", "Best:"),
    "six_layoffs": ("layoff_on_gin", "", "the least there can be"),
    "replay_more": ("match_over", "s enter x", "Practice"),
    "rules": ("draw", "?", "The aim"),
    "keys": ("draw", "? right", "At the table"),
    "first_home": (None, "", "New match"),
    "new_match": (None, "enter", "Deal the cards"),
    "house_rules": (None, "enter up enter right down down down down down right", "Eleven melded"),
    "rule_out_of_range": (None, "enter up enter 0 enter", "Target must be"),
    "big_gin_knock": ("big_gin_in_hand", "k", "no discard"),
    "discards": ("open_discards", "v", "By suit"),
    "hollywood_sheet": ("hollywood", "s", "Game 3"),
    "final_hollywood_sheet": ("hollywood_over", "enter", "In all"),
    "play_from_here": ("draw", "s enter right p", "cards"),
    "lesson": (None, "down down down enter", "The aim is"),
    "lesson_refusal": (None, "down down down enter t 1 enter", "follow the tutor"),
    "settings": (None, "up up enter", "Suit colours"),
    "hint": ("discard", "i", "Best:"),
    "hint_to_draw": ("draw", "i", "Best:"),
    "review": ("match_over", "c v left left", "errors"),
    "mistake": ("match_over", "s enter home home n", "Best:"),
    "try_again": ("match_over", "c v r", "Find the best"),
    "key_settings": (None, "up up enter up enter enter", "Press a key"),
}
SCREENS_WITH_MATCHES = {
    "home": (None, "", "damaged"),
    "matches": (None, "down down enter", "17 of 17"),
    "filtered": (None, "down down enter y e a r", "1 of 17"),
    "match_menu": (None, "down down enter enter", "Export"),
    "export": (None, "down down enter enter down down enter", ".json"),
    "deleted": (None, "down down enter delete", "Undo"),
    "damaged": (None, "down down enter down enter", "Copy up to"),
    "statistics": (None, "down down down enter", "Streak"),
    "progress": (None, "down down down enter c", "in all"),
    "replay_menu": (None, "down down down down enter", "A file"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(looks_the_same, name):
    position, keys, showing = SCREENS[name]
    assert looks_the_same(position, keys, showing=showing)


@pytest.mark.parametrize(
    "name",
    [
        "knock",
        "extra_boxes",
        "eleven_cards",
        "six_layoffs",
        "final_score_sheet",
        "new_match",
        "house_rules",
        "final_hollywood_sheet",
        "lesson",
        "hint",
        "review",
        "mistake",
    ],
)
def test_screen_on_a_phone(looks_the_same, name):
    position, keys, showing = SCREENS[name]
    assert looks_the_same(position, keys, PHONE, showing)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        *((name, "80x24") for name in SCREENS_WITH_MATCHES),
        ("home", "40x16"),
        ("matches", "40x16"),
        ("statistics", "40x16"),
    ],
)
def test_with_matches(looks_the_same, folders, name, size):
    save_a_season(folders)
    _, keys, showing = SCREENS_WITH_MATCHES[name]
    assert looks_the_same(None, keys, SIZES[size], showing)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        *(
            (name, "80x24")
            for name in ("card_chosen", "defence", "final_score_sheet", "rules", "house_rules")
        ),
        *(
            (name, "80x24")
            for name in ("final_hollywood_sheet", "lesson", "settings", "matches", "statistics", "review")
        ),
        *((name, "40x16") for name in ("card_chosen", "final_score_sheet", "lesson")),
    ],
)
def test_japanese(looks_the_same, folders, name, size):
    if name in SCREENS_WITH_MATCHES:
        save_a_season(folders)
    position, keys, _ = (SCREENS | SCREENS_WITH_MATCHES)[name]
    assert looks_the_same(position, keys, SIZES[size], language="ja")


@pytest.mark.parametrize(
    ("name", "size", "language"),
    [
        *((name, "48x45", "en") for name in ("card_chosen", "defence", "new_match", "matches", "mistake")),
        *((name, "48x45", "ja") for name in ("hint", "house_rules")),
        *((name, "45x20", "en") for name in ("card_chosen", "knock")),
        ("lesson", "45x20", "ja"),
    ],
)
def test_touch_layout(looks_the_same, folders, name, size, language):
    if name in SCREENS_WITH_MATCHES:
        save_a_season(folders)
    position, keys, showing = (SCREENS | SCREENS_WITH_MATCHES)[name]
    size = tuple(map(int, size.split("x")))
    assert looks_the_same(position, keys, size, showing * (language == "en"), language=language)


@pytest.mark.parametrize("position", ["discard", "hollywood"])
@pytest.mark.parametrize("theme", ["light", "high-contrast"])
def test_theme_with_four_colours(looks_the_same, folders, theme, position):
    write_settings(folders, f'theme = "{theme}"\nfour_colours = true')
    assert looks_the_same(position, size=USUAL if position == "discard" else (132, 36))


def test_review_on_a_large_screen(looks_the_same):
    position, keys, showing = SCREENS["review"]
    assert looks_the_same(position, keys, LARGE, showing)


@pytest.mark.parametrize("size", ["80x24", "160x48"])
def test_hint_with_the_cursor_moved(looks_the_same, size):
    assert looks_the_same("discard", "i 6", SIZES[size], "in a meld")


@pytest.mark.parametrize("size", ["80x24", "40x16"])
def test_deep_review_under_way(snap_compare, folders, size):
    async def prepare(pilot):
        user, runner = User(pilot, folders), FakeRunner(allowed=30)
        await user.settle()
        await user.press_patiently("c")
        user.app.rollouts = runner
        await user.press("+")
        while len(runner.jobs) < 30:
            await user.settle()

    app = app_for(folders, POSITIONS["match_over"], pace=FROZEN)
    assert snap_compare(app, terminal_size=SIZES[size], run_before=prepare)


STUDY = {
    "menu": ([], "3 to play"),
    "editor": (
        ["Analysis board", *"as ah ad 7shc 2c3c5s6hqc".replace(" ", ""), "tab", *"qd5c"],
        "They took",
    ),
    "editor_with_a_bottom_card": (
        ["hand A-2-3S 7SHC 2-3C 5D 6H QC; first 8S; stock 31; rules oklahoma eleven_card_deal=true", "e"],
        "Bottom card",
    ),
    "board": ([TYPED], "Points"),
    "board_in_a_line": ([TYPED, "enter", "enter", "left"], "▸"),
    "board_rolling_out": ([TYPED, "+"], "±"),
    "board_at_the_end": ([LESSONS[2].steps[0].position, "enter"], "one possible"),
    "lines": ([TYPED, "enter", "enter", "left", "left", "down", "enter", "v"], "Lines tried"),
    "copied": ([TYPED, "y"], "clipboard"),
    "puzzle": (["Puzzles", "Take or draw"], "Find the best"),
    "puzzle_answered": (["Puzzles", "Take or draw", "t"], "Next"),
    "drill": (["Drills"], "Find the best"),
    "lesson": (["Lessons", "Safe discards"], "Try it"),
    "lesson_step": (["Lessons", "Safe discards", "enter"], "safe card"),
    "daily": (["Daily deals"], "in a row"),
    "progress": (["Progress"], "Leaks"),
    "leak": (["Progress", "enter"], "best:"),
    "finder": (["Find a deal"], "Blunders"),
}
EVERY_FORM = ("editor", "board_rolling_out", "puzzle_answered", "progress")


@pytest.mark.parametrize(
    ("name", "size", "language"),
    [
        *((name, "80x24", "en") for name in STUDY),
        *((name, "40x16", "en") for name in (*EVERY_FORM, "menu", "daily", "finder")),
        *((name, size, "ja") for name in EVERY_FORM for size in ("80x24", "40x16")),
        ("board_in_a_line", "160x48", "en"),
    ],
)
def test_study(snap_compare, folders, monkeypatch, name, size, language):
    """A step is a position to paste, an entry to pick, or a key."""
    steps, showing = STUDY[name]

    async def prepare(pilot):
        user = User(pilot, folders)
        user.app.rollouts = FakeRunner(allowed=3)
        await user.settle()
        await user.pick_patiently(_("Study"))
        for step in steps:
            act = (
                user.paste
                if ";" in step
                else user.pick_patiently
                if step[0].isupper()
                else user.press_patiently
            )
            await act(step if step.islower() or ";" in step else _(step))
        await user.sees(showing if language == "en" or showing == "±" else "")

    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 10))
    if name == "daily":
        days = (f"2027-01-{day:02}-{number}" for day in (6, 8, 9, 10) for number in (1, 2, 3))
        results = [
            (key, DailyResult(index * 17 % 70 - 30, index * 29 % 60 - 25)) for index, key in enumerate(days)
        ]
        StudyFiles(StudyFolder(folders)).daily.change(dict(results[:-1]))
    elif name in ("drill", "progress", "leak", "finder"):
        for day, match in enumerate((SIX_DEALS, load(ROOT / "saves" / "standard.json").match), 1):
            save(saved(match, updated=datetime(2027, 1, day, tzinfo=UTC)), folders.save_path(str(day)))
    app = app_for(folders, pace=FROZEN, language=language)
    assert snap_compare(app, terminal_size=SIZES[size], run_before=prepare)


@pytest.mark.parametrize("look", ["light", "high-contrast", "no_colour", "ascii"])
def test_board_in_another_look(looks_the_same, folders, monkeypatch, look):
    if look == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    elif look != "ascii":
        write_settings(folders, f'theme = "{look}"')
    assert looks_the_same("match_over", "c v left left a", showing="Points", ascii_only=look == "ascii")


def test_mistake_in_the_settings(looks_the_same, folders):
    write_settings(folders, 'theme = "plaid"')
    assert looks_the_same(showing="plaid")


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
    assert looks_the_same(None, keys, size, "Esc", replay=(Archive(("North", "Casual"), SIX_DEALS), 1))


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


@pytest.mark.parametrize("terminal", ["no_colour", "ascii"])
def test_statistics_on_a_plainer_terminal(looks_the_same, folders, monkeypatch, terminal):
    save_a_season(folders)
    if terminal == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    assert looks_the_same(None, SCREENS_WITH_MATCHES["statistics"][1], ascii_only=terminal == "ascii")
