"""`gintui saves`: lists the saved matches."""

import argparse

from gintui.cli.output import show, show_json
from gintui.storage.folders import Folders
from gintui.storage.listing import list_matches
from gintui.storage.match_lines import match_fields, match_lines
from gintui.text.i18n import _


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    matches = list_matches(folders).matches
    if options.json:
        for match in matches:
            show_json({"id": match.id, "file": str(folders.save_path(match.id)), **match_fields(match)})
        return 0
    heading = _("Matches in {folder}") if matches else _("No matches yet in {folder}")
    show(heading.format(folder=folders.saves))
    for line in match_lines(matches):
        show(line)
    return 0
