"""`gintui accounts`"""

import argparse
import asyncio
from contextlib import closing, suppress

from rich.cells import cell_len, set_cell_size

from gintui.cli.output import show, show_json, utc_time
from gintui.engine.errors import N_, GinError
from gintui.server.db.accounts import Account, State
from gintui.server.data_folder import AlreadyServing, ServerData
from gintui.server.accounts.removal import clear_away
from gintui.server.lobby.challenges import Hall
from gintui.server.db.database import Ledger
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
    data = ServerData.of_user()
    try:
        data.ledger.stat()
    except FileNotFoundError:
        raise GinError(
            N_('There is no server data in {folder}: "gintui serve" makes it'), folder=data.root
        ) from None
    except OSError as error:
        raise in_file(data.ledger, from_system(error)) from None
    with closing(Ledger(data.ledger)) as ledger:
        hall = Hall(data, ledger, max_matches=0)
        if options.action in _OUTCOMES:
            _change(options, data, ledger, hall)
        else:
            named = [hall.accounts.named(options.name)] if options.name else None
            _list(named or hall.accounts.in_state(State.MEMBER, State.BANNED), hall, options.json)
    return 0


def _change(options: argparse.Namespace, data: ServerData, ledger: Ledger, hall: Hall) -> None:
    """A running server notices within a second, ends the player's visit, and does any clearing away."""
    account, (state, report) = hall.accounts.named(options.name), _OUTCOMES[options.action]
    if account.state is State.GUEST and state is not State.DELETED:
        raise GinError(N_("A guest has no key to ban: delete disconnects one"))
    with ledger.durably():
        hall.accounts.set_state(account.id, state)
    if state is State.DELETED:
        with suppress(AlreadyServing), data.lock():
            asyncio.run(clear_away(data, hall, account.id))
    if options.json:
        show_json({"name": account.name, "state": state})
    else:
        show(_(report).format(name=account.name))


def _list(accounts: list[Account], hall: Hall, as_json: bool) -> None:
    if not accounts and not as_json:
        show(_("No accounts yet"))
    width = max((cell_len(account.name) for account in accounts), default=0)
    for account in accounts:
        keys, matches = (
            [key.fingerprint for key in hall.accounts.keys(account.id)],
            hall.count_matches(account.id),
        )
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
