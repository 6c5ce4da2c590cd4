"""Changing the settings file and keeping what its owner wrote there. Imported only when that is needed."""

import errno
import json
import os
import stat
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from gintui.engine.errors import N_
from gintui.storage.atomic import write_atomically
from gintui.storage.errors import SaveError, from_system
from gintui.storage.folders import Folders
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.settings import CHOICES, KEYS_NOT_A_TABLE, Settings, parse_toml, read_text, settings_path
from gintui.text.i18n import _


def write_setting(folders: Folders, key: str, value: object, table: str | None = None) -> None:
    """Raises `SaveError`, and leaves the file alone, if it cannot be understood or written."""
    text = read_text(folders) or _template()
    if table and not isinstance(parse_toml(text).get(table, {}), dict):
        raise SaveError(KEYS_NOT_A_TABLE)
    try:
        document = tomlkit.parse(text)
        (document.setdefault(table, tomlkit.table()) if table else document)[key] = value
    except TOMLKitError as error:
        raise SaveError(N_("Line {line} is not valid TOML"), line=getattr(error, "line", 1)) from None
    # Through any link, so that a file kept with other dotfiles stays there.
    path = Path(os.path.realpath(settings_path(folders)))
    try:
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else 0o666
        if not mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "")
        write_atomically(path, document.as_string().encode(), mode)
    except OSError as error:
        raise from_system(error) from None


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
