"""`gintui resume`"""

import argparse

from gintui.cli.screens import open_screens
from gintui.engine.errors import N_, GinError
from gintui.play.library import latest_unfinished
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.listing import list_matches
from gintui.storage.summaries import Damaged


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    library = LocalLibrary(folders)
    if options.match is not None:
        return open_screens(options, library, seat=library.open_table(folders.find(options.match)))
    reads = 8
    while True:
        # The newest files are read first, so the answer rarely needs them all.
        matches, unread = list_matches(folders, reads)
        if (latest := latest_unfinished(matches)) or not unread:
            break
        reads *= 4
    newer = matches[: matches.index(latest)] if latest else matches
    # A newer file that is damaged may be the match that the player meant, so it is named.
    damaged = next((match for match in newer if isinstance(match, Damaged)), None)
    notice = (
        GinError(N_("{file}: {cause}"), file=damaged.id + SUFFIX, cause=damaged.cause) if damaged else None
    )
    if latest is None and notice:
        raise notice
    if latest is None:
        raise GinError(N_('There is no unfinished match: "gintui play" starts one'))
    return open_screens(
        options, library, seat=library.open_table(folders.save_path(latest.id)), notice=notice
    )
