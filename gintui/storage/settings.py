"""The settings, and the reader of settings.toml. An invalid setting keeps its default."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError, excerpt
from gintui.storage.errors import SaveError
from gintui.storage.folders import Folders
from gintui.storage.json_parser import decode_text
from gintui.storage.keymap import DEFAULT_KEYS, Keymap, as_typed, checked_keys, clash_error, first_clash
from gintui.storage.load_match import checked_name, read_bytes
from gintui.text.i18n import LANGUAGES, can_print, language_of_locale

CHOICES: Mapping[str, tuple[str, ...] | tuple[bool, bool]] = {
    "language": ("auto", *LANGUAGES),
    "theme": ("felt", "light", "high-contrast"),
    "four_colours": (False, True),
    "ascii": (False, True),
    "pace": ("instant", "fast", "normal", "slow"),
    "plain": (False, True),
}

# The parser's time and memory grow with the square of a dotted key's length, so both limits are needed.
MAX_BYTES, MAX_LINE = 50_000, 500

KEYS_NOT_A_TABLE = N_("keys must be a table, under a line that says [keys]")


class Settings(msgspec.Struct, frozen=True):
    name: str = ""
    """Empty for the login name."""
    language: str = "auto"
    theme: str = "felt"
    four_colours: bool = False
    ascii: bool = False
    pace: str = "normal"
    keys: Keymap = msgspec.field(default_factory=lambda: DEFAULT_KEYS)
    plain: bool = False


def wants_plain_lines(settings: Settings) -> bool:
    """A dumb terminal can show nothing else."""
    return settings.plain or os.environ.get("TERM") == "dumb"


def language_for(settings: Settings, asked: str | None, ascii_only: bool) -> str:
    """The first of `asked`, the setting and the locale's language. ASCII output is always English."""
    language = asked or (language_of_locale() if settings.language == "auto" else settings.language)
    return "en" if ascii_only or settings.ascii or not can_print(language) else language


def settings_path(folders: Folders) -> Path:
    return folders.config / "settings.toml"


def read_settings(folders: Folders, defaults: Settings | None = None) -> tuple[Settings, list[GinError]]:
    """The settings, and an error for each invalid one."""
    try:
        return settings_from(read_data(folders), defaults)
    except GinError as error:
        return defaults or Settings(), [error]


def settings_from(data: bytes, defaults: Settings | None = None) -> tuple[Settings, list[GinError]]:
    defaults = defaults or Settings()
    try:
        written = parse_toml(text_of(data))
    except GinError as error:
        return defaults, [error]
    values: dict[str, Any] = {}
    mistakes: list[GinError] = []
    for key, value in written.items():
        try:
            values[key] = _keymap(value, mistakes) if key == "keys" else checked_setting(key, value)
        except GinError as error:
            mistakes.append(error)
    return msgspec.structs.replace(defaults, **values), mistakes


def read_data(folders: Folders) -> bytes:
    try:
        settings_path(folders).lstat()
    except OSError:
        return b""
    return read_bytes(settings_path(folders))


def text_of(data: bytes) -> str:
    check_file_size(data)
    return re.sub(r"\r\n?", "\n", decode_text(data))


def check_file_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise SaveError(N_("The file is over the limit of {limit} bytes"), limit=MAX_BYTES)


def parse_toml(text: str) -> dict[str, Any]:
    if not text:
        return {}
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise SaveError(
                N_("Line {line} is over the limit of {limit} characters"), line=number, limit=MAX_LINE
            )
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _not_toml(text, error) from None


def _not_toml(text: str, error: Exception) -> SaveError:
    """It names a character that may look right, such as a no-break space or a curly quotation mark."""
    place = re.search(r"\(at line (\d+), column (\d+)\)$", str(error))
    number = int(place[1]) if place else text.rstrip().count("\n") + 1
    if place and not (char := text.split("\n")[number - 1][int(place[2]) - 1 :][:1]).isascii():
        words = N_("Line {line} is not valid TOML: retype column {column}, which is {code} and not ASCII")
        return SaveError(words, line=number, column=int(place[2]), code=f"U+{ord(char):04X}")
    return SaveError(N_("Line {line} is not valid TOML"), line=number)


def checked_setting(key: str, value: object) -> object:
    if key == "name":
        if not isinstance(value, str):
            raise GinError(N_("name must be text, in quotation marks"))
        return checked_name(value)
    if key not in CHOICES:
        known = ", ".join(Settings.__struct_fields__)
        raise GinError(
            N_('There is no setting "{key}": the settings are {known}'), key=excerpt(key), known=known
        )
    spellings = {str(choice).lower(): choice for choice in CHOICES[key]}
    typed = re.sub(r"[ _]", "-", normalize_word(as_typed(value)))
    if typed not in spellings:
        raise GinError(
            N_("{key} must be one of {choices}, not {value}"),
            key=key,
            choices=", ".join(spellings),
            value=f'"{excerpt(value)}"' if isinstance(value, str) else as_typed(value),
        )
    return spellings[typed]


def _keymap(written: object, mistakes: list[GinError]) -> Keymap:
    if not isinstance(written, dict):
        raise GinError(KEYS_NOT_A_TABLE)
    chosen = {}
    for action, keys in written.items():
        try:
            chosen[action] = checked_keys(action, keys)
        except GinError as error:
            mistakes.append(error)
    while clash := first_clash({**DEFAULT_KEYS, **chosen}):
        mistakes.append(clash_error(*clash))
        changed = [
            action for action in clash[1:] if chosen.get(action, DEFAULT_KEYS[action]) != DEFAULT_KEYS[action]
        ]
        del chosen[changed[-1]]
    return {**DEFAULT_KEYS, **chosen}
