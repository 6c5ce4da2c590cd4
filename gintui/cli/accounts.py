"""`gintui accounts`"""

import argparse
import asyncio
from contextlib import closing, suppress

from rich.cells import cell_len, set_cell_size

from gintui.cli.output import show, show_json, utc_time
from gintui.engine.errors import N_, GinError
from gintui.server.account_removal import purge
from gintui.server.accounts.model import Account, State
from gintui.server.config import Limits
from gintui.server.data_folder import AlreadyServing, DataFolder
from gintui.server.db.database import Database
from gintui.server.services import Services
from gintui.storage.errors import from_system, in_file
from gintui.text.game import local_time
from gintui.text.i18n import _, ngettext

_OUTCOMES = {
    "ban": (State.BANNED, N_("{name} is banned")),
    "unban": (State.MEMBER, N_("{name} may play again")),
    "delete": (State.DELETED, N_("{name} is deleted")),
}


def run(options: argparse.Namespace) -> int:
    if options.action in _OUTCOMES and options.name is None:
        options.wrong_usage(_("{action} needs the name of an account").format(action=options.action))
    data = DataFolder.of_user()
    try:
        data.database.stat()
    except FileNotFoundError:
        raise GinError(
            N_('There is no server data in {folder}: "gintui serve" makes it'), folder=data.root
        ) from None
    except OSError as error:
        raise in_file(data.database, from_system(error)) from None
    with closing(Database(data.database)) as database:
        services = Services(data, database, Limits(max_matches=0))
        if options.action in _OUTCOMES:
            _change(options, services)
        else:
            named = [services.accounts.named(options.name)] if options.name else None
            _list(named or services.accounts.in_state(State.MEMBER, State.BANNED), services, options.json)
    return 0


def _change(options: argparse.Namespace, services: Services) -> None:
    """A running server notices within a second, ends the player's session, and does any purging."""
    account, (state, report) = services.accounts.named(options.name), _OUTCOMES[options.action]
    if account.state is State.GUEST and state is not State.DELETED:
        raise GinError(N_("A guest has no key to ban: delete disconnects one"))
    with services.database.transaction():
        services.accounts.set_state(account.id, state)
    if state is State.DELETED:
        with suppress(AlreadyServing), services.data.lock():
            asyncio.run(purge(services, account.id))
    if options.json:
        show_json({"name": account.name, "state": state})
    else:
        show(_(report).format(name=account.name))


def _list(accounts: list[Account], services: Services, as_json: bool) -> None:
    if not accounts and not as_json:
        show(_("No accounts yet"))
    width = max((cell_len(account.name) for account in accounts), default=0)
    for account in accounts:
        keys = [key.fingerprint for key in services.accounts.keys(account.id)]
        matches = services.matches.count(account.id)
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
