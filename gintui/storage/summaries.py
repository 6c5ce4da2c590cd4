"""The list of saved matches.

Replaying every save would slow each start, so summaries are cached. The cache is only ever a
shortcut: it may be deleted or damaged, and an entry counts only while its file is unchanged.
"""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from gintui._version import __version__
from gintui.engine.scoring import Pair
from gintui.storage.atomic import write_atomically
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.reading import decode, read_bytes
from gintui.storage.record import SavedMatch, names_of


class Summary(msgspec.Struct, frozen=True, array_like=True):
    id: str
    names: Pair[str]
    levels: Pair[str | None]
    preset: str
    scores: Pair[int]
    deals: int
    finished_deals: int
    winner: int | None
    resumable: bool
    updated: datetime


@dataclass(frozen=True, slots=True)
class Damaged:
    id: str
    cause: SaveError
    updated: datetime


class _Cache(msgspec.Struct):
    version: str
    entries: dict[str, tuple[tuple[int, int, int], Summary]]


def list_matches(folders: Folders) -> list[Summary | Damaged]:
    """Every match in the saves folder, the latest first."""
    cache_path = folders.data / "summaries.cache"
    cached, fresh = _read_cache(cache_path), _Cache(__version__, {})
    matches: list[Summary | Damaged] = []
    for entry in _save_files(folders.saves):
        match_id, modified = entry.name.removesuffix(SUFFIX), 0.0
        try:
            status = entry.stat()
            modified, stamp = status.st_mtime, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            known_stamp, summary = cached.entries.get(match_id, (None, None))
            if summary is None or known_stamp != stamp:
                summary = _summarize(match_id, decode(read_bytes(Path(entry.path))), modified)
            fresh.entries[match_id] = (stamp, summary)
            matches.append(summary)
        except (SaveError, OSError) as error:
            cause = from_system(error) if isinstance(error, OSError) else error
            matches.append(Damaged(match_id, cause, datetime.fromtimestamp(modified, UTC)))
    if fresh != cached:
        with suppress(OSError, UnicodeError):
            write_atomically(cache_path, msgspec.msgpack.encode(fresh))
    return sorted(matches, key=lambda match: (match.updated, match.id), reverse=True)


def _save_files(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            # Hidden files are temporary ones, or what macOS leaves on foreign drives.
            named = [entry for entry in entries if entry.name.endswith(SUFFIX) and entry.name[0] != "."]
            return [entry for entry in named if _is_file_or_dead_link(entry)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise in_file(folder, from_system(error)) from None


def _is_file_or_dead_link(entry: os.DirEntry[str]) -> bool:
    """A link that leads nowhere is listed, to be named as missing. Reading a pipe would hang."""
    try:
        return stat.S_ISREG(entry.stat().st_mode)
    except OSError:
        return True


def _read_cache(path: Path) -> _Cache:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        cache = msgspec.msgpack.decode(path.read_bytes(), type=_Cache)
        if cache.version == __version__:
            return cache
    return _Cache(__version__, {})


def _summarize(match_id: str, saved: SavedMatch, modified: float) -> Summary:
    match = saved.match
    return Summary(
        id=match_id,
        names=names_of(saved.players),
        levels=(saved.players[0].level, saved.players[1].level),
        preset=match.rules.preset,
        scores=match.scores,
        deals=len(match.deals),
        finished_deals=len(match.sheet.results),
        winner=match.winner,
        resumable=match.winner is None or saved.details.at_showdown,
        updated=saved.details.updated or datetime.fromtimestamp(modified, UTC),
    )
