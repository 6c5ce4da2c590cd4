"""Answers a player's calls about the matches that the server referees."""

from collections.abc import Callable
from dataclasses import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.match import finished_part
from gintui.play.referee import Referee
from gintui.play.seat import Resign, Update
from gintui.server.config import MATCH_PREFIX
from gintui.server.db import seats
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.matches.quota import NOT_YOURS
from gintui.server.rpc import protocol as calls
from gintui.server.services import Services
from gintui.storage.encode_match import encode
from gintui.storage.load_match import checked_name
from gintui.storage.match_actions import public_copy
from gintui.storage.saved_match import SavedMatch
from gintui.text.phrases import Reason

_CLOSED_WHILE_RATED = N_("The deals of a rated match are closed until it ends")
_CLOSED_FOR_THE_ROUND = N_("The deals of a duplicate round are closed until it ends")


class MatchCalls:
    def __init__(self, services: Services, player: ConnectedPlayer, send: Callable[[calls.ToPlayer], None]):
        self._services, self._player, self._send = services, player, send
        self._was_waiting = False

    async def answer(self, call: calls.MatchCall) -> object:
        services, seat = self._services, await self._seat_in(call.match_id)
        match call:
            case calls.RenameMatch(match_id, title):
                await services.database.write(seats.change, match_id, seat, title=checked_name(title))
                return None
            case calls.Rematch(match_id):
                begun = await services.challenges.rematch(self._player, match_id, seat)
                services.watchers.send_own_change(self._player)
                return begun
        return await self._referee_call(call, await services.matches.open(call.match_id), seat)

    def leave_all(self) -> None:
        for match_id in list(self._player.tables):
            self._unsubscribe(match_id)

    async def _seat_in(self, match_id: str) -> int:
        """Every call passes here, so nobody reaches another's match."""
        if table := self._player.tables.get(match_id):
            return table[1]
        row = await self._services.database.read(seats.find, self._player.account, match_id)
        if not (row and match_id.startswith(MATCH_PREFIX)):
            raise GinError(NOT_YOURS)
        return row.seat

    async def _referee_call(self, call: calls.MatchCall, referee: Referee, seat: int) -> object:
        tables = self._player.tables
        match call:
            case calls.Subscribe(match_id) if match_id in tables:
                self._send_update(referee.update_for(seat))
            case calls.Subscribe(match_id):
                await self._services.chat.enter(self._player, match_id)
                tables[match_id] = referee, seat
                referee.subscribe(seat, self._send_update)
            case calls.Unsubscribe(match_id) if match_id in tables:
                self._unsubscribe(match_id)
                self._services.presence.store_table(self._player)
            case calls.SeatRequest(request=request):
                try:
                    await referee.handle(seat, request)
                except GinError as error:
                    if call.match_id not in tables:
                        raise
                    self._send_update(referee.update_for(seat, refusal=Reason.of(error)))
            case calls.ResignMatch():
                await referee.handle(seat, Resign(seat))
            case calls.FinishedDeals():
                # Not only the review: a replay or an export could be taken to the coach.
                if (table := self._services.matches.table_of(referee)).is_closed:
                    raise GinError(_CLOSED_WHILE_RATED if table.terms.is_rated else _CLOSED_FOR_THE_ROUND)
                saved, finished = referee.saved, finished_part(referee.saved.match)
                return seat, encode(
                    public_copy(saved) if finished.deals else SavedMatch(finished, saved.players)
                )
        return None

    def _unsubscribe(self, match_id: str) -> None:
        referee, seat = self._player.tables.pop(match_id)
        self._player.rooms.discard(match_id)
        referee.unsubscribe(seat, self._send_update)

    def _send_update(self, update: Update) -> None:
        services, (referee, seat) = self._services, self._player.tables[update.online_id or ""]
        is_elsewhere = not update.opponent_present and services.presence.is_online(
            services.matches.account_in(referee, 1 - seat)
        )
        if self._was_waiting:
            self._player.note_waiting()
        self._was_waiting = update.view.turn == 1 - seat
        update = replace(update, table=services.matches.table_of(referee), opponent_elsewhere=is_elsewhere)
        self._send(calls.TableUpdate(update))
        services.presence.store_table(self._player)
