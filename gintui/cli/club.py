"""`gintui club`"""

import argparse
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from gintui.cli import tournament
from gintui.cli.output import show, show_json, show_table
from gintui.cli.server_data import server_database
from gintui.cli.server_options import MAX_MESSAGE, text_within
from gintui.play.club.wording import rating_text
from gintui.server import operator
from gintui.server.accounts.model import State
from gintui.server.accounts.skill import START
from gintui.server.db import accounts, backup, matches, sessions
from gintui.server.db.database import Access, Database
from gintui.server.db.operator_events import operator_transaction
from gintui.server.ratings.records import leaderboard
from gintui.text.game import ending, local_time, score_line, utc_time
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import plain
from gintui.text.rule_names import preset_name

# The least and the most arguments, and their name.
_ARGUMENTS = {
    "say": (1, 1000, "TEXT"),
    "results": (0, 1, "[NAME]"),
    "settle": (0, 2, "[MATCH [WINNER]]"),
    "tournament": (0, 1000, tournament.FORMS),
    "backup": (1, 1, "FILE"),
    "restore": (1, 1, "FILE"),
}


def run(options: argparse.Namespace) -> int:
    least, most, name = _ARGUMENTS.get(options.action, (0, 0, ""))
    if not least <= len(options.words) <= most or not all(word.strip() for word in options.words):
        options.wrong_usage(_("the form is: {form}").format(form=f"gintui club {options.action} {name}"))
    is_creating = [options.action, *options.words[:1]] == ["tournament", "create"]
    for option in () if is_creating else tournament.OPTIONS:
        if getattr(options, option) is not None:
            options.wrong_usage(_("--{option} is only for tournament create").format(option=option))
    actions = {
        "who": _who,
        "say": _say,
        "results": _results,
        "standings": _standings,
        "tournament": tournament.run,
        "settle": _settle,
        "invite": _invite,
        "backup": _copy,
        "restore": _copy,
    }
    with server_database(options, may_create=options.action == "restore") as database:
        actions[options.action](options, database)
    return 0


def _who(options: argparse.Namespace, database: Database) -> None:
    with database.transaction(Access.READ) as tx:
        online = sorted(sessions.on_live_nodes(tx), key=lambda session: session.name.casefold())
    if not online and not options.json:
        show(_("Nobody is on"))
    width = max((cell_len(session.name) for session in online), default=0)
    for session in online:
        since, match = accounts.as_time(session.since), session.match if session.is_playing else None
        if options.json:
            fields = {"name": session.name, "guest": session.state is State.GUEST, "since": utc_time(since)}
            show_json({**fields, "address": session.address, "node": session.node, "match": match})
        else:
            line = f"{set_cell_size(session.name, width)}  {local_time(since)}  {session.address}"
            show("  ".join((line, _("in a match"))) if match else line)


def _say(options: argparse.Namespace, database: Database) -> None:
    try:
        text = text_within(MAX_MESSAGE)(" ".join(options.words))
    except argparse.ArgumentTypeError as error:
        options.wrong_usage(f"TEXT: {error}")
    with operator_transaction(database) as tx:
        count = operator.say(tx, text)
    words = ngettext("Said to {count} player", "Said to {count} players", count)
    show_json({"players": count}) if options.json else show(words.format(count=count))


def _results(options: argparse.Namespace, database: Database) -> None:
    with database.transaction(Access.READ) as tx:
        results = matches.results(tx, accounts.named(tx, options.words[0]).id if options.words else None)
    if not results and not options.json:
        show(_("No results yet"))
    for result in results:
        ended = accounts.as_time(result.ended)
        if options.json:
            fields = {
                "id": result.id,
                "ended": utc_time(ended),
                "players": result.names,
                "scores": result.scores,
            }
            terms = {
                "reason": result.reason.value,
                "preset": result.preset,
                "deals": result.deals,
                "rated": result.is_rated,
            }
            show_json({**fields, "winner": result.winner, **terms})
        else:
            verdict = plain(ending(result.names, result.reason, result.winner))
            facts = score_line(result.names, result.scores), preset_name(result.preset), verdict
            show(f"{local_time(ended)}  {', '.join(facts)}")


def _standings(options: argparse.Namespace, database: Database) -> None:
    with database.transaction(Access.READ) as tx:
        members = leaderboard(tx)
    rows = [("#", _("Name"), _("Rating"), _("Matches"), _("Loss"))]
    for member in members:
        rating, loss = member.rating, None if member.loss_per_deal is None else round(member.loss_per_deal, 1)
        rows.append(
            (
                str(member.rank or ""),
                member.name,
                rating_text(rating),
                str(member.matches),
                "–" if loss is None else str(loss),
            )
        )
        if options.json:
            fields = {"rank": member.rank, "name": member.name, "rating": rating.value if rating else START}
            more = {"provisional": not rating or rating.is_provisional, "matches": member.matches}
            show_json({**fields, **more, "loss_per_deal": loss})
    if not options.json:
        show_table(rows) if members else show(_("No accounts yet"))


def _settle(options: argparse.Namespace, database: Database) -> None:
    if options.words:
        match_id, winner = options.words[0], next(iter(options.words[1:]), None)
        with operator_transaction(database) as tx:
            operator.settle(tx, match_id, winner)
        words = _("{id} is settled for {name}") if winner else _("{id} is annulled")
        show_json({"id": match_id, "winner": winner}) if options.json else show(
            words.format(id=match_id, name=winner)
        )
        return
    with database.transaction(Access.READ) as tx:
        in_play = matches.in_play(tx)
    if not in_play and not options.json:
        show(_("No match is in play"))
    for match_id, created, *names in in_play:
        began = accounts.as_time(created)
        fields = {"id": match_id, "began": utc_time(began), "players": names}
        show_json(fields) if options.json else show(f"{match_id}  {local_time(began)}  {' : '.join(names)}")


def _invite(options: argparse.Namespace, database: Database) -> None:
    with operator_transaction(database) as tx:
        code = operator.invitation(tx)
    words = _("For one newcomer, within {days} days: {command}").format(
        days=operator.CODE_DAYS, command=f"ssh NAME+{code}@HOST"
    )
    show_json({"code": code}) if options.json else show(f"{code}  {words}")


def _copy(options: argparse.Namespace, database: Database) -> None:
    is_backup, path = options.action == "backup", Path(options.words[0])
    counts = (backup.back_up if is_backup else backup.restore)(database, path)
    fields = {"file": str(path), "accounts": counts["accounts"], "matches": counts["matches"]}
    words = (
        _("Backed up to {file}. Accounts: {accounts}, matches: {matches}")
        if is_backup
        else _("Restored from {file}. Accounts: {accounts}, matches: {matches}")
    )
    show_json(fields) if options.json else show(words.format(**fields))
