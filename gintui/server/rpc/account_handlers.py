"""Answers a player's calls about their own account: its name, its keys, and linking it to another."""

from gintui.engine.errors import N_, GinError
from gintui.server.rpc import protocol as calls
from gintui.server.db.accounts import PublicKey
from gintui.server.accounts.codes import Guesser, LinkCodes
from gintui.server.lobby.challenges import Hall, Present
from gintui.server.log import log, quoted


class AccountDesk:
    def __init__(
        self, hall: Hall, codes: LinkCodes, guesser: Guesser, player: Present, key: PublicKey | None
    ) -> None:
        self._hall, self._codes, self._guesser, self._player, self._key = hall, codes, guesser, player, key
        self.account_to_join: int | None = None

    async def answer(self, call: calls.AccountCall) -> object:
        accounts, player = self._hall.accounts, self._player
        if self._key is None:
            raise GinError(N_("A guest has no account: connect with an ssh key to get one"))
        match call:
            case calls.Rename(name):
                before, player.name = player.name, accounts.rename(player.account, name)
                log.info("%s is now %s", quoted(before), quoted(player.name))
                self._hall.changed()
                return player.name
            case calls.ListKeys():
                return accounts.keys(player.account, self._key)
            case calls.IssueCode():
                return self._codes.issue(player.account)
            case calls.LinkKey(code):
                await self._link(self._guesser.guess(code, self._codes.owner_of))
            case calls.Unlink(fingerprint):
                if fingerprint == self._key.fingerprint:
                    raise GinError(N_("You are connected with that key: unlink it from another"))
                accounts.unlink(player.account, fingerprint)
                # Or else whoever holds that key could come back with a code that they had saved.
                self._codes.revoke(player.account)
        return None

    async def _link(self, issuer: int) -> None:
        hall, own = self._hall, self._player.account
        if issuer == own:
            raise GinError(N_("Type that code on your other computer, not on this one"))
        name = hall.accounts.in_good_standing(issuer).name
        if hall.accounts.has_one_key(own):
            if await hall.duels.in_play_between(own, issuer):
                raise GinError(N_("Finish or resign your match against {name} first"), name=name)
            if brought := hall.count_matches(own) - len(hall.duels.listed_against(own, issuer)):
                hall.check_room(issuer, brought)
        self._codes.revoke(issuer)
        self.account_to_join = issuer
