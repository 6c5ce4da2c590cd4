"""The coach's page of the statistics. Matches that are not in its cache are reviewed meanwhile."""

from collections.abc import Sequence

from gintui.bots.errors import WeightsError
from gintui.engine.errors import GinError
from gintui.review.coach import MatchReview, in_the_background
from gintui.review.totals_cache import History
from gintui.storage.saved_match import Moment
from gintui.storage.summaries import Summary
from gintui.text.i18n import _
from gintui.text.phrases import Strong, explain
from gintui.ui.drawing.pages import Cell, Line, Page, Weight
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.statistics.coach_page import coach_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class CoachStatisticsScreen(PageScreen):
    WIDEST = 60

    def __init__(self, matches: Sequence[Summary]) -> None:
        """The latest first."""
        super().__init__()
        self._matches, self._history = matches, History(self.app.library.folders.data)
        self._waiting = [match for match in matches if not self._history.of(match)]

    def on_mount(self) -> None:
        self.run_in_background(self._review_the_rest, "coach")

    def heading(self) -> Heading:
        note = _("reviewing… {count} to go").format(count=len(self._waiting)) if self._waiting else ""
        return [((Strong(_("Statistics")), " · ", _("Coach")), (note,)), ((Strong(_("Coach")),), (note,))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        reviewed = list(filter(None, map(self._history.of, self._matches)))
        if self._waiting and not reviewed:
            return Page([Line([Cell((_("Reviewing…"),), align="centre", weight=Weight.DIM)])])
        return coach_page(reviewed, sum(match.aided for match in self._matches), width)

    async def _review_the_rest(self) -> None:
        while self._waiting:
            try:
                await self._review(self._waiting[0])
            except GinError as error:
                self.show_message(explain(error))
                if isinstance(error, WeightsError):
                    self._waiting.clear()
            del self._waiting[:1]
            self.app.redraw()

    async def _review(self, match: Summary) -> None:
        archive = await self.app.library.finished_deals(match.id)
        review = MatchReview(archive.match, Moment(match.shared_deals + 1, 0))
        while not review.is_complete:
            await review.add_a_deal()
        await in_the_background(
            lambda: self._history.add(match, review.totals(match.own_seat), self._matches)
        )
