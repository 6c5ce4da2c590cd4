import sys

import pytest

from gintui import GinError, SaveError
from gintui.storage.keymap import DEFAULT_KEYS, checked_keys
from gintui.storage.settings import Settings, language_for, read_settings
from gintui.storage.settings_writer import write_setting
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from tests.support.matches import TESTS
from tests.support.screens import write_settings

BY_HAND = """# mine
name = "Zoë"  # me
theme = "High Contrast"
four_colours = true

[keys]
draw = ["S", " "]
score = "f2"
place = "x"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(folders, encoding, newline):
    write_settings(folders, "").write_bytes(BY_HAND.replace("\n", newline).encode(encoding))
    keys = {**DEFAULT_KEYS, "draw": ("s", "space"), "score": ("f2",), "place": ("x",)}
    assert read_settings(folders) == (
        Settings("Zoë", theme="high-contrast", four_colours=True, keys=keys),
        [],
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('theme = "plaid"', 'theme must be one of felt, light, high-contrast, not "plaid"'),
        ("ascii = 3", "ascii must be one of false, true, not 3"),
        ("colour = 1", 'There is no setting "colour"'),
        (f'name = "{"x" * 41}"', "limit of 40"),
        ("name = false", "name must be text"),
        (f"theme = 0x{'f' * 400}", "theme must be one of"),
        ('keys.quit = "delete"', '"delete" always has its own meaning'),
        ("keys = 1", "keys must be a table"),
        ('keys.fly = "f"', 'There is no action "fly"'),
        ('keys.draw = "enter"', '"enter" always has its own meaning'),
        ('keys.draw = "hello"', '"hello" is not a key that draw can have'),
        ("keys.draw = []", "is not a key that draw can have"),
        ('keys.draw = "k"', '"k" cannot be both draw and knock'),
        ('keys = {draw = "k", knock = "k"}', '"k" cannot be both draw and knock'),
    ],
)
def test_a_mistake_is_named_and_resets_only_its_own_setting(folders, line, words):
    write_settings(folders, f'pace = "fast"\n{line}\n')
    settings, (mistake,) = read_settings(folders)
    assert settings == Settings(pace="fast")
    assert words in str(mistake)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('theme\xa0= "light"', "column 6, which is U+00A0"),
        ("theme = “light”", "column 9, which is U+201C"),
        ('name = "花子"\u3000', "column 12, which is U+3000"),
    ],
)
def test_a_character_that_only_looks_right_is_named(folders, line, words):
    write_settings(folders, f'pace = "fast"\n{line}\n')
    assert f"Line 2 is not valid TOML: retype {words}" in str(*read_settings(folders)[1])


def test_a_file_that_is_not_toml_is_named_by_line_and_never_rewritten(folders):
    path = write_settings(folders, 'pace = "fast"\ntheme = light\n')
    assert list(map(str, read_settings(folders)[1])) == ["Line 2 is not valid TOML"]
    with pytest.raises(SaveError, match="Line 2"):
        write_setting(folders, "pace", "slow")
    assert path.read_text() == 'pace = "fast"\ntheme = light\n'


def test_a_change_keeps_comments_and_is_written_outside_the_keys_table(folders):
    path = write_settings(folders, BY_HAND)
    write_setting(folders, "pace", "slow")
    write_setting(folders, "knock", "n", "keys")
    settings, mistakes = read_settings(folders)
    assert (settings.pace, settings.keys["knock"], settings.name, mistakes) == ("slow", ("n",), "Zoë", [])
    assert path.read_text(encoding="utf-8").startswith('# mine\nname = "Zoë"  # me\n')


def test_the_first_change_writes_every_setting_with_its_choices(folders):
    write_setting(folders, "theme", "light")
    assert read_settings(folders) == (Settings(theme="light"), [])
    text = (folders.config / "settings.toml").read_text()
    assert all(
        f"\n{name} = " in text for name in (*set(Settings.__struct_fields__) - {"keys"}, *DEFAULT_KEYS)
    )


@pytest.mark.parametrize(
    ("locale", "setting", "asked", "ascii_only", "expected"),
    [
        ("ja_JP.UTF-8", "auto", None, False, "ja"),
        ("fr_FR.UTF-8", "auto", None, False, "en"),
        ("ja_JP.UTF-8", "en", None, False, "en"),
        ("en_GB.UTF-8", "en", "ja", False, "ja"),
        ("ja_JP.UTF-8", "ja", "ja", True, "en"),
        ("ja_JP.eucJP", "auto", None, False, "en"),
    ],
)
def test_which_language_is_chosen(monkeypatch, locale, setting, asked, ascii_only, expected):
    monkeypatch.setenv("LANG", locale)
    assert language_for(Settings(language=setting), asked, ascii_only) == expected


def test_a_file_keeps_its_mode_and_a_read_only_one_is_left_alone(folders):
    path = write_settings(folders, 'pace = "ｆａｓｔ"\n')
    path.chmod(0o600)
    write_setting(folders, "theme", "light")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o400)
    with pytest.raises(SaveError, match="Permission denied"):
        write_setting(folders, "theme", "felt")
    assert read_settings(folders) == (Settings(theme="light", pace="fast"), [])


def test_help_and_quit_cannot_be_given_any_key_that_a_screen_has_for_itself():
    bindings = (
        binding for each in vars(controls).values() if isinstance(each, Control) for binding in each.bindings
    )
    phrases = [binding.fixed for binding in controls.PHRASE.bindings]
    # Released settings could give these to any action, and such a setting has priority.
    for key in {key for binding in bindings for key in binding.fixed.split()} - {
        "ctrl+l",
        *"abdefmuxy/+=",
        *phrases,
    }:
        with pytest.raises(GinError, match="always has its own meaning"):
            checked_keys("help", key)


def test_the_frozen_sample_opens_whole(folders):
    write_settings(folders, (TESTS / "samples" / "settings.toml").read_text(encoding="utf-8"))
    keys = {**DEFAULT_KEYS, "knock": ("n",)}
    assert read_settings(folders) == (Settings("North", "ja", "light", True, False, "fast", keys), [])


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="from 3.15 both parsers read TOML 1.1")
def test_what_only_the_writers_parser_accepts_is_not_rewritten(folders):
    path = write_settings(folders, 'name = "\\e"\n')
    before = path.read_text()
    with pytest.raises(SaveError, match="Line 1 is not valid TOML"):
        write_setting(folders, "pace", "slow")
    assert path.read_text() == before


@pytest.mark.parametrize(
    "text",
    ['keys.draw = "x"', 'keys = {draw = "x"}', '[keys]\ndraw = "x"', '[keys]\n  "draw" = [\n"x",\n]\n'],
)
def test_keys_can_be_changed_however_their_table_is_written(folders, text):
    write_settings(folders, text)
    write_setting(folders, "knock", "n", "keys")
    write_setting(folders, "pace", "slow")
    keys = {**DEFAULT_KEYS, "draw": ("x",), "knock": ("n",)}
    assert read_settings(folders) == (Settings(pace="slow", keys=keys), [])


@pytest.mark.parametrize(
    ("at_limit", "words"),
    [
        ('pace = "fast"'.ljust(500), "Line 1 is over the limit of 500 characters"),
        ('pace = "fast"'.ljust(50_000, "\n"), "The file is over the limit of 50000 bytes"),
    ],
    ids=["line", "file"],
)
def test_the_limits_of_the_file(folders, at_limit, words):
    path = write_settings(folders, "")
    path.write_bytes(at_limit.encode())
    assert read_settings(folders) == (Settings(pace="fast"), [])
    with pytest.raises(SaveError):
        write_setting(folders, "pace", "instant")
    assert path.read_text() == at_limit
    path.write_bytes(at_limit.encode() + b" ")
    settings, (mistake,) = read_settings(folders)
    assert (settings, str(mistake)) == (Settings(), words)


def test_a_name_may_have_40_characters(folders):
    write_settings(folders, f'name = "{"北" * 40}"')
    assert read_settings(folders) == (Settings("北" * 40), [])


@pytest.mark.parametrize("written", ['pace = "slow"draw = "z"', '[keys]\npace = "slow"'])
def test_a_change_that_the_writers_library_gets_wrong_is_not_saved(folders, monkeypatch, written):
    path = write_settings(folders, "[keys]")
    monkeypatch.setattr("tomlkit.TOMLDocument.as_string", lambda _document: written)
    with pytest.raises(SaveError, match="edit it by hand"):
        write_setting(folders, "pace", "slow")
    assert path.read_text() == "[keys]"
