"""Reviews all of a player's matches in the background, the latest first."""

from collections.abc import Callable, Iterator
from functools import partial

from gintui.bots.errors import WeightsError
from gintui.engine.errors import GinError
from gintui.review.results import Totals
from gintui.review.statistics import counted_once
from gintui.storage.summaries import Summary
from gintui.study.progress.history import FoundFault, History
from gintui.text.i18n import _
from gintui.text.phrases import explain
from gintui.ui import navigation
from gintui.ui.toolkit.app_base import BaseApp
from gintui.ui.toolkit.screen import BaseScreen, MaybeAwaitable, finish


class HistoryLoader:
    def __init__(self, screen: BaseScreen, on_change: Callable[[], MaybeAwaitable] = lambda: None) -> None:
        self._screen, self._on_change = screen, on_change
        self._history = History(screen.app.library.cache_folder)
        self.counted: list[Summary] = []
        """The matches of the statistics that have a finished deal."""
        self.practice: list[Summary] = []
        self._waiting: list[Summary] | None = None

    @property
    def is_done(self) -> bool:
        return self._waiting == []

    @property
    def status(self) -> str:
        if self._waiting is None:
            return _("reviewing…")
        return _("reviewing… {count} to go").format(count=len(self._waiting)) if self._waiting else ""

    @property
    def reviewed(self) -> list[tuple[Summary, Totals]]:
        """Of the counted matches."""
        return [(match, self._history.totals(match)) for match in self.counted if self._history.has(match)]

    def faults(self, with_practice: bool) -> Iterator[FoundFault]:
        return self._history.faults(self.counted + self.practice * with_practice)

    def start(self, with_practice: bool) -> None:
        self._screen.run_in_background(partial(self._work, with_practice), "coach history")

    async def list_matches(self) -> list[Summary]:
        """Reviews nothing, and returns the matches that need it."""
        library = self._screen.app.library
        while (listing := await library.matches()).unread:
            await library.read_more()
        sound = [match for match in listing.matches if isinstance(match, Summary) and not match.is_closed]
        self.counted = [match for match in counted_once(sound) if match.finished_deals > match.shared_deals]
        self.practice = [match for match in sound if match.practice and match.finished_deals]
        return [match for match in self.counted + self.practice if not self._history.has(match)]

    async def _work(self, with_practice: bool) -> None:
        app = self._screen.app
        waiting = self._waiting = [
            each for each in await self.list_matches() if with_practice or not each.practice
        ]
        await finish(self._on_change())
        while waiting:
            app.redraw()
            try:
                archive = await app.library.finished_deals(waiting[0].id)
                await self._history.review(waiting[0], archive, self.counted + self.practice)
            except GinError as error:
                self._screen.show_message(explain(error))
                if isinstance(error, WeightsError):
                    waiting.clear()
            del waiting[:1]
            await finish(self._on_change())


async def board_at(app: BaseApp, found: FoundFault) -> navigation.Board:
    archive = await app.library.finished_deals(found.match.id)
    return navigation.Board(navigation.InDeal(archive, found.deal, found.fault.moves, found.match.own_seat))
