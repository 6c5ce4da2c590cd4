"""Today's deals: each result beside Master's, and the way to the next."""

import asyncio
from collections.abc import Sequence
from functools import partial

from gintui.engine.errors import N_, GinError
from gintui.study import daily
from gintui.study.stored import DailyResult, StudyFiles
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.copied_screen import CopiedScreen
from gintui.ui.common.study_files import Entries
from gintui.ui.daily.page import daily_page
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class DailyScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.COPY)
    WIDEST = 52

    def __init__(self, _request: navigation.Daily) -> None:
        super().__init__(daily.DEALS, chosen=0)
        self._files, self._day = StudyFiles(self.app.library.study), daily.today()
        self._results = Entries(self, self._files.daily)
        self._choose_the_next()

    @property
    def _today(self) -> list[DailyResult | None]:
        return daily.results_on(self._day, self._results)

    def on_mount(self) -> None:
        self._scoring = self.run_in_background(self._score, "coach")

    def heading(self) -> Heading:
        return [((Strong(_("Daily deals")),), (str(self._day),))]

    def footer_keys(self) -> Sequence[Control]:
        confirm = controls.CONFIRM.with_label(N_("Review") if self._today[self.chosen] else N_("Play"))
        share = [controls.COPY.with_label(N_("Share"))] * all(self._today)
        return (controls.UP_DOWN, confirm, *share, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return daily_page(self._day, self._results, self.chosen, width)

    async def action_confirm(self) -> None:
        if self._scoring.is_running:
            await self._scoring.wait()
        deal = self._files, self._day, self.chosen + 1
        if self._today[self.chosen]:
            self.app.open(navigation.Review(await asyncio.to_thread(daily.archive_of, *deal)))
        else:
            await self.app.open_table(
                partial(asyncio.to_thread, daily.open_deal, *deal, self.app.library.own_name)
            )

    def action_copy(self) -> None:
        if not all(self._today):
            raise GinError(N_("Play all of today's deals first"))
        self.app.push_screen(CopiedScreen(daily.line_to_share(self._day, self._today)))

    async def _score(self) -> None:
        if found := await asyncio.to_thread(daily.score_finished_deals, self._files, self._results):
            await self._results.put(found)
            self._choose_the_next()

    def _choose_the_next(self) -> None:
        self.chosen = self._today.index(None) if None in self._today else 0
