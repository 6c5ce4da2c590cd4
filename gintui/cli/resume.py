"""`gintui resume`: reopens a saved match."""

import argparse
from datetime import UTC, datetime

from gintui.cli.run_app import run_app
from gintui.engine.errors import N_, GinError
from gintui.play.library import latest_unfinished
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.listing import Lister
from gintui.storage.sort_matches import is_stamped_ahead
from gintui.storage.summaries import Damaged, Summary


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    library = LocalLibrary(folders)
    if options.match is not None:
        return run_app(options, library, seat=library.open_match(folders.find(options.match)))
    matches, latest = _find_latest(folders)
    newer = matches[: matches.index(latest)] if latest else matches
    # A newer file that is damaged may be the match that the player meant, so it is reported.
    damaged = next((match for match in newer if isinstance(match, Damaged)), None)
    notice = (
        GinError(N_("{file}: {cause}"), file=damaged.id + SUFFIX, cause=damaged.cause) if damaged else None
    )
    if latest is None:
        raise notice or GinError(N_('There is no unfinished match: "gintui play" starts one'))
    return run_app(options, library, seat=library.open_match(folders.save_path(latest.id)), notice=notice)


def _find_latest(folders: Folders) -> tuple[list[Summary | Damaged], Summary | None]:
    """The newest files are read first, so it rarely has to read them all."""
    lister, reads = Lister(folders), 8
    lister.scan()
    while True:
        lister.read(reads)
        matches, unread = lister.listing()
        latest = latest_unfinished(matches)
        if not unread or (latest and not latest.practice and not is_stamped_ahead(latest, datetime.now(UTC))):
            return matches, latest
        reads *= 4
