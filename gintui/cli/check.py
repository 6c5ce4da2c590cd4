"""`gintui check`: replays save files through the engine and reports on each."""

import argparse
from contextlib import suppress
from pathlib import Path

from gintui.cli.output import error_text, show, show_error, show_json
from gintui.engine.match import Match
from gintui.engine.scoring import Result
from gintui.engine.sheet import EndReason, Game, Sheet
from gintui.storage.errors import SaveError, in_file
from gintui.storage.load_match import decode, read_bytes
from gintui.storage.saved_match import SavedMatch, names_of
from gintui.text.game import match_state, score_line
from gintui.text.i18n import _


def run(options: argparse.Namespace) -> int:
    status = 0
    for file in options.files:
        # The exit status must cover every file, even if the output pipe is closed.
        with suppress(BrokenPipeError):
            try:
                saved = decode(read_bytes(Path(file)))
            except SaveError as error:
                status = 1
                _report_bad(file, error, options.json)
            else:
                _report_good(file, saved, options.json)
    return status


def _report_bad(file: str, error: SaveError, as_json: bool) -> None:
    show_error(in_file(file, error))
    if as_json:
        show_json(
            {"file": file, "ok": False, "error": error_text(error), "deal": error.deal, "move": error.move}
        )


def _report_good(file: str, saved: SavedMatch, as_json: bool) -> None:
    if as_json:
        show_json({"file": file, "ok": True, **_match_report(saved.match)})
    else:
        show(f"{file}: {_summary(saved)}")


def _match_report(match: Match) -> dict[str, object]:
    deals = [_deal_report(deal.result) for deal in match.deals]
    games = {"games": list(map(_score_report, match.sheet.games))} if match.rules.hollywood else {}
    return {"deals": deals, **_score_report(match.sheet), "resigned": match.sheet.resigned, **games}


def _score_report(score: Sheet | Game) -> dict[str, object]:
    settled = score.settlement
    return {
        "scores": score.scores,
        "winner": score.winner,
        "final": settled.final if settled else None,
        "margin": settled.margin if settled else None,
    }


def _deal_report(result: Result | None) -> dict[str, object]:
    if result is None:
        return {"outcome": None, "winner": None, "points": 0}
    return {"outcome": result.outcome.value, "winner": result.winner, "points": result.points}


def _summary(saved: SavedMatch) -> str:
    match, names = saved.match, names_of(saved.players)
    state = match_state(names, match.sheet.end_reason, match.winner, len(match.deals))
    parts = [_("ok"), score_line(names, match.scores), state]
    if settled := match.sheet.settlement:
        parts.append(
            _("final totals {first} : {second}").format(first=settled.final[0], second=settled.final[1])
        )
    if match.sheet.resigned is not None and match.sheet.stopped is EndReason.RESIGNED:
        parts.append(_("{name} resigned").format(name=names[match.sheet.resigned]))
    return ", ".join(parts)
