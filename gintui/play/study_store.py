"""Where a player's study is kept: the interface, and the folder of the player at this machine."""

import os
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

from gintui.play.store import FileStore, Store
from gintui.storage.autosave import MatchFile
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.load_match import load
from gintui.storage.records import Records
from gintui.storage.saved_match import SavedMatch

Entry = TypeVar("Entry")


class OpenSave(NamedTuple):
    saved: SavedMatch
    store: Store
    close: Callable[[], None]


class StudyStore(Protocol):
    """Records, and saves that are kept apart from the player's matches. Any may raise a `SaveError`.

    Changing records, `load` and `open` block, so they are called in a thread.
    """

    def records(self, name: str, kind: type[Entry]) -> Records[Entry]: ...

    def save_names(self) -> list[str]: ...

    def load(self, name: str) -> SavedMatch: ...

    def open(self, name: str, if_new: SavedMatch) -> OpenSave: ...


class StudyFolder:
    def __init__(self, folders: Folders) -> None:
        self._folders = Folders(folders.data / "study", folders.config)

    def records(self, name: str, kind: type[Entry]) -> Records[Entry]:
        return Records(self._folders.data / f"{name}.json", kind)

    def save_names(self) -> list[str]:
        return sorted(path.stem for path in self._folders.saves.glob(f"*{SUFFIX}"))

    def load(self, name: str) -> SavedMatch:
        return load(self._folders.save_path(name))

    def open(self, name: str, if_new: SavedMatch) -> OpenSave:
        if os.path.lexists(path := self._folders.save_path(name)):
            file, saved = MatchFile.open(self._folders, path)
        else:
            file, saved = MatchFile(self._folders, name), if_new
        return OpenSave(saved, FileStore(file, saved), file.close)
