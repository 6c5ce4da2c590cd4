"""Writes one setting to settings.toml, keeping the file's comments. Slow to import."""

import errno
import json
import os
import stat
from contextlib import suppress
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from gintui.engine.errors import N_
from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import SaveError, from_system
from gintui.storage.folders import Folders
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.settings import (
    CHOICES,
    KEYS_NOT_A_TABLE,
    Settings,
    check_file_size,
    parse_toml,
    read_data,
    settings_path,
    text_of,
)
from gintui.text.i18n import _


def write_setting(folders: Folders, key: str, value: object, table: str | None = None) -> None:
    """Raises `SaveError`, and leaves the file unchanged, if it cannot be parsed or written."""
    data = with_setting(read_data(folders), key, value, table)
    # Follow symbolic links, so that a link into a dotfiles repository is not replaced.
    path = Path(os.path.realpath(settings_path(folders)))
    try:
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o666
        if not mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "")
        write_atomically(path, data, mode)
    except OSError as error:
        raise from_system(error) from None


def with_setting(data: bytes, key: str, value: object, table: str | None) -> bytes:
    changed = _changed(text_of(data) or _template(), key, value, table).encode()
    check_file_size(changed)
    return changed


def _changed(text: str, key: str, value: object, table: str | None) -> str:
    """tomllib checks the text before and after, because tomlkit accepts more and can misplace a key."""
    expected = parse_toml(text)
    section = expected.setdefault(table, {}) if table else expected
    if not isinstance(section, dict):
        raise SaveError(KEYS_NOT_A_TABLE)
    section[key] = value
    with suppress(TOMLKitError, SaveError, RecursionError):
        document = tomlkit.parse(text)
        (document.setdefault(table, tomlkit.table()) if table else document)[key] = value
        if _comparable(parse_toml(changed := document.as_string())) == _comparable(expected):
            return changed
    raise SaveError(N_("The file is laid out in a way that gintui cannot change: edit it by hand"))


def _comparable(values: dict[str, object]) -> str:
    """As text, because nan is not equal to itself."""
    return json.dumps(values, sort_keys=True, default=str)


def _template() -> str:
    lines = ["# " + _("Settings for gintui. Edit them here or on the settings screen."), ""]
    lines.append('name = ""  # ' + _("empty for your login name"))
    for key, choices in CHOICES.items():
        lines.append(
            f"{key} = {json.dumps(getattr(Settings(), key))}  # {', '.join(map(json.dumps, choices))}"
        )
    lines += ["", "# " + _("Each action takes one key or a list of them."), "[keys]"]
    lines += [
        f"{action} = {json.dumps(keys if keys[1:] else keys[0])}" for action, keys in DEFAULT_KEYS.items()
    ]
    return "\n".join(lines) + "\n"
