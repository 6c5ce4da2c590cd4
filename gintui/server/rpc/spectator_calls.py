"""Answers a player's calls to watch or replay other people's matches."""

from collections.abc import Callable

from gintui.engine.errors import N_, GinError
from gintui.engine.scoring import SEATS
from gintui.engine.spectator import spectator_view
from gintui.play.club.watching import GetPublicSave, Watched
from gintui.play.referee import Referee
from gintui.server.chat.service import spectators_room
from gintui.server.db import terms
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.rpc import protocol as calls
from gintui.server.services import Services
from gintui.storage.encode_match import encode
from gintui.storage.errors import SaveError
from gintui.storage.match_actions import public_copy
from gintui.storage.saved_match import names_of
from gintui.text.phrases import printable


class SpectatorCalls:
    def __init__(self, services: Services, player: ConnectedPlayer, send: Callable[[calls.ToPlayer], None]):
        self._services, self._player, self._send = services, player, send
        self._watching: tuple[str, Referee] | None = None
        self._sent: Watched | None = None

    async def answer(self, query: calls.WatchQuery) -> bytes | None:
        if isinstance(query, GetPublicSave):
            referee = await self._public(query.match_id)
            if not referee.is_over:
                raise GinError(N_("A match can be replayed once it is over"))
            return encode(public_copy(referee.saved))
        self.stop()
        if query.match_id is not None:
            await self._watch(query.match_id)
        return None

    def stop(self) -> None:
        if self._watching:
            (match_id, referee), self._watching, self._sent = self._watching, None, None
            referee.on_publish.remove(self._send_change)
            self._player.rooms.discard(spectators_room(match_id))

    async def _public(self, match_id: str) -> Referee:
        if not (await self._services.database.read(terms.of_match, printable(match_id)))[0].is_public:
            raise GinError(N_("That match is not public"))
        try:
            return await self._services.matches.open(match_id)
        except SaveError:
            raise GinError(N_("That match is no longer kept")) from None

    async def _watch(self, match_id: str) -> None:
        referee = await self._public(match_id)
        # Otherwise a player would hear the spectators.
        if any(self._services.matches.account_in(referee, seat) == self._player.account for seat in SEATS):
            raise GinError(N_("That is your own match"))
        await self._services.chat.enter(self._player, spectators_room(match_id))
        self._watching = match_id, referee
        referee.on_publish.append(self._send_change)
        self._send_change()

    def _send_change(self) -> None:
        assert self._watching
        match_id, referee = self._watching
        view, table = spectator_view(referee.shown_to_both), self._services.matches.table_of(referee)
        if (watched := Watched(match_id, names_of(referee.saved.players), view, table)) != self._sent:
            self._sent = watched
            self._player.note_waiting()
            self._send(watched)
