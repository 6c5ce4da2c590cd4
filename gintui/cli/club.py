"""`gintui club`"""

import argparse
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from gintui.cli.output import show, show_json
from gintui.cli.server_data import server_database
from gintui.cli.server_options import MAX_MESSAGE, text_within
from gintui.server import operator
from gintui.server.accounts.model import State
from gintui.server.db import accounts, backup, matches, sessions
from gintui.server.db.database import Access, Database
from gintui.server.db.operator_events import operator_transaction
from gintui.text.game import local_time, score_line, utc_time
from gintui.text.i18n import _, ngettext
from gintui.text.rule_names import preset_name

# The least and the most arguments, and their name.
_ARGUMENTS = {
    "say": (1, 1000, "TEXT"),
    "results": (0, 1, "[NAME]"),
    "backup": (1, 1, "FILE"),
    "restore": (1, 1, "FILE"),
}


def run(options: argparse.Namespace) -> int:
    least, most, name = _ARGUMENTS.get(options.action, (0, 0, ""))
    if not least <= len(options.words) <= most or not all(word.strip() for word in options.words):
        options.wrong_usage(_("the form is: {form}").format(form=f"gintui club {options.action} {name}"))
    actions = {
        "who": _who,
        "say": _say,
        "results": _results,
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
            show(f"{line}  {_('in a match')}" if match else line)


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
            terms = {"reason": result.reason, "preset": result.preset, "deals": result.deals}
            show_json({**fields, "winner": result.winner, **terms})
        else:
            won = _("{name} won by resignation") if result.reason == "resigned" else _("{name} won")
            facts = score_line(result.names, result.scores), preset_name(result.preset)
            show(f"{local_time(ended)}  {', '.join(facts)}, {won.format(name=result.names[result.winner])}")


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
