"""`gintui arena`"""

import argparse
import secrets
from contextlib import closing

from gintui.bots.cores import usable_cores
from gintui.cli.output import error_text, show, show_json
from gintui.cli.progress_bar import progress_bar
from gintui.engine.rules import Rules
from gintui.play.arena.games import MAX_DRAWN_IN_A_ROW, Contest
from gintui.play.arena.signals import exiting_on_signals
from gintui.play.arena.tally import Tally
from gintui.play.arena.workers import play_contest
from gintui.text.i18n import _


def run(options: argparse.Namespace) -> int:
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    contest = Contest((options.first, options.second), Rules(options.rules), options.games, seed)
    tally = Tally()
    with (
        exiting_on_signals(),
        progress_bar(contest.games) as advance,
        closing(play_contest(contest, options.jobs or usable_cores())) as games,
    ):
        for game in games:
            tally.add(game)
            advance(tally.games, "{} : {}".format(*tally.wins))
    if options.json:
        show_json(_fields(contest, tally))
    else:
        for line in _lines(contest, tally):
            show(line)
    return 0


def _fields(contest: Contest, tally: Tally) -> dict[str, object]:
    return {
        "players": contest.players,
        "rules": contest.rules.preset,
        "seed": contest.seed,
        "games": tally.games,
        "wins": tally.wins,
        "win_rate": round(tally.win_rate, 5),
        "interval": [round(end, 5) for end in tally.interval],
        "deals": tally.deals,
        "points_per_deal": round(tally.points_per_deal, 3),
        "ms_per_move": [round(timing.mean_ms, 3) for timing in tally.timings],
        "ms_per_move_p99": [timing.p99_ms for timing in tally.timings],
        "forfeits": tally.forfeits,
        "forfeit_reasons": [reason and error_text(reason) for reason in tally.first_forfeit],
    }


def _lines(contest: Contest, tally: Tally) -> list[str]:
    first, second = contest.players
    low, high = tally.interval
    lines = [
        _("{first} against {second}: {won} : {lost} ({rules} rules, seed {seed})").format(
            first=first,
            second=second,
            won=tally.wins[0],
            lost=tally.wins[1],
            rules=contest.rules.preset,
            seed=contest.seed,
        ),
        _("Win rate: {rate} (95% interval {low} to {high})").format(
            rate=f"{tally.win_rate:.1%}", low=f"{low:.1%}", high=f"{high:.1%}"
        ),
        _("Points a deal: {points}").format(points=f"{tally.points_per_deal:+.2f}"),
    ]
    lines += (
        _("A move of {player}: mean {mean} ms, 99th percentile {slow} ms").format(
            player=player, mean=f"{timing.mean_ms:.2f}", slow=f"{timing.p99_ms:.2f}"
        )
        for player, timing in zip(contest.players, tally.timings, strict=True)
    )
    if tally.drawn:
        words = _("Games given up after {deals} drawn deals in a row, each counted as half a win: {count}")
        lines.append(words.format(deals=MAX_DRAWN_IN_A_ROW, count=tally.drawn))
    lines += (
        _("Games forfeited by {player}: {count}. The first: {reason}").format(
            player=player, count=count, reason=error_text(reason)
        )
        for player, count, reason in zip(contest.players, tally.forfeits, tally.first_forfeit, strict=True)
        if reason
    )
    return lines
