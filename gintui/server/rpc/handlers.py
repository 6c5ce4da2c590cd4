"""The server's end of one player's link: answers that process's calls, one at a time, for that account."""

import asyncio
from time import process_time

from msgspec import Raw

from gintui.engine.errors import GinError
from gintui.play.seat import Resign
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.account_handlers import AccountDesk
from gintui.server.db.accounts import Account, Caller
from gintui.server.rate_limit import Allowance
from gintui.server.accounts.codes import Guesser, LinkCodes, WrongGuesses
from gintui.server.matches.duel import Duel
from gintui.server.lobby.challenges import Hall, Present
from gintui.server.rpc.framing import framed, pack, read_message
from gintui.text.phrases import Reason

_LONGEST_CALL = 1 << 14
_MOST_UNREAD = 1 << 23
# One player's share of the server's processor, in seconds a second, and what may be used at once.
_SHARE, _BURST = 0.05, 1.0


class Desk:
    def __init__(
        self,
        hall: Hall,
        codes: LinkCodes,
        wrong_guesses: WrongGuesses,
        caller: Caller,
        account: Account,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._hall, self._reader, self._writer = hall, reader, writer
        self._account = account.id
        self._player = Present(account.id, account.name, self.send)
        self._guesser = Guesser(wrong_guesses, account, caller.network)
        self._account_desk = AccountDesk(hall, codes, self._guesser, self._player, caller.key)

    @property
    def account_to_join(self) -> int | None:
        return self._account_desk.account_to_join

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
            while not (self.account_to_join or self._writer.is_closing()):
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
            for duel, seat in self._player.seats.items():
                await duel.leave(seat)
            self._player.seats.clear()

    async def _answer(self, call: calls.Call) -> object:
        if isinstance(call, calls.AboutDuel):
            return await self._about_duel(call, self._hall.duels.seat_of(self._account, call.duel))
        if isinstance(call, calls.AccountCall):
            return await self._account_desk.answer(call)
        return await self._in_lobby(call)

    async def _in_lobby(self, call: calls.LobbyCall) -> object:
        hall, player = self._hall, self._player
        match call:
            case calls.Watch(wanted):
                player.watching = wanted
                if wanted:
                    hall.show(player)
            case calls.Open(rules, with_code, invited):
                guest = hall.accounts.named(invited).id if invited else None
                hall.open_challenge(player, rules, with_code, guest)
            case calls.Close(number):
                hall.close_challenge(player, number)
            case calls.Join(str(code)):
                number = self._guesser.guess(code, hall.tables.number_behind)
                return await hall.join(player, number, has_code=True)
            case calls.Join(int(number)):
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
        before = self._player.is_playing, duel.is_over
        match call:
            case calls.Sit():
                self._player.seats[duel] = seat
                duel.sit(seat, lambda update: self.send(calls.TableUpdate(update)))
            case calls.Leave():
                self._player.seats.pop(duel, None)
                await duel.leave(seat)
            case calls.AtTable(request=request):
                await duel.answer(seat, request)
            case calls.GiveUp():
                await duel.handle(seat, Resign(seat))
            case calls.FinishedDeals():
                return seat, duel.finished_deals()
        if (self._player.is_playing, duel.is_over) != before:
            self._hall.changed()
        return None
