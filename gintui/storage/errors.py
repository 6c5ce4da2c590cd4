"""What can go wrong with a stored match."""

import os

from gintui.engine.errors import N_, GinError


class SaveError(GinError):
    """A match that cannot be read, opened or written. `deal` and `move` count from 1, if they apply."""

    deal: int | None = None
    move: int | None = None


def located(cause: GinError, deal: int, move: int | None = None) -> SaveError:
    template = N_("deal {deal}, move {move}: {cause}") if move else N_("deal {deal}: {cause}")
    error = SaveError(template, deal=deal, move=move, cause=cause)
    error.deal, error.move = deal, move
    return error


def in_file(path: os.PathLike[str] | str, cause: SaveError) -> SaveError:
    error = SaveError(N_("{file}: {cause}"), file=os.fspath(path), cause=cause)
    error.deal, error.move = cause.deal, cause.move
    return error


def from_system(error: OSError | ValueError) -> SaveError:
    """A ValueError is Python's answer to a path that no system could have."""
    return SaveError("{cause}", cause=getattr(error, "strerror", None) or str(error))
