"""The user's data and config folders, and finding a match file by its id or path."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from gintui.engine.errors import N_, GinError
from gintui.storage.errors import SaveError, from_system, in_file

SUFFIX = ".json"


class Folders(msgspec.Struct, frozen=True):
    data: Path
    config: Path

    @classmethod
    def of_user(cls) -> "Folders":
        if home := os.environ.get("GINTUI_HOME"):
            folder = Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)
            return cls(folder, folder)
        import platformdirs

        dirs = platformdirs.PlatformDirs("gintui", appauthor=False)
        # With no home folder, newer releases of platformdirs raise, and older ones leave "~" in the path.
        with suppress(RuntimeError):
            data, config = dirs.user_data_path, dirs.user_config_path
            if data.is_absolute() and config.is_absolute():
                return cls(data, config)
        raise GinError(N_("There is no home folder: set HOME or GINTUI_HOME"))

    @property
    def saves(self) -> Path:
        return self.data / "saves"

    @property
    def trash(self) -> Path:
        return self.data / "trash"

    def save_path(self, match_id: str) -> Path:
        """A match's id is its file's name. The id inside a file is never used as a path."""
        return self.saves / f"{match_id}{SUFFIX}"

    def lock_path(self, match_id: str) -> Path:
        return self.data / "locks" / f"{match_id}.lock"

    def id_of(self, path: Path) -> str | None:
        """The id of the match at this path, following links. None outside the saves folder."""
        for each in (path, Path(os.path.realpath(path))):
            if each.suffix == SUFFIX and os.path.realpath(each.parent) == os.path.realpath(self.saves):
                return each.stem
        return None

    def find(self, path_or_id: str) -> Path:
        path = Path(path_or_id)
        by_id = [self.save_path(path_or_id.removesuffix(SUFFIX))] if path.name == path_or_id else []
        # os.path, because it returns False where Path.is_file raises.
        exact = [path] if os.path.isfile(path) else []  # noqa: PTH113
        for candidate in (*exact, *by_id, path) if path_or_id else ():
            try:
                candidate.lstat()
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                raise in_file(candidate, from_system(error)) from None
            return candidate
        raise SaveError(
            N_('There is no file or match "{match}": "gintui saves" lists the matches'), match=path_or_id
        )
