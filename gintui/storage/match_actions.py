"""Actions on a saved match that is not open: change, export, delete, restore and rescue."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from gintui.engine.errors import N_
from gintui.engine.match import finished_part
from gintui.storage.atomic_write import make_folder, move_file, write_atomically
from gintui.storage.autosave import MatchFile, id_from, unused_id
from gintui.storage.encode_match import encode
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.load_match import load, read_bytes
from gintui.storage.saved_match import Details, SavedMatch, names_of

NOTHING_FINISHED = N_("This match has no finished deal yet")
NOTHING_TO_RESCUE = N_("Nothing of it can be rescued")
_TRANSCRIPT_SUFFIXES = (".txt", ".md")


def change(folders: Folders, match_id: str, edit: Callable[[SavedMatch], SavedMatch]) -> None:
    file, saved = MatchFile.open(folders, folders.save_path(match_id))
    with closing(file), _file_errors(file.path):
        # A file without `updated` is dated by its modification time, which this write would change.
        updated = saved.details.updated or datetime.fromtimestamp(file.path.stat().st_mtime, UTC)
        file.write(edit(replace(saved, details=replace(saved.details, updated=updated))))


def export(folders: Folders, match_id: str, destination: Path) -> None:
    """Write the public copy. A .txt or .md file gets a transcript."""
    public = public_copy(load(folders.save_path(match_id)))
    if destination.suffix.lower() in _TRANSCRIPT_SUFFIXES:
        # Imported here, like `salvage` below, to keep it out of start-up.
        from gintui.text.transcript import transcript

        lines = transcript(public.match, names_of(public.players), earlier=public.details.earlier_players)
        data = "".join(f"{line}\n" for line in lines).encode()
    else:
        data = encode(public)
    with _file_errors(destination):
        if os.path.lexists(destination):
            raise SaveError(N_("There is a file of that name already"))
        destination.parent.stat()
        write_atomically(destination, data, mode=0o666)


def public_copy(saved: SavedMatch) -> SavedMatch:
    """Without the seed or the deal in play."""
    match, details = finished_part(saved.match), saved.details
    if not match.deals:
        raise SaveError(NOTHING_FINISHED)
    public = Details(
        title=details.title,
        created=details.created,
        updated=details.updated,
        cut=details.cut,
        practice=details.practice,
        earlier_players=details.earlier_players,
        hints=tuple(hint for hint in details.hints if hint.deal <= len(match.deals)),
        unknown=details.unknown,
    )
    return SavedMatch(match, saved.players, details=public)


def delete(folders: Folders, match_id: str) -> str:
    """Move a match to the trash folder, and return its name there."""
    file, _ = MatchFile.open(folders, folders.save_path(match_id))
    name = f"{match_id}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{SUFFIX}"
    with closing(file), _file_errors(folders.trash):
        make_folder(folders.trash)
        move_file(file.path, folders.trash / name)
    return name


def restore(folders: Folders, name: str) -> str:
    """Undo `delete`, and return the match's id."""
    match_id = name.rsplit(".", 2)[0]
    if os.path.lexists(folders.save_path(match_id)):
        match_id = unused_id(folders)
    with _file_errors(folders.trash / name):
        move_file(folders.trash / name, folders.save_path(match_id))
    return match_id


def beginning_of(folders: Folders, match_id: str) -> SavedMatch | None:
    from gintui.storage.salvage import valid_beginning

    try:
        return valid_beginning(read_bytes(folders.save_path(match_id)))
    except SaveError:
        return None


def rescue(folders: Folders, match_id: str) -> str:
    """Save the valid beginning of a damaged match as a copy, unless that exists. Returns the copy's id."""
    saved = beginning_of(folders, match_id)
    if saved is None:
        raise SaveError(NOTHING_TO_RESCUE)
    with closing(MatchFile(folders, id_from(read_bytes(folders.save_path(match_id))))) as file:
        if not os.path.lexists(file.path):
            file.write(saved)
    return file.id


@contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise in_file(path.name, from_system(error)) from None
