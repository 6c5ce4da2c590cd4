"""The paths in the server's data folder, and the lock that keeps a second server out of it."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from gintui.engine.errors import N_, GinError
from gintui.storage.atomic_write import make_folder
from gintui.storage.errors import from_system, in_file
from gintui.storage.folders import Folders


class DataFolder(Struct, frozen=True):
    root: Path

    @classmethod
    def of_user(cls) -> "DataFolder":
        return cls(Folders.of_user().data / "server")

    @property
    def database(self) -> Path:
        return self.root / "gintui.sqlite"

    @property
    def ledger(self) -> Path:
        """The database of version 1."""
        return self.root / "ledger.sqlite"

    @property
    def host_key(self) -> Path:
        """Read only while the database has none."""
        return self.root / "host_key"

    def cache_of(self, account: int) -> Path:
        """Named by id, so that no player's name becomes a path."""
        return self.root / "cache" / str(account)

    def remove_cache_of(self, account: int) -> None:
        shutil.rmtree(self.cache_of(account), ignore_errors=True)

    def remove_caches_except(self, accounts: Iterable[int]) -> None:
        """Another node may have purged an account that played on this one."""
        for folder in {*self.root.glob("cache/*")} - {*map(self.cache_of, accounts)}:
            shutil.rmtree(folder, ignore_errors=True)

    def create(self) -> None:
        """For the owner alone, as the database holds the host key and every deck."""
        try:
            make_folder(self.root.parent)
            self.root.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise in_file(self.root, from_system(error)) from None

    @contextmanager
    def lock(self, seconds_to_wait: float = 0) -> Iterator[None]:
        """The system releases it if the process dies, so it is never stale."""
        self.create()
        lock = FileLock(
            self.root / "server.lock", seconds_to_wait, thread_local=False, fallback_to_soft=False
        )
        try:
            lock.acquire()
        except Timeout:
            raise GinError(N_("Another server is using {folder}"), folder=self.root) from None
        except OSError as error:
            raise in_file(self.root, from_system(error)) from None
        try:
            yield
        finally:
            lock.release()
