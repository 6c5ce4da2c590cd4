"""`gintui replay`: opens the replay of a match, or prints its transcript."""

import argparse

from gintui.cli.output import show
from gintui.cli.run_app import run_app
from gintui.engine.errors import N_, GinError, excerpt
from gintui.play.local_library import LocalLibrary, read_archive
from gintui.storage.folders import Folders
from gintui.text.phrases import in_ascii
from gintui.text.transcript import transcript


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    archive = read_archive(folders.find(options.match))
    finished = len(archive.match.deals)
    if options.deal is not None and not 1 <= options.deal <= finished:
        raise GinError(
            N_("There is no finished deal {deal}: the last is deal {last}"),
            deal=excerpt(options.deal),
            last=finished,
        )
    if not options.text:
        return run_app(options, LocalLibrary(folders), replay=(archive, options.deal or 1))
    for line in transcript(archive.match, archive.names, options.deal, archive.earlier_players):
        show(in_ascii(line) if options.ascii else line)
    return 0
