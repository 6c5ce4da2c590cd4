"""`gintui club tournament`"""

import argparse

from gintui.cli.output import show, show_json, show_table
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.rule_text import parse_rules
from gintui.engine.rules import written_rules
from gintui.play.clock import USUAL
from gintui.play.club import wording
from gintui.play.club.tournaments import USUAL_MINUTES_AHEAD, USUAL_ROUNDS, Plan, Report, Tournament
from gintui.play.club.typed_times import parse_clock, parse_start
from gintui.server.db import accounts, tournaments
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.operator_events import operator_transaction
from gintui.server.tournaments import organising
from gintui.server.tournaments.standings import report
from gintui.text.game import utc_time
from gintui.text.i18n import _

OPTIONS = ("starts", "rounds", "clock", "rules", "set", "rated", "duplicate")
FORMS = "[list | create NAME | export N | cancel N | enter N NAME... | withdraw N NAME...]"


def run(options: argparse.Namespace, database: Database) -> None:
    match options.words:
        case [] | ["list"]:
            with database.transaction(Access.READ) as tx:
                listed = sorted(
                    (*tournaments.over(tx), *tournaments.still_open(tx)), key=lambda each: each.number
                )
            _list(listed, options.json)
        case ["export", typed]:
            with database.transaction(Access.READ) as tx:
                whole = report(tx, _number(typed))
            show_json(_exported(whole)) if options.json else _show_report(whole)
        case ["create", _, *_] | ["cancel", _] | ["enter" | "withdraw", _, _, *_]:
            with operator_transaction(database) as tx:
                changed = tournaments.get(tx, _change(tx, options))
            _list([changed], options.json)
        case _:
            _refuse(options)


def _refuse(options: argparse.Namespace) -> None:
    options.wrong_usage(_("the form is: {form}").format(form=f"gintui club tournament {FORMS}"))


def _change(tx: Transaction, options: argparse.Namespace) -> int:
    action, *words = options.words
    if action == "create":
        return organising.schedule(tx, _plan(" ".join(words), options), None)
    number = _number(words[0])
    if action == "cancel":
        organising.call_off(tx, number, None)
    for name in words[1:]:
        organising.set_entered(tx, number, accounts.named(tx, name).id, action == "enter")
    return number


def _plan(name: str, options: argparse.Namespace) -> Plan:
    return Plan(
        name,
        parse_start(f"+{USUAL_MINUTES_AHEAD}" if options.starts is None else options.starts),
        USUAL_ROUNDS if options.rounds is None else options.rounds,
        parse_rules(options.rules or "standard", options.set or []),
        USUAL if options.clock is None else parse_clock(options.clock),
        bool(options.rated),
        options.duplicate,
    )


def _number(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 10):
        raise GinError(N_("There is no tournament {number}"), number=excerpt(typed))
    return int(typed)


def _list(listed: list[Tournament], as_json: bool) -> None:
    if as_json:
        for tournament in listed:
            show_json(_fields(tournament))
    elif listed:
        rows = [
            (
                str(each.number),
                each.plan.name,
                wording.progress(each),
                str(each.players),
                wording.plan_line(each.plan),
            )
            for each in listed
        ]
        show_table([("#", _("Name"), _("State"), _("Players"), _("Kind")), *rows])
    else:
        show(_("No tournaments yet"))


def _fields(tournament: Tournament) -> dict[str, object]:
    plan = tournament.plan
    return {
        "id": tournament.number,
        "name": plan.name,
        "state": tournament.status.value,
        "starts": utc_time(accounts.as_time(plan.starts)),
        "organiser": tournament.organiser,
        "players": tournament.players,
        "round": tournament.round,
        "rounds": plan.rounds,
        "rules": written_rules(plan.rules),
        "turn_seconds": plan.clock.turn_seconds,
        "reserve_seconds": plan.clock.reserve_seconds,
        "rated": plan.is_rated,
        "duplicate": plan.duplicate_deals,
    }


def _exported(whole: Report) -> dict[str, object]:
    standings = [
        {"rank": each.rank, "name": each.name, "points": each.points, "tie_breaks": each.tie_breaks}
        | {"by_round": each.rounds, "withdrawn": not each.is_active}
        for each in whole.standings
    ]
    pairings = [
        {"round": each.round, "players": each.names, "match": each.match_id, "scores": each.scores}
        | {"points": each.points, "reason": each.reason.value if each.reason else None}
        for each in whole.pairings
    ]
    return _fields(whole.tournament) | {"standings": standings, "pairings": pairings}


def _show_report(whole: Report) -> None:
    plan, rounds = whole.tournament.plan, map(str, range(1, whole.tournament.round + 1))
    show(" · ".join((plan.name, wording.progress(whole.tournament), wording.plan_line(plan))))
    rows = [("#", _("Name"), *rounds, _("Pts"), _("Tie-break"))]
    for each in whole.standings:
        points = (wording.points_text(points, plan) for points in (*each.rounds, each.points))
        rows.append(
            (str(each.rank), each.name, *points, " ".join(f"{value:.2f}" for value in each.tie_breaks))
        )
    show_table(rows)
