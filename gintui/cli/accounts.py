"""`gintui accounts`"""

import argparse
import asyncio
import sys

from rich.cells import cell_len, set_cell_size

from gintui.cli.output import show, show_json
from gintui.cli.server_data import server_database
from gintui.engine.errors import N_, GinError
from gintui.server import operator
from gintui.server.accounts.model import Account, State
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, seats
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.operator_events import operator_transaction
from gintui.text.game import local_time, utc_time
from gintui.text.i18n import _, ngettext

_STATES = {
    "ban": (State.BANNED, N_("{name} is banned")),
    "unban": (State.MEMBER, N_("{name} may play again")),
    "delete": (State.DELETED, N_("{name} is deleted")),
}


def run(options: argparse.Namespace) -> int:
    if options.action != "list" and options.name is None:
        options.wrong_usage(_("{action} needs the name of an account").format(action=options.action))
    if (options.action == "rename") != (options.new_name is not None):
        options.wrong_usage(_("rename needs two names, and the others take one"))
    with server_database(options) as database:
        with database.transaction(Access.READ) as tx:
            account = accounts.named(tx, options.name) if options.name is not None else None
            if options.action == "list":
                listed = [account] if account else accounts.in_state(tx, State.MEMBER, State.BANNED)
                rows = [(each, _keys_of(tx, each), seats.count(tx, each.id)) for each in listed]
        if options.action == "list":
            _list(rows, options.json)
        elif account:
            fields, words = _change(options, database, account)
            show_json(fields) if options.json else show(words)
    return 0


def _change(
    options: argparse.Namespace, database: Database, account: Account
) -> tuple[dict[str, object], str]:
    """A running server notices within a second."""
    if options.action == "delete" and not options.yes:
        _ask_before_deleting(account)
    with operator_transaction(database) as tx:
        if options.action == "code":
            code = operator.link_code(tx, account)
            words = _("With the new key, within {days} days: {command}").format(
                days=operator.CODE_DAYS, command=f"ssh {account.name}+{code}@HOST"
            )
            return {"name": account.name, "code": code}, f"{code}  {words}"
        if options.action == "rename":
            name = operator.rename(tx, account, options.new_name)
            return {"name": name, "state": account.state}, _("{name} is now {new}").format(
                name=account.name, new=name
            )
        if options.action == "kick":
            operator.kick(tx, account)
            return {"name": account.name, "state": account.state}, _("{name} is disconnected").format(
                name=account.name
            )
        if options.action in ("silence", "unsilence"):
            operator.set_silenced(tx, account, is_silenced := options.action == "silence")
            words = _("{name} is silenced") if is_silenced else _("{name} may talk again")
            return {"name": account.name, "state": account.state}, words.format(name=account.name)
        state, words = _STATES[options.action]
        operator.set_state(tx, account, state)
    if state is State.DELETED:
        asyncio.run(operator.purge_unless_serving(DataFolder.of_user(), database, account))
    return {"name": account.name, "state": state}, _(words).format(name=account.name)


def _ask_before_deleting(account: Account) -> None:
    """Only on a terminal, so that scripts run as they are."""
    if sys.stdin and sys.stdin.isatty():
        question = _("Delete {name} and their matches for good? [y/N] ").format(name=account.name)
        print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise GinError(N_("Nothing is deleted"))


def _keys_of(tx: Transaction, account: Account) -> list[str]:
    return [key.fingerprint for key in accounts.keys_of(tx, account.id)]


def _list(rows: list[tuple[Account, list[str], int]], as_json: bool) -> None:
    if not rows and not as_json:
        show(_("No accounts yet"))
    width = max((cell_len(account.name) for account, _keys, _matches in rows), default=0)
    for account, keys, matches in rows:
        if as_json:
            times = {"created": utc_time(account.created), "seen": utc_time(account.seen)}
            show_json(
                {"name": account.name, "state": account.state, "matches": matches, "keys": keys, **times}
            )
            continue
        facts = (
            ngettext("{count} match", "{count} matches", matches).format(count=matches),
            *([_("banned")] if account.state is State.BANNED else []),
            *keys,
        )
        show(f"{set_cell_size(account.name, width)}  {local_time(account.seen)}  {', '.join(facts)}")
