"""Answers the calls of one player's process, one at a time, for that player's account."""

import asyncio
from collections.abc import Callable

from msgspec import Raw

from gintui.engine.errors import GinError
from gintui.play.club.chat import LOBBY
from gintui.play.club.daily import ReportDaily
from gintui.play.club.members import GetLeaderboard, GetProfile
from gintui.play.club.watching import GetPublicSave, WatchMatch
from gintui.play.lobby import FindTable, TableChoice, Watch
from gintui.server import rate_limit
from gintui.server.accounts.codes import GuessLimiter, as_code
from gintui.server.accounts.model import Account, Login
from gintui.server.db import challenges
from gintui.server.lobby.challenges import joinable
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.account_calls import AccountCalls
from gintui.server.rpc.club_calls import answer_club_query
from gintui.server.rpc.framing import framed, pack, read_frame, unpack
from gintui.server.rpc.match_calls import MatchCalls
from gintui.server.rpc.spectator_calls import SpectatorCalls
from gintui.server.rpc.storage_calls import answer_storage_call
from gintui.server.services import Services
from gintui.storage.saved_match import MAX_BYTES
from gintui.text.phrases import Reason

_MAX_CALL_BYTES, _MAX_UNREAD_BYTES = MAX_BYTES + (1 << 18), 1 << 23
_READS_MUCH = (WatchMatch, GetPublicSave, GetLeaderboard, GetProfile, ReportDaily)
_MAY_REPLAY = (calls.Subscribe, calls.FinishedDeals, calls.ResignMatch, calls.Rematch, *_READS_MUCH)


class RpcHandler:
    def __init__(
        self,
        services: Services,
        login: Login,
        account: Account,
        token: str | None,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        """`token` is the session's. A command has none, and is not in the lobby."""
        self._services, self._reader, self._writer = services, reader, writer
        self._player = ConnectedPlayer(account.id, token or "", login.address, self.send)
        self._guesses = GuessLimiter.of_player(services.wrong_guesses, account, login.network)
        self._account_calls = AccountCalls(services, self._player, login, self._guesses)
        self._match_calls = MatchCalls(services, self._player, self.send)
        self._spectator_calls = SpectatorCalls(services, self._player, self.send)
        # A guest has a new account on every visit, so guests share the quota of their address.
        self._payer = account.id if login.key else login.network
        self._rollout: asyncio.Task[None] | None = None
        self.failure: Reason | None = None
        self.send_to_page: Callable[[str, str, str], None] = lambda *_message: None

    @property
    def has_linked(self) -> bool:
        return self._account_calls.has_linked

    def waited_until(self) -> float:
        return self._player.waited_until()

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
        budget, player, here = rate_limit.calls(), self._player, self._services.presence.here
        if player.token:
            here[player.account] = player
        try:
            while not (self.has_linked or self._writer.is_closing()):
                if (data := await read_frame(self._reader, _MAX_CALL_BYTES)) is None:
                    return
                call = unpack(data, calls.Call)
                try:
                    value, refusal = pack(await self._answer(call)), None
                except GinError as error:
                    value, refusal = pack(None), Reason.of(error)
                self.send(calls.Reply(Raw(value), refusal))
                cost = rate_limit.cost_of_call(len(data) + len(value), isinstance(call, _MAY_REPLAY))
                await asyncio.sleep(min(budget.spend(cost), 1))
        finally:
            self._rollout_call(calls.CancelRollout())
            self._services.watchers.forget(player)
            self._spectator_calls.stop()
            self._match_calls.leave_all()
            if here.get(player.account) is player:
                del here[player.account]

    async def _answer(self, call: calls.Call) -> object:
        if isinstance(call, calls.AboutMatch):
            return await self._match_calls.answer(call)
        if isinstance(call, calls.StorageCall):
            return await answer_storage_call(self._services, self._player, call)
        if isinstance(call, calls.AccountCall):
            return await self._account_calls.answer(call)
        if isinstance(call, calls.LobbyCall):
            return await self._lobby_call(call)
        if isinstance(call, FindTable):
            number = await self._number_for(call.code)
            return (
                await self._services.database.read(joinable, self._player.account, number, True)
            ).challenge
        if isinstance(call, calls.WatchQuery):
            return await self._spectator_calls.answer(call)
        if isinstance(call, calls.ClubQuery):
            return await answer_club_query(self._services, self._player, call)
        if isinstance(call, calls.Failed):
            self.failure = call.reason
        elif isinstance(call, calls.ToPage):
            self.send_to_page(call.kind, call.text, call.more)
        else:
            self._rollout_call(call)
        return None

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

    async def _lobby_call(self, call: calls.LobbyCall) -> str | None:
        services, player, begun = self._services, self._player, None
        match call:
            case calls.WatchLobby(wanted):
                await services.watchers.watch(player, wanted)
                if wanted is Watch.EVERYTHING:
                    await services.chat.enter(player, LOBBY)
                else:
                    player.rooms.discard(LOBBY)
                return None
            case calls.OpenChallenge(rules, with_code, invited, terms):
                await services.challenges.open(player, TableChoice(rules, terms, with_code), invited)
            case calls.CloseChallenge(number):
                await services.challenges.close(player, number)
            case calls.Join(str(typed)):
                begun = await services.challenges.join(player, await self._number_for(typed), has_code=True)
            case calls.Join(int(number)):
                begun = await services.challenges.join(player, number)
        services.watchers.send_own_change(player)
        return begun

    async def _number_for(self, typed: str) -> int:
        code = as_code(typed)
        return await self._guesses.guess(lambda: self._services.database.read(challenges.number_for, code))
