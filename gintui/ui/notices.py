"""Shows a server's notices, and calls the player to a match that has begun."""

from gintui.play.lobby import Notice
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, explain, plain, say
from gintui.ui.toolkit.dialogs import ask_choice
from gintui.ui.toolkit.menu import Entry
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
        if not _is_stale(notice, top):
            entries = [Entry(_("Go to the table"), notice.begun)]
            ask_choice(top, _("Your match has begun"), entries, top.app.resume, _sentence(notice))


def _is_stale(notice: Notice, top: BaseScreen) -> bool:
    return any(
        isinstance(screen, BaseScreen) and screen.makes_stale(notice) for screen in top.app.screen_stack
    )


def _sentence(notice: Notice) -> Phrase:
    if plain(words := explain(notice.words)).endswith(tuple(".!?…。！？")):
        return words
    return say(_("{cause}."), cause=notice.words)
