"""Shows a server's notices, and calls the player to a match that has begun."""

from collections.abc import Sequence

from gintui.play.clock import now
from gintui.play.club.wording import time_left
from gintui.play.lobby import News, Notice
from gintui.storage.summaries import Summary
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, explain, plain, say
from gintui.ui.common.ticker import Ticker
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import Dialog
from gintui.ui.toolkit.frame import StatusBar
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command, MenuScreen
from gintui.ui.toolkit.screen import BaseScreen


class Notices:
    def __init__(self) -> None:
        self._call: Notice | None = None
        """One that waits for the player to finish typing."""

    async def show(self, notice: Notice, top: BaseScreen) -> None:
        """Always above the footer, so that it covers no prompt."""
        if _is_stale(notice, top):
            return
        if notice.rings:
            top.app.bell()
        if notice.begun and top.awaits_opponent:
            await top.app.resume(notice.begun)
            top.app.guard.delay_keys()
        elif notice.begun and notice.is_urgent:
            self._call = notice
        else:
            top.banner = _sentence(notice)

    def offer_call(self, top: BaseScreen) -> None:
        """It asks first, because a key that was meant for the last screen could play a move."""
        if not (notice := self._call):
            return
        if top.TAKES_TEXT:
            top.banner = top.banner or _sentence(notice)
            return
        self._call = None
        if notice.begun and not _is_stale(notice, top):
            top.app.push_screen(CallScreen(top, notice.begun, _sentence(notice)))


class CallScreen(Dialog, MenuScreen):
    """It shows the clock of the match that has begun, and closes if that match ends."""

    KEEPS_STATUS_BAR = False

    def __init__(self, opener: BaseScreen, match_id: str, note: Phrase) -> None:
        super().__init__(opener, _("Your match has begun"), note)
        self._match_id, self._ticker = match_id, Ticker(self.app.redraw)
        self._match: Summary | None = None

    @property
    def awaits_player(self) -> bool:
        return bool(self._match and self._match.awaits_player)

    def on_screen_resume(self) -> None:
        self.run_in_background(self._read_match, "reading")

    def on_unmount(self) -> None:
        self._ticker.count_down_to(None)

    def status_bar(self, width: int) -> StatusBar:
        if not ((match := self._match) and match.deadline):
            return StatusBar(())
        theirs = say(_("It is {name}'s turn."), name=match.names[1 - match.own_seat])
        whose = (Strong(_("Your clock is running")),) if match.awaits_player else theirs
        return StatusBar(whose, (Strong(time_left(match.deadline - now())),), is_running=True)

    def footer_keys(self) -> Sequence[Control]:
        return (controls.CONFIRM, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        return (Entry(_("Go to the table"), self._go),)

    async def lobby_changed(self, news: News) -> None:
        if isinstance(news, Notice):
            self.run_in_background(self._read_match, "reading")

    async def action_back(self) -> None:
        self.close_with((_("The clock runs on. The match is on the home screen."),))

    async def _go(self) -> None:
        self.close()
        await self.app.resume(self._match_id)

    async def _read_match(self) -> None:
        listed = (each for each in (await self.app.library.matches()).matches if isinstance(each, Summary))
        self._match = match = next((each for each in listed if each.id == self._match_id), None)
        self._ticker.count_down_to(match.deadline if match else None)
        if match and match.is_over and self.is_active:
            self.close()
            if isinstance(below := self.app.screen, BaseScreen):
                below.banner = self.banner


def _is_stale(notice: Notice, top: BaseScreen) -> bool:
    return any(
        isinstance(screen, BaseScreen) and screen.makes_stale(notice) for screen in top.app.screen_stack
    )


def _sentence(notice: Notice) -> Phrase:
    if plain(words := explain(notice.words)).endswith(tuple(".!?…。！？")):
        return words
    return say(_("{cause}."), cause=notice.words)
