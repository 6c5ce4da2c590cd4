"""Today's deals: each result beside Master's, and the way to the next."""

import asyncio
from collections.abc import Sequence
from datetime import date
from functools import partial

from gintui.engine.errors import N_, GinError
from gintui.play.club.daily import DailyScore, GetDailyRanking, GetDailySeed, ReportDaily
from gintui.study import daily
from gintui.study.stored import DailyResult, StudyFiles
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.club_day import club_of, today
from gintui.ui.common.copied_screen import CopiedScreen
from gintui.ui.common.study_files import Entries
from gintui.ui.daily.page import daily_page
from gintui.ui.daily.ranking_screen import RankingScreen
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.app_base import BaseApp
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


async def open_daily_deal(app: BaseApp, day: date, number: int) -> None:
    club, files = club_of(app), StudyFiles(app.library.study)
    seed = await club.ask(GetDailySeed(day, number)) if club else None
    await app.open_table(
        partial(asyncio.to_thread, daily.open_deal, files, day, number, app.library.own_name, seed)
    )


class DailyScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.COPY)
    WIDEST = 52

    def __init__(self, _request: navigation.Daily) -> None:
        super().__init__(daily.DEALS, chosen=0)
        self._files, self._day = StudyFiles(self.app.library.study), today(self.app)
        self._club, self._ranking = club_of(self.app), list[DailyScore]()
        self.rows += bool(self._club)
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
        confirm = controls.CONFIRM
        if self.chosen < daily.DEALS:
            confirm = confirm.with_label(N_("Review") if self._today[self.chosen] else N_("Play"))
        share = [controls.COPY.with_label(N_("Share"))] * all(self._today)
        return (controls.UP_DOWN, confirm, *share, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        own = (each for each in self._ranking if each.name == self.lobby.name)
        places = (_("{rank} of {count}").format(rank=each.rank, count=len(self._ranking)) for each in own)
        return daily_page(
            self._day, self._results, self.chosen, width, next(places, "") if self._club else None
        )

    async def action_confirm(self) -> None:
        if self._scoring.is_running:
            await self._scoring.wait()
        deal = self._files, self._day, self.chosen + 1
        if self.chosen == daily.DEALS:
            self.app.push_screen(RankingScreen(self._day, await self.lobby.ask(GetDailyRanking(self._day))))
        elif self._today[self.chosen]:
            self.app.open(navigation.Review(await asyncio.to_thread(daily.archive_of, *deal)))
        else:
            await open_daily_deal(self.app, self._day, self.chosen + 1)

    def action_copy(self) -> None:
        if not all(self._today):
            raise GinError(N_("Play all of today's deals first"))
        self.app.push_screen(CopiedScreen(daily.line_to_share(self._day, self._today, bool(self._club))))

    async def _score(self) -> None:
        if found := await asyncio.to_thread(daily.score_finished_deals, self._files, self._results):
            # The club first: a result that the player has stored is never sent again.
            for key, result in found.items() if self._club else ():
                await self.lobby.ask(ReportDaily(*daily.day_and_number(key), result.master))
            await self._results.put(found)
            self._choose_the_next()
        if self._club:
            self._ranking = await self._club.ask(GetDailyRanking(self._day))

    def _choose_the_next(self) -> None:
        self.chosen = self._today.index(None) if None in self._today else 0
