"""The part of the app that screens use. `GinApp` adds what needs to know the screens."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from gintui.play.library import Library
from gintui.play.lobby import Lobby
from gintui.play.pace import PACES, Pace
from gintui.play.seat import Seat
from gintui.storage.settings import language_for
from gintui.text.i18n import set_language
from gintui.text.phrases import Reason
from gintui.ui import navigation
from gintui.ui.input.guard import InputGuard
from gintui.ui.input.pointer import Pointer
from gintui.ui.terminal.capabilities import look_for
from gintui.ui.terminal.textual_base import DirectApp

if TYPE_CHECKING:
    from gintui.review.deep.jobs import Runner


class BaseApp(DirectApp, inherit_bindings=False):
    def __init__(
        self, library: Library, lobby: Lobby | None, pace: Pace | None, ascii_only: bool, language: str | None
    ) -> None:
        """`pace`, `ascii_only` and `language` override the settings, until the player changes those."""
        super().__init__()
        self.library, self.lobby = library, lobby
        self.rollouts: Runner | None = None
        """The server's, if there is one."""
        self.download: Callable[[str], Awaitable[None]] | None = None
        """In a browser: gives the player the file of the match with this id."""
        self.seat: Seat | None = None
        self.guard, self.pointer = InputGuard(), Pointer()
        self.unsaved: Reason | None = None
        """Why the match in play is not on disk."""
        self.warned_of_loss = False
        self.deleted: list[str] = []
        """The matches that Undo can restore."""
        self._asked_pace, self._asked_ascii, self._asked_language = pace, ascii_only, language
        self.apply_settings()

    @property
    def is_guest(self) -> bool:
        return self.lobby is not None and self.lobby.welcome.is_guest

    def apply_settings(self, changed: str | None = None) -> None:
        settings = self.library.settings
        if changed == "pace":
            self._asked_pace = None
        if changed == "language":
            self._asked_language = None
        self.look = look_for(self, settings, self._asked_ascii)
        self.pace = self._asked_pace or PACES[settings.pace]
        set_language(language_for(settings, self._asked_language, self.look.ascii_only))

    def open(self, request: navigation.Request) -> None:
        """Show a screen over the present one."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Send the top screen's changes to the terminal."""
        raise NotImplementedError

    async def go_home(self) -> None:
        raise NotImplementedError

    async def open_table(self, find_seat: Callable[[], Awaitable[Seat]]) -> None:
        """Leave any match for another. If `find_seat` fails, the present one is kept."""
        raise NotImplementedError

    async def resume(self, match_id: str) -> None:
        await self.open_table(lambda: self.library.resume(match_id))
