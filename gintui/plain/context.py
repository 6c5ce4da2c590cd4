"""What the commands share: the library, the lobby, the open match, and a question that awaits its answer."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from gintui.engine.errors import N_, GinError
from gintui.plain.table import Table
from gintui.plain.voice import Voice
from gintui.play.library import Library
from gintui.play.lobby import Lobby, Watch
from gintui.play.seat import Archive, Seat
from gintui.storage.summaries import Summary
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Reason

Action: TypeAlias = Callable[[], Awaitable[None]]


class Context:
    def __init__(self, library: Library, lobby: Lobby | None, voice: Voice) -> None:
        self.library, self.lobby, self.voice = library, lobby, voice
        self.table: Table | None = None
        self.archive: Archive | None = None
        """The match being looked at, away from any table."""
        self.listed: list[Summary] = []
        """The matches as they were last numbered."""
        self.called_to: str | None = None
        """A match that began while the player was at another."""
        self.on_yes: Action | None = None
        self.has_quit = False
        self._warned_of_loss = False

    def at_table(self) -> Table:
        if not self.table:
            raise GinError(N_("No match is open. Type new or resume"))
        return self.table

    def in_club(self) -> Lobby:
        assert self.lobby, "the club's commands are offered only on a server"
        return self.lobby

    def ask(self, question: Phrase | str, on_yes: Action) -> None:
        self.voice.say(question, _("Type yes or no"))
        self.on_yes = on_yes

    def watch_lobby(self) -> None:
        """The lobby's chat would talk over a match."""
        if self.lobby:
            self.lobby.watch(Watch.COUNTS if self.table else Watch.EVERYTHING)

    async def sit(self, seat: Seat) -> None:
        await self.close_table()
        self.table = Table(seat, await seat.receive(), self.voice)
        self.watch_lobby()
        await self.table.begin()

    async def resume(self, match_id: str) -> None:
        # The match may be the open one, which is locked until it is left.
        await self.leave_table()
        self.called_to = None if match_id == self.called_to else self.called_to
        await self.sit(await self.library.resume(match_id))

    def warn_of_loss(self) -> None:
        """Refuses the first attempt to leave a match that is not saved."""
        if self.table and (cause := self.table.update.save_warning) and not self._warned_of_loss:
            self._warned_of_loss = True
            raise GinError(N_("Leaving loses moves: {cause}. Type it again to leave anyway"), cause=cause)

    async def leave_table(self) -> None:
        self.warn_of_loss()
        await self.close_table()

    async def close_table(self) -> Reason | None:
        """Returns why the match is not all saved, if it is not."""
        table, self.table = self.table, None
        self.archive, self.on_yes, self._warned_of_loss = None, None, False
        if not table:
            return None
        online = table.update.table
        if online and online.terms.is_live and not table.is_over:
            self.voice.say(_("Your clock runs even if you leave."))
        return await table.leave()
