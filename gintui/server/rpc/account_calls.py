"""Answers a player's calls about their name and keys."""

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import LINK_CODE_MINUTES
from gintui.server.account_removal import link_key
from gintui.server.accounts.codes import GuessLimiter
from gintui.server.accounts.model import PublicKey, State
from gintui.server.chat.service import check_may_write
from gintui.server.db import accounts, codes
from gintui.server.db.database import Transaction
from gintui.server.db.events import SessionChanged
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.log import log, quoted
from gintui.server.rpc import protocol as calls
from gintui.server.services import Services

NO_ACCOUNT = N_("A guest has no account: connect with an ssh key to get one")


class AccountCalls:
    def __init__(
        self, services: Services, player: ConnectedPlayer, key: PublicKey | None, guesses: GuessLimiter
    ) -> None:
        self._services, self._player, self._key, self._guesses = services, player, key, guesses
        self.has_linked = False

    async def answer(self, call: calls.AccountCall) -> object:
        database, account = self._services.database, self._player.account
        if self._key is None:
            raise GinError(NO_ACCOUNT)
        match call:
            case calls.Rename(typed):
                before = self._services.presence.name_of(self._player)
                name = await database.write(_rename, account, typed)
                log.info("%s is now %s", quoted(before), quoted(name))
                return name
            case calls.ListKeys():
                return await database.read(accounts.keys_of, account, self._key)
            case calls.IssueCode():
                return await database.write(codes.issue, account, 60 * LINK_CODE_MINUTES)
            case calls.LinkKey(typed):
                code = await self._guesses.guess(lambda: database.read(codes.find, typed))
                await database.write(link_key, self._key, account, code, self._services.quota)
                log.info("%s is linked to account %s", self._key.fingerprint, code.account)
                self.has_linked = True
            case calls.Unlink(fingerprint):
                if fingerprint == self._key.fingerprint:
                    raise GinError(N_("You are connected with that key: unlink it from another"))
                await database.write(_unlink, account, fingerprint)
            case calls.StartAnew():
                await database.write(_start_anew, account)
        return None


def _rename(tx: Transaction, account: int, typed: str) -> str:
    check_may_write(tx, account)
    return accounts.rename(tx, account, typed)


def _unlink(tx: Transaction, account: int, fingerprint: str) -> None:
    accounts.unlink(tx, account, fingerprint)
    # Otherwise the holder of that key could link it again with a code that they had saved.
    codes.revoke(tx, account)


def _start_anew(tx: Transaction, account: int) -> None:
    if accounts.active(tx, account).state is State.UNDECIDED:
        accounts.set_state(tx, account, State.MEMBER)
        tx.announce(SessionChanged(account))
