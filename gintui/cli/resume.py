"""`gintui resume`"""

import argparse

from gintui.cli.screens import open_screens
from gintui.engine.errors import N_, GinError
from gintui.play.library import LocalLibrary, latest_unfinished
from gintui.storage.errors import in_file
from gintui.storage.folders import Folders
from gintui.storage.summaries import Damaged, list_matches


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    library = LocalLibrary(folders)
    if options.match is not None:
        return open_screens(options, library, seat=library.open_table(folders.find(options.match)))
    matches = list_matches(folders)
    latest = latest_unfinished(matches)
    newer = matches[: matches.index(latest)] if latest else matches
    # A newer file that is damaged may be the match that the player meant, so it is named.
    damaged = next((match for match in newer if isinstance(match, Damaged)), None)
    if latest is None and damaged:
        raise in_file(folders.save_path(damaged.id), damaged.cause)
    if latest is None:
        raise GinError(N_('There is no unfinished match: "gintui play" starts one'))
    notice = in_file(folders.save_path(damaged.id).name, damaged.cause) if damaged else None
    return open_screens(
        options, library, seat=library.open_table(folders.save_path(latest.id)), notice=notice
    )
