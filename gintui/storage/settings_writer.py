"""Changing the settings file and keeping what its owner wrote there. Imported only when that is needed."""

import json
import os
from pathlib import Path

import tomlkit

from gintui.engine.errors import N_
from gintui.storage.atomic import write_atomically
from gintui.storage.errors import SaveError, from_system
from gintui.storage.folders import Folders
from gintui.storage.keymap import DEFAULT_KEYS
from gintui.storage.settings import CHOICES, Settings, parse_toml, read_text, settings_path
from gintui.text.i18n import _


def write_setting(folders: Folders, key: str, value: object, table: str | None = None) -> None:
    """Raises `SaveError`, and leaves the file alone, if it cannot be understood or written."""
    text = read_text(folders) or _template()
    if table and not isinstance(parse_toml(text).get(table, {}), dict):
        raise SaveError(N_("keys must be a table, under a line that says [keys]"))
    parse_toml(text)
    document = tomlkit.parse(text)
    place = document.setdefault(table, tomlkit.table()) if table else document
    place[key] = value
    try:
        # Through any link, so that a file kept with other dotfiles stays there.
        write_atomically(
            Path(os.path.realpath(settings_path(folders))), document.as_string().encode(), private=False
        )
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
