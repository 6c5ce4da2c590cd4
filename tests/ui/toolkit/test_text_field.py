"""The caret of a text field."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from gintui import GinError
from gintui.text.graphemes import graphemes
from gintui.ui.drawing.cells import text_width
from gintui.ui.toolkit.text_field import TextField
from tests.support.positions import save_a_season
from tests.support.screens import playing

SCIENTIST = "👩\u200d🔬"
KEYS = "left right home end backspace delete ctrl+w ctrl+k ctrl+left ctrl+right"
TEXTS = ("word ", "花子", SCIENTIST, "क्षत्रि", "🇯", "\u0301")


def after(text, keys):
    """A key of one character is typed. The result has a bar at the caret."""
    line = TextField(text)
    for key in keys.split():
        assert line.edit(key, key if len(key) == 1 else "")
    return f"{line.text[: line.caret]}|{line.text[line.caret :]}"


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("abc", "left left x", "ax|bc"),
        ("abc", "home left backspace delete", "|bc"),
        ("abc", "ctrl+a right ctrl+e right delete", "abc|"),
        ("abc", "left ctrl+u", "|c"),
        ("abc", "home right ctrl+k", "a|"),
        ("one two ", "ctrl+w", "one |"),
        ("my/game.json", "ctrl+left ctrl+left", "my/|game.json"),
        ("one two", "home ctrl+right", "one| two"),
        ("one two", "home alt+d", "| two"),
        (f"a{SCIENTIST}", "backspace", "a|"),
        (f"{SCIENTIST}a", "left left delete", "|a"),
        ("🇯🇵🇫🇷", "left", "🇯🇵|🇫🇷"),
        ("राहुल", "home right", "रा|हुल"),
        ("x राहुल", "ctrl+w", "x |"),
        ("ab", "left 👩 zero_width_joiner 🔬", f"a{SCIENTIST}|b"),
        ("a", "zero_width_joiner \u202e \x1b", "a|"),
    ],
)
def test_editing(text, keys, result):
    assert after(text, keys) == result


def test_text_past_the_limit_is_refused_whole():
    line = TextField("end")
    line.edit("home", "")
    with pytest.raises(GinError, match="1000 characters at most"):
        line.edit("", "x" * 998)
    assert (line.text, line.caret) == ("end", 0)
    line.edit("", "x" * 997)
    assert line.text == "x" * 997 + "end"


async def test_a_paste_that_is_too_long_says_so_and_keeps_what_was_typed(folders):
    async with playing(folders) as user:
        await user.pick_patiently("Settings", "Your name")
        await user.press("ctrl+u", "a", "n", "n", "e")
        await user.paste("x" * 1000)
        assert ("1000 characters at most" in user.text, "anne " in user.text) == (True, True)


@given(st.lists(st.sampled_from([*KEYS.split(), *TEXTS]), max_size=30))
def test_the_caret_stays_between_graphemes_and_in_sight(steps):
    line = TextField("long enough to scroll")
    for step in steps:
        line.edit(step, "" if step in KEYS.split() else step)
        visible = line.visible(12)
        assert graphemes(line.text) == graphemes(line.text[: line.caret]) + graphemes(line.text[line.caret :])
        assert sum(text_width(grapheme) for grapheme, _ in visible.graphemes) <= 12
        assert [each for each, place in visible.graphemes if place == visible.caret] not in (
            [],
            ["…"],
        )


def from_the_cursor(user):
    x, y = user.cursor
    return user.lines[y][x:].rstrip(" │")


async def test_a_field_scrolls_to_the_caret_and_takes_a_click_and_a_paste_there(folders):
    async with playing(folders) as user:
        await user.pick("Settings")
        await user.pick("Your name")
        await user.write("first" + "-" * 70 + "last")
        assert ("first" in user.text, "-last" in user.text) == (False, True)
        await user.press("home")
        assert from_the_cursor(user) == "first" + "-" * 52 + "…"
        await user.click("rst")
        assert from_the_cursor(user).startswith("st-")
        await user.send([events.Paste("e\n")])
        await user.press("ctrl+k", "enter")
        assert (user.app.library.settings.name, user.cursor) == ("fire", None)


async def test_delete_is_for_the_filter_from_a_move_of_its_caret_until_a_row_is_chosen(folders):
    save_a_season(folders)
    async with playing(folders) as user:
        await user.pick("Matches")
        await user.write("yxear")
        await user.press("home", "right", "delete")
        assert ("1 of 17" in user.text, from_the_cursor(user)) == (True, "ear")
        await user.press(*["delete"] * 6)
        assert (user.app.deleted, "Del " in user.footer) == ([], False)
        await user.write("ear")
        await user.press("down", "delete")
        assert len(user.app.deleted) == 1
