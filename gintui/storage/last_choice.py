"""Stores the opponent and rules last chosen for a new match. Read and write errors are ignored."""

from contextlib import suppress
from typing import Any

import msgspec

from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import SaveError
from gintui.storage.folders import Folders
from gintui.storage.json_parser import parse_json
from gintui.storage.load_match import read_bytes

FILE = "last-choice.json"


class Choice(msgspec.Struct, frozen=True):
    opponent: str = "casual"
    preset: str = "standard"
    house_rules: dict[str, Any] = {}


def read_choice(folders: Folders) -> Choice:
    try:
        return choice_from(read_bytes(folders.config / FILE))
    except SaveError:
        return Choice()


def choice_from(data: bytes) -> Choice:
    try:
        return msgspec.convert(parse_json(data), Choice)
    except (SaveError, msgspec.ValidationError, UnicodeError):
        return Choice()


def write_choice(folders: Folders, choice: Choice) -> None:
    with suppress(OSError):
        write_atomically(folders.config / FILE, msgspec.json.encode(choice) + b"\n")
