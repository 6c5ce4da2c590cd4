"""The server's end of one player's link: answers that process's calls, one at a time, for that account."""

import asyncio
from collections.abc import Callable
from time import process_time

from msgspec import Raw, Struct

from gintui.engine.errors import N_, GinError
from gintui.play.seat import Resign
from gintui.server import messages as calls
from gintui.server.accounts import Account, PublicKey, State
from gintui.server.allowance import Allowance
from gintui.server.codes import Guesses, LinkCodes
from gintui.server.duel import Duel
from gintui.server.hall import Hall, Present
from gintui.server.log import log, quoted
from gintui.server.wire import framed, pack, read_message
from gintui.text.phrases import Reason

_LONGEST_CALL = 1 << 14
_MOST_UNREAD = 1 << 23
# One player's share of the server's processor, in seconds a second, and what may be used at once.
_SHARE, _BURST = 0.05, 1.0


class Caller(Struct, frozen=True):
    """Who is at the other end of a connection, as far as logging in proved it."""

    user_name: str
    key: PublicKey | None
    address: str
    network: str | None
    """What the limits for each address count. None on loopback."""


class Desk:
    def __init__(
        self,
        hall: Hall,
        codes: LinkCodes,
        guesses: Guesses,
        caller: Caller,
        account: Account,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._hall, self._codes, self._guesses, self._key = hall, codes, guesses, caller.key
        self._reader, self._writer = reader, writer
        self._account = account.id
        self._player = Present(account.id, account.name, self.send)
        # A guest is a new account each time, so for guests even loopback counts as an address.
        self._marks = {account.id, caller.network or (None if caller.key else "loopback")} - {None}
        self._tables: dict[Duel, int] = {}
        self.heir: int | None = None
        """The account that this player's key is to join."""

    def send(self, message: calls.ToPlayer) -> None:
        """Never waits, so a process that has stopped reading holds nobody up."""
        if self._writer.transport.get_write_buffer_size() > _MOST_UNREAD:
            self.close()
        if not self._writer.is_closing():
            self._writer.write(framed(message))

    def close(self) -> None:
        """`run` finishes the call in hand first: to cancel it could cut a write off from its move."""
        self._writer.transport.abort()

    async def run(self) -> None:
        share = Allowance(_SHARE, _BURST)
        self._hall.enter(self._player)
        try:
            while not (self.heir or self._writer.is_closing()):
                call = await read_message(self._reader, calls.Call, _LONGEST_CALL)
                if call is None:
                    return
                began = process_time()
                try:
                    self.send(calls.Answer(Raw(pack(await self._answer(call)))))
                except GinError as error:
                    self.send(calls.Answer(Raw(pack(None)), Reason.of(error)))
                await asyncio.sleep(min(share.spend(process_time() - began), 1))
        finally:
            self._hall.leave(self._player)
            for duel, seat in self._tables.items():
                await duel.leave(seat)
            self._tables.clear()

    async def _answer(self, call: calls.Call) -> object:
        if isinstance(call, calls.AboutDuel):
            return await self._about_duel(call, self._hall.duels.seat_of(self._account, call.duel))
        if isinstance(call, calls.AccountCall):
            return self._about_account(call)
        return await self._in_lobby(call)

    async def _in_lobby(self, call: calls.LobbyCall) -> object:
        hall, player = self._hall, self._player
        match call:
            case calls.Watch(wanted):
                player.watching = wanted
                if wanted:
                    hall.show(player)
            case calls.Open(rules, with_code, invited):
                hall.open_table(
                    player, rules, with_code, hall.accounts.named(invited).id if invited else None
                )
            case calls.Close(number):
                hall.close_table(player, number)
            case calls.Join(str(code)):
                return await hall.join(player, self._guess(code, self._table_behind))
            case calls.Join(int(number)):
                table = hall.tables.find(number)
                if not (table and table.is_open_to(self._account)):
                    raise GinError(N_("That table is no longer open"))
                return await hall.join(player, number)
            case calls.ListDuels():
                return await hall.duels.summaries(self._account)
            case calls.CheckRoom():
                hall.check_room(self._account)
        return None

    async def _about_duel(self, call: calls.DuelCall, seat: int) -> object:
        duels = self._hall.duels
        match call:
            case calls.Retitle(title=title):
                duels.retitle(call.duel, seat, title)
            case calls.SetDeleted(deleted=deleted):
                if not deleted:
                    self._hall.check_room(self._account)
                await duels.set_deleted(call.duel, seat, deleted)
            case calls.Rematch():
                return await self._hall.rematch(self._player, call.duel, seat)
            case _:
                return await self._at_table(call, await duels.open(call.duel), seat)
        return None

    async def _at_table(self, call: calls.DuelCall, duel: Duel, seat: int) -> object:
        match call:
            case calls.Sit():
                self._tables[duel] = seat
                duel.sit(seat, lambda update: self.send(calls.TableUpdate(update)))
            case calls.Leave():
                self._tables.pop(duel, None)
                await duel.leave(seat)
            case calls.AtTable(request=request):
                await duel.answer(seat, request)
            case calls.GiveUp():
                await duel.handle(seat, Resign(seat))
            case calls.FinishedDeals():
                return seat, duel.finished_deals()
        if self._player.in_a_duel != bool(self._tables):
            self._player.in_a_duel = bool(self._tables)
            self._hall.changed()
        return None

    def _about_account(self, call: calls.AccountCall) -> object:
        accounts = self._hall.accounts
        if self._key is None:
            raise GinError(N_("A guest has no account: connect with an ssh key to get one"))
        match call:
            case calls.Rename(name):
                before, self._player.name = self._player.name, accounts.rename(self._account, name)
                log.info("%s is now %s", quoted(before), quoted(self._player.name))
                self._hall.changed()
                return self._player.name
            case calls.ListKeys():
                return accounts.keys(self._account, self._key)
            case calls.IssueCode():
                return self._codes.issue(self._account)
            case calls.LinkKey(code):
                self._link(self._guess(code, self._codes.owner_of))
            case calls.Unlink(fingerprint):
                if fingerprint == self._key.fingerprint:
                    raise GinError(N_("You are connected with that key: unlink it from another"))
                accounts.unlink(self._account, fingerprint)
                # Or else whoever holds that key could come back with a code that they had saved.
                self._codes.revoke(self._account)
        return None

    def _link(self, heir: int) -> None:
        if heir == self._account:
            raise GinError(N_("Type that code on your other computer, not on this one"))
        account = self._hall.accounts.by_id(heir)
        if not account or account.state is not State.MEMBER:
            raise GinError(N_("That player has left this server"))
        if more := self._hall.count_matches(self._account):
            self._hall.check_room(heir, more)
        self._codes.revoke(heir)
        self.heir = heir

    def _table_behind(self, code: str) -> int | None:
        table = self._hall.tables.find(code)
        return table.shown.number if table else None

    def _guess(self, code: str, look_up: Callable[[str], int | None]) -> int:
        self._guesses.check(self._marks)
        found = look_up(code)
        if found is None:
            log.info("%s typed a wrong code", quoted(self._player.name))
            raise self._guesses.wrong(self._marks)
        return found
