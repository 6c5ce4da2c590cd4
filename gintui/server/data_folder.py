"""The paths in the server's data folder, and the lock that keeps a second server out of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from gintui.engine.errors import N_, GinError
from gintui.storage.atomic_write import make_folder
from gintui.storage.errors import from_system, in_file
from gintui.storage.folders import SUFFIX, Folders


class AlreadyServing(GinError):
    pass


class DataFolder(Struct, frozen=True):
    root: Path

    @classmethod
    def of_user(cls) -> "DataFolder":
        return cls(Folders.of_user().data / "server")

    @property
    def host_key(self) -> Path:
        return self.root / "host_key"

    @property
    def database(self) -> Path:
        return self.root / "ledger.sqlite"

    def match_path(self, match_id: str) -> Path:
        return self.root / "duels" / f"{match_id}{SUFFIX}"

    def folders_of(self, account: int) -> Folders:
        """Named by id, so that no player's name becomes a path."""
        folder = self.root / "accounts" / str(account)
        return Folders(folder, folder)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """The system releases it if the process dies, so it is never stale."""
        lock = FileLock(self.root / "server.lock", blocking=False, thread_local=False, fallback_to_soft=False)
        try:
            make_folder(self.root.parent)
            self.root.mkdir(mode=0o700, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise AlreadyServing(N_("Another server is using {folder}"), folder=self.root) from None
        except OSError as error:
            raise in_file(self.root, from_system(error)) from None
        try:
            yield
        finally:
            lock.release()
