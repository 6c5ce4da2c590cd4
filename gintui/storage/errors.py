"""Errors in reading, locking or writing a file."""

import errno
import os

from gintui.engine.errors import N_, GinError

# Listed for translation: the system gives them in English in every locale.
_SYSTEM_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EFBIG: N_("File too large"),
    errno.EIO: N_("Input/output error"),
}


class SaveError(GinError):
    """A match that cannot be read, opened or written. `deal` and `move` count from 1, if they apply."""

    deal: int | None = None
    move: int | None = None


class LockUnavailable(SaveError):
    """The lock file cannot be created."""


def at_move(cause: GinError, deal: int, move: int | None = None) -> SaveError:
    template = N_("deal {deal}, move {move}: {cause}") if move else N_("deal {deal}: {cause}")
    error = SaveError(template, deal=deal, move=move, cause=cause)
    error.deal, error.move = deal, move
    return error


def in_file(path: os.PathLike[str] | str, cause: SaveError) -> SaveError:
    error = SaveError(N_("{file}: {cause}"), file=os.fspath(path), cause=cause)
    error.deal, error.move = cause.deal, cause.move
    return error


def from_system(error: OSError | ValueError) -> SaveError:
    """Python raises ValueError for an invalid path, such as one with a NUL."""
    if message := _SYSTEM_CAUSES.get(getattr(error, "errno", 0)):
        return SaveError(message)
    return SaveError("{cause}", cause=getattr(error, "strerror", None) or str(error))
