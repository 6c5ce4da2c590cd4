"""Atomic, durable file writes: a crash or a power cut leaves either the old file or the new one."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

# Seconds between retries, about one in total. A virus scanner usually closes the file within the first few.
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)


def write_atomically(path: Path, data: bytes, mode: int = 0o600) -> None:
    """By default only the owner can read the file, because a save reveals the order of the deck."""
    make_folder(path.parent)
    temporary = path.with_name(f"{_temporary_prefix(path)}{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        move_durably(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def move_durably(source: Path, target: Path) -> None:
    move_file(source, target)
    _sync_folder(target.parent)


def move_file(source: Path, target: Path) -> None:
    """Rename, replacing any target. Retries if denied, as Windows does while either file is open.

    It retries on every system, because a Windows drive behaves the same under WSL or over a network.
    """
    for pause in _RETRY_DELAYS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def remove_leftovers(path: Path) -> None:
    """Remove the temporary files of a killed writer of this file. Only safe while holding its lock."""
    prefix = _temporary_prefix(path)
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            if entry.name.startswith(prefix) and entry.name[len(prefix) + 8 :] == ".tmp":
                # A file that another program has open is left for the next call.
                with suppress(OSError):
                    Path(entry.path).unlink()


def remove_all_leftovers(folder: Path) -> None:
    """The same for every file in this folder or below it. Only safe while nothing writes there."""
    with suppress(OSError):
        for leftover in folder.rglob(f".*.{'[0-9a-f]' * 8}.tmp"):
            leftover.unlink()


def make_folder(folder: Path) -> None:
    """Create it and any missing parents, durably."""
    if not folder.is_dir():
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _temporary_prefix(path: Path) -> str:
    return f".{path.name}."


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync does not flush the drive's cache. Not every file system supports F_FULLFSYNC.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows and some network file systems cannot, but the write is still atomic."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
