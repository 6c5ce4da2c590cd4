"""`gintui saves`: lists the saved matches."""

import argparse

from gintui.cli.output import error_text, show, show_json, utc_time
from gintui.storage.folders import Folders
from gintui.storage.listing import list_matches
from gintui.storage.summaries import Damaged, Summary
from gintui.text.game import local_time, match_state, score_line
from gintui.text.i18n import _
from gintui.text.rule_names import preset_name


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    matches = list_matches(folders).matches
    if options.json:
        for match in matches:
            show_json({"id": match.id, "file": str(folders.save_path(match.id)), **_fields(match)})
        return 0
    heading = _("Matches in {folder}") if matches else _("No matches yet in {folder}")
    show(heading.format(folder=folders.saves))
    width = max((len(match.id) for match in matches), default=0)
    for match in matches:
        show(f"{match.id:{width}}  {local_time(match.updated)}  {_description(match)}")
    return 0


def _description(match: Summary | Damaged) -> str:
    if isinstance(match, Damaged):
        return _("Cannot be opened: {cause}").format(cause=error_text(match.cause))
    state = match_state(match.names, match.winner, match.deals)
    label = match.title or (_("Practice") if match.practice else "")
    return ", ".join(
        filter(None, (label, score_line(match.names, match.scores), preset_name(match.preset), state))
    )


def _fields(match: Summary | Damaged) -> dict[str, object]:
    updated = utc_time(match.updated)
    if isinstance(match, Damaged):
        return {"ok": False, "error": error_text(match.cause), "updated": updated}
    return {
        "ok": True,
        "title": match.title or None,
        "practice": match.practice,
        "players": match.names,
        "preset": match.preset,
        "deals": match.deals,
        "scores": match.scores,
        "finished": match.winner is not None,
        "winner": match.winner,
        "updated": updated,
    }
