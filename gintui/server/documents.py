"""An account's documents: what a player has in files at home, with the same names and formats."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from gintui.storage import last_choice
from gintui.storage.folders import SUFFIX
from gintui.storage.records import Records

Entry = TypeVar("Entry")

SETTINGS, LAST_CHOICE = "settings.toml", last_choice.FILE
LAST_TABLE = "last-table.json"
"""Only the server reads and writes this one."""
STUDY, STUDY_SAVES = "study/", "study/saves/"
_NAME = re.compile(rf"{SETTINGS}|{LAST_CHOICE}|({STUDY}|{STUDY_SAVES})[\w.-]{{1,80}}", re.ASCII)


def is_document_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def study_save_name(name: str) -> str:
    return f"{STUDY_SAVES}{name}{SUFFIX}"


class Documents(Protocol):
    def read(self, name: str) -> bytes | None: ...

    def write(self, name: str, data: bytes) -> None: ...


class DocumentRecords(Records[Entry]):
    def __init__(self, documents: Documents, name: str, kind: type[Entry]) -> None:
        super().__init__(Path(f"{STUDY}{name}.json"), kind)
        self._documents = documents

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """An account has one session at a time."""
        yield

    def _read(self) -> bytes | None:
        return self._documents.read(self.path.as_posix())

    def _write(self, data: bytes) -> None:
        self._documents.write(self.path.as_posix(), data)

    def _move(self, aside: Path) -> None:
        self._documents.write(aside.as_posix(), self._read() or b"")
