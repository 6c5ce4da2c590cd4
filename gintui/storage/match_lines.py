"""A list of matches as lines of text or fields of JSON, for the commands that print one."""

from collections.abc import Sequence

from gintui.storage.summaries import Damaged, Summary
from gintui.text.game import local_time, match_state, score_line, utc_time
from gintui.text.i18n import _
from gintui.text.phrases import explain, plain
from gintui.text.rule_names import preset_name


def match_lines(matches: Sequence[Summary | Damaged]) -> list[str]:
    width = max((len(match.id) for match in matches), default=0)
    return [f"{match.id:{width}}  {local_time(match.updated)}  {_description(match)}" for match in matches]


def _description(match: Summary | Damaged) -> str:
    if isinstance(match, Damaged):
        return _("Cannot be opened: {cause}").format(cause=plain(explain(match.cause)))
    state = match_state(match.names, match.end_reason, match.winner, match.deals)
    label = match.title or (_("Practice") if match.practice else "")
    return ", ".join(
        filter(None, (label, score_line(match.names, match.scores), preset_name(match.preset), state))
    )


def match_fields(match: Summary | Damaged) -> dict[str, object]:
    updated = utc_time(match.updated)
    if isinstance(match, Damaged):
        return {"ok": False, "error": plain(explain(match.cause)), "updated": updated}
    return {
        "ok": True,
        "title": match.title or None,
        "practice": match.practice,
        "players": match.names,
        "preset": match.preset,
        "deals": match.deals,
        "scores": match.scores,
        "finished": match.is_over,
        "winner": match.winner,
        "updated": updated,
    }
