"""Answers the calls of one player's process, one at a time, for that player's account."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from time import process_time

from msgspec import Raw

from gintui.engine.errors import N_, GinError
from gintui.engine.match import finished_part
from gintui.play.referee import Referee
from gintui.play.seat import Resign, Update
from gintui.server import rate_limit
from gintui.server.account_removal import check_linkable
from gintui.server.accounts.codes import GuessLimiter
from gintui.server.accounts.model import Account, Login
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.log import log, quoted
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import framed, pack, read_message
from gintui.server.services import Services
from gintui.storage.encode_match import encode
from gintui.storage.errors import SaveError
from gintui.storage.load_match import checked_name
from gintui.storage.saved_match import SavedMatch
from gintui.text.phrases import Reason

_MAX_CALL_BYTES, _MAX_UNREAD_BYTES = 1 << 14, 1 << 23


class RpcHandler:
    def __init__(
        self,
        services: Services,
        login: Login,
        account: Account,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._services, self._reader, self._writer = services, reader, writer
        self._matches, self._presence = services.matches, services.presence
        self._account, self._key = account.id, login.key
        self._player = ConnectedPlayer(account.id, account.name, self.send)
        self._guesses = GuessLimiter(services.wrong_guesses, account, login.network)
        # A guest has a new account on every visit, so guests share the quota of their address.
        self._payer = account.id if login.key else login.network
        self._rollout: asyncio.Task[None] | None = None
        self.account_to_join: int | None = None

    def send(self, message: calls.ToPlayer) -> None:
        """Never waits, so a process that has stopped reading delays nobody else."""
        if self._writer.transport.get_write_buffer_size() > _MAX_UNREAD_BYTES:
            self.close()
        if not self._writer.is_closing():
            self._writer.write(framed(message))

    def close(self) -> None:
        """`run` still finishes the current call, because cancelling it could save a move and not apply it."""
        self._writer.transport.abort()

    async def run(self) -> None:
        budget = rate_limit.processor_seconds()
        self._presence.arrive(self._player)
        self._matches.update_opponents(self._account)
        try:
            while not (self.account_to_join or self._writer.is_closing()):
                call = await read_message(self._reader, calls.Call, _MAX_CALL_BYTES)
                if call is None:
                    return
                began = process_time()
                try:
                    self.send(calls.Reply(Raw(pack(await self._answer(call)))))
                except GinError as error:
                    self.send(calls.Reply(Raw(pack(None)), Reason.of(error)))
                await asyncio.sleep(min(budget.spend(process_time() - began), 1))
        finally:
            self._rollout_call(calls.CancelRollout())
            self._presence.depart(self._player)
            self._matches.update_opponents(self._account)
            for referee in list(self._player.seats):
                await self._unsubscribe(referee)

    async def _answer(self, call: calls.Call) -> object:
        if isinstance(call, calls.AboutMatch):
            # Every call about a match passes here, so nobody reaches another's match.
            seat = self._matches.rows.seat_of(self._account, call.match_id)
            if seat is None:
                raise GinError(N_("That is not a match of yours"))
            return await self._match_call(call, seat)
        if isinstance(call, calls.AccountCall):
            return await self._account_call(call)
        if isinstance(call, calls.RolloutCall):
            self._rollout_call(call)
            return None
        return await self._lobby_call(call)

    def _rollout_call(self, call: calls.RolloutCall) -> None:
        """A player has one job at a time, so a new one cancels the last."""
        if self._rollout:
            self._rollout.cancel()
        self._rollout = asyncio.create_task(self._roll_out(call)) if isinstance(call, calls.RollOut) else None

    async def _roll_out(self, call: calls.RollOut) -> None:
        try:
            rolled = await self._services.rollouts.roll_out(self._payer, call.job)
            self.send(calls.RolloutDone(call.number, rolled))
        except GinError as error:
            self.send(calls.RolloutDone(call.number, None, Reason.of(error)))

    async def _lobby_call(self, call: calls.LobbyCall) -> object:
        challenges, player = self._services.challenges, self._player
        match call:
            case calls.WatchLobby(wanted):
                player.watching = wanted
                if wanted:
                    self._presence.send_state(player)
            case calls.OpenChallenge(rules, _, invited) if invited:
                challenges.invite(player, rules, self._services.accounts.named(invited).id)
            case calls.OpenChallenge(rules, with_code):
                challenges.open(player, rules, with_code)
            case calls.CloseChallenge(number):
                challenges.close(player, number)
            case calls.Join(str(code)):
                number = self._guesses.guess(code, challenges.number_for)
                return await challenges.join(player, number, has_code=True)
            case calls.Join(int(number)):
                return await challenges.join(player, number)
            case calls.ListMatches():
                return await self._matches.summaries(self._account)
            case calls.CheckQuota():
                self._matches.check_quota(self._account)
        return None

    async def _account_call(self, call: calls.AccountCall) -> object:
        accounts, codes, player = self._services.accounts, self._services.link_codes, self._player
        if self._key is None:
            raise GinError(N_("A guest has no account: connect with an ssh key to get one"))
        match call:
            case calls.Rename(name):
                before, player.name = player.name, accounts.rename(self._account, name)
                log.info("%s is now %s", quoted(before), quoted(player.name))
                self._presence.changed()
                return player.name
            case calls.ListKeys():
                return accounts.keys(self._account, self._key)
            case calls.IssueCode():
                return codes.issue(self._account)
            case calls.LinkKey(code):
                target = self._guesses.guess(code, codes.owner_of)
                await check_linkable(self._services, self._account, target)
                codes.revoke(target)
                self.account_to_join = target
            case calls.Unlink(fingerprint):
                if fingerprint == self._key.fingerprint:
                    raise GinError(N_("You are connected with that key: unlink it from another"))
                accounts.unlink(self._account, fingerprint)
                # Otherwise the holder of that key could link it again with a code that they had saved.
                codes.revoke(self._account)
        return None

    async def _match_call(self, call: calls.MatchCall, seat: int) -> object:
        matches = self._matches
        match call:
            case calls.RenameMatch(match_id, title):
                matches.rows.set_title(match_id, seat, checked_name(title))
            case calls.SetDeleted(match_id, deleted):
                if deleted:
                    await matches.check_deletable(match_id)
                else:
                    matches.check_quota(self._account)
                matches.rows.set_deleted(match_id, seat, deleted)
            case calls.Rematch(match_id):
                return await self._services.challenges.rematch(self._player, match_id, seat)
            case _:
                return await self._referee_call(call, await matches.open(call.match_id), seat)
        return None

    async def _referee_call(self, call: calls.MatchCall, referee: Referee, seat: int) -> object:
        match call:
            case calls.Subscribe() if referee in self._player.seats:
                self._send_update(referee.update_for(seat))
            case calls.Subscribe():
                self._player.seats[referee] = seat
                referee.subscribe(seat, self._send_update)
                self._presence.changed()
            case calls.Unsubscribe() if referee in self._player.seats:
                await self._unsubscribe(referee)
            case calls.SeatRequest(request=request):
                try:
                    await referee.handle(seat, request)
                except GinError as error:
                    self._send_update(referee.update_for(seat, refusal=Reason.of(error)))
            case calls.ResignMatch():
                await referee.handle(seat, Resign(seat))
            case calls.FinishedDeals():
                # Without the details, which hold the seed of later deals.
                return seat, encode(SavedMatch(finished_part(referee.saved.match), referee.saved.players))
        return None

    async def _unsubscribe(self, referee: Referee) -> None:
        referee.unsubscribe(self._player.seats.pop(referee), self._send_update)
        self._presence.changed()
        with suppress(SaveError):
            await referee.flush()

    def _send_update(self, update: Update) -> None:
        assert update.online_id
        if not update.opponent_present and self._matches.is_online(update.online_id, update.view.opponent):
            update = replace(update, opponent_elsewhere=True)
        self.send(calls.TableUpdate(update))
