"""Answers a player's calls about their name and keys."""

from functools import partial

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import LINK_CODE_MINUTES
from gintui.server.account_removal import link_key
from gintui.server.accounts.codes import GuessLimiter
from gintui.server.accounts.model import Login, PublicKey, State
from gintui.server.admission import NO_ACCOUNT, check_room_for_account
from gintui.server.chat.service import check_may_write
from gintui.server.config import Limits
from gintui.server.db import accounts, codes
from gintui.server.db.database import Transaction
from gintui.server.db.events import SessionChanged
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.log import log, quoted
from gintui.server.rpc import protocol as calls
from gintui.server.services import Services


class AccountCalls:
    def __init__(
        self, services: Services, player: ConnectedPlayer, login: Login, guesses: GuessLimiter
    ) -> None:
        self._services, self._player, self._key, self._guesses = services, player, login.key, guesses
        self._cookie = login.cookie
        self.has_linked = False
        """The login now leads to another account, or another kind, so the game must start again."""

    async def answer(self, call: calls.AccountCall) -> object:
        database, account = self._services.database, self._player.account
        if self._key is None:
            return await self._answer_guest(call)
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
                # A browser may be a borrowed one, so it can unlink itself.
                if (is_own := fingerprint == self._key.fingerprint) and not self._cookie:
                    raise GinError(N_("You are connected with that key: unlink it from another"))
                await database.write(_unlink, account, fingerprint, is_own)
                self.has_linked = is_own
            case calls.StartAnew():
                await database.write(_start_anew, account)
        return None

    async def _answer_guest(self, call: calls.AccountCall) -> str | None:
        """In a browser, a name or a link code makes the cookie a key."""
        database, account, cookie = self._services.database, self._player.account, self._cookie
        name = None
        if cookie and isinstance(call, calls.Rename):
            name = await database.write(_join_as, account, cookie, call.name, self._services.limits)
            log.info("%s has joined as %s", cookie.fingerprint, quoted(name))
        elif cookie and isinstance(call, calls.LinkKey):
            code = await self._guesses.guess(partial(database.read, codes.find, call.code))
            await database.write(_link_guest, account, cookie, code, self._services.quota)
            log.info("%s is linked to account %s", cookie.fingerprint, code.account)
        else:
            raise GinError(NO_ACCOUNT)
        self.has_linked = True
        return name


def _join_as(tx: Transaction, guest: int, cookie: PublicKey, typed: str, limits: Limits) -> str:
    check_room_for_account(tx, limits)
    accounts.make_member(tx, accounts.active(tx, guest).id, cookie)
    return _rename(tx, guest, typed)


def _link_guest(tx: Transaction, guest: int, cookie: PublicKey, code: codes.Code, quota: int) -> None:
    accounts.give_key(tx, cookie, accounts.active(tx, guest).id)
    link_key(tx, cookie, guest, code, quota)


def _rename(tx: Transaction, account: int, typed: str) -> str:
    check_may_write(tx, account)
    return accounts.rename(tx, account, typed)


def _unlink(tx: Transaction, account: int, fingerprint: str, is_own: bool) -> None:
    if is_own and accounts.has_one_key(tx, account):
        raise GinError(N_("This browser is the only way into your account: link another first"))
    accounts.unlink(tx, account, fingerprint)
    # Otherwise the holder of that key could link it again with a code that they had saved.
    codes.revoke(tx, account)


def _start_anew(tx: Transaction, account: int) -> None:
    if accounts.active(tx, account).state is State.UNDECIDED:
        accounts.set_state(tx, account, State.MEMBER)
        tx.announce(SessionChanged(account))
