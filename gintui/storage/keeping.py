"""Looking after saved matches that are not in play: change, export, delete, bring back, rescue."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from gintui.engine.errors import N_
from gintui.engine.match import finished_part
from gintui.storage.atomic import make_folder, write_atomically
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.match_file import MatchFile, unused_id
from gintui.storage.reading import load, read_bytes
from gintui.storage.record import Details, SavedMatch, names_of
from gintui.storage.salvage import valid_beginning
from gintui.storage.writing import encode
from gintui.text.transcript import transcript

NOTHING_FINISHED = N_("This match has no finished deal yet")
_TRANSCRIPT_SUFFIXES = (".txt", ".md")


def change(folders: Folders, match_id: str, edit: Callable[[SavedMatch], SavedMatch]) -> None:
    file, saved = MatchFile.open(folders, folders.save_path(match_id))
    with closing(file):
        file.write(edit(saved))


def export(folders: Folders, match_id: str, destination: Path) -> None:
    """A copy with nothing that could show a card to come. A .txt or .md file gets a transcript."""
    saved = load(folders.save_path(match_id))
    match, kept = finished_part(saved.match), saved.details
    if not match.deals:
        raise SaveError(NOTHING_FINISHED)
    if destination.suffix.lower() in _TRANSCRIPT_SUFFIXES:
        data = "".join(f"{line}\n" for line in transcript(match, names_of(saved.players))).encode()
    else:
        public = Details(
            title=kept.title,
            created=kept.created,
            updated=kept.updated,
            cut=kept.cut,
            practice=kept.practice,
            unknown=kept.unknown,
        )
        data = encode(SavedMatch(match, saved.players, details=public))
    with _naming(destination):
        if os.path.lexists(destination):
            raise in_file(destination, SaveError(N_("There is a file of that name already")))
        destination.parent.stat()
        write_atomically(destination, data, private=False)


def delete(folders: Folders, match_id: str) -> str:
    """Move a match to the trash folder, and return its name there."""
    file, _ = MatchFile.open(folders, folders.save_path(match_id))
    name = f"{match_id}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{SUFFIX}"
    with closing(file), _naming(folders.trash):
        make_folder(folders.trash)
        file.path.rename(folders.trash / name)
    return name


def restore(folders: Folders, name: str) -> str:
    """Undo `delete`, and return the match's id."""
    match_id = name.rsplit(".", 2)[0]
    if os.path.lexists(folders.save_path(match_id)):
        match_id = unused_id(folders)
    with _naming(folders.trash / name):
        (folders.trash / name).rename(folders.save_path(match_id))
    return match_id


def beginning_of(folders: Folders, match_id: str) -> SavedMatch | None:
    try:
        return valid_beginning(read_bytes(folders.save_path(match_id)))
    except SaveError:
        return None


def keep_copy(folders: Folders, saved: SavedMatch) -> str:
    with closing(MatchFile.create(folders)) as file:
        file.write(replace(saved, details=replace(saved.details, updated=datetime.now(UTC))))
    return file.id


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise in_file(path, from_system(error)) from None
