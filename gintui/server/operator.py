"""The changes that the operator's commands make. They work whether or not a server is running."""

from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.sheet import EndReason
from gintui.play.clock import DAY
from gintui.play.lobby import Notice
from gintui.server.account_removal import anonymize, purge
from gintui.server.accounts.model import Account, State
from gintui.server.admission import BANNED
from gintui.server.chat.service import SILENCED
from gintui.server.config import Limits
from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, codes, matches, seats, sessions
from gintui.server.db.database import Database, Transaction
from gintui.server.db.events import Disconnect, Tell
from gintui.server.match_end import stop_all_of, stop_match
from gintui.server.services import Services
from gintui.text.phrases import Reason

CODE_DAYS = 7
_CODE_SECONDS = CODE_DAYS * DAY


def set_state(tx: Transaction, account: Account, state: State) -> None:
    if account.state is State.GUEST and state is not State.DELETED:
        raise GinError(N_("A guest has no key to ban: kick disconnects one"))
    accounts.set_state(tx, account.id, state)
    if state is not State.MEMBER:
        tx.announce(Disconnect(account.id, Reason(BANNED, {})))
        stop_all_of(tx, account.id, EndReason.SETTLED)
    if state is State.DELETED:
        anonymize(tx, account.id)


async def purge_unless_serving(data: DataFolder, database: Database, account: Account) -> None:
    """A running node does it by itself, and tells the opponents."""
    if not await database.read(sessions.is_any_node_alive):
        await database.write(sessions.remove_dead_nodes)
        await purge(Services(data, database, Limits(rollout_workers=0)), account.id)


def link_code(tx: Transaction, account: Account) -> str:
    if account.state is not State.MEMBER:
        raise GinError(N_("Only a member can have a code, and {name} is not one"), name=account.name)
    return codes.issue(tx, account.id, _CODE_SECONDS, is_from_operator=True)


def invitation(tx: Transaction) -> str:
    return codes.issue(tx, None, _CODE_SECONDS, is_from_operator=True)


def rename(tx: Transaction, account: Account, typed: str) -> str:
    if account.state is State.GUEST:
        raise GinError(N_("A guest cannot be renamed: kick disconnects one"))
    name = accounts.rename(tx, account.id, typed)
    tx.announce(Tell(account.id, Notice(Reason(N_("The operator has renamed you {name}"), {"name": name}))))
    return name


def set_silenced(tx: Transaction, account: Account, is_silenced: bool) -> None:
    accounts.set_silenced(tx, account.id, is_silenced)
    words = SILENCED if is_silenced else N_("The operator lets you talk again")
    tx.announce(Tell(account.id, Notice(Reason(words, {}), rings=False)))


def settle(tx: Transaction, match_id: str, winner: str | None) -> None:
    """With no winner, the match is annulled. No rating changes either way."""
    if not matches.is_in_play(tx, match_id):
        raise GinError(N_('No match "{id}" is in play'), id=excerpt(match_id))
    loser = None
    if winner is not None:
        account = accounts.named(tx, winner)
        if not (seat := seats.find(tx, account.id, match_id)):
            raise GinError(N_("{name} is not playing in that match"), name=account.name)
        loser = 1 - seat.seat
    stop_match(tx, match_id, EndReason.SETTLED, loser)


def kick(tx: Transaction, account: Account) -> None:
    if account.id not in (session.account for session in sessions.on_live_nodes(tx)):
        raise GinError(N_("{name} is not on"), name=account.name)
    tx.announce(Disconnect(account.id, Reason(N_("The operator has disconnected you"), {})))


def say(tx: Transaction, text: str) -> int:
    """Returns how many players are on."""
    tx.announce(Tell(None, Notice(Reason(N_("Operator: {text}"), {"text": text}))))
    return len(sessions.on_live_nodes(tx))
