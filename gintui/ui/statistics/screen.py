"""The player's record."""

from collections.abc import Sequence

from gintui.review.statistics import records
from gintui.storage.listing import Listing
from gintui.storage.summaries import Summary
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.listing_loader import load_listing
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.statistics.coach_screen import CoachStatisticsScreen
from gintui.ui.statistics.page import statistics_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class StatisticsScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.REVIEW)

    def __init__(self, request: navigation.Statistics) -> None:
        super().__init__(0, chosen=0)
        self._take(request.listing)

    def on_mount(self) -> None:
        if self._unread:
            load_listing(self, self._take)

    def heading(self) -> Heading:
        groups = [record.against for record in self._records if record.against]
        notes = (
            _("* with house rules") * any(group.house_rules for group in groups),
            _("+ with hints") * any(group.aided for group in groups),
        )
        note = _("reading…") if self._unread else "  ".join(filter(None, notes))
        return [((Strong(_("Statistics")),), (note,)), ((), (note,))]

    def footer_keys(self) -> Sequence[Control]:
        coach = [controls.REVIEW.with_label(N_("Coach"))] if any(each.deals for each in self._records) else []
        return (*([controls.UP_DOWN] if self.rows > 1 else []), *coach, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return statistics_page(self._records, self.chosen, width, self.app.size.height)

    def action_review(self) -> None:
        if any(record.deals for record in self._records):
            self.app.push_screen(CoachStatisticsScreen())

    def _take(self, listing: Listing) -> None:
        self._unread = listing.unread
        self._records = records(match for match in listing.matches if isinstance(match, Summary))
        self.rows = len(self._records)
        self.action_step(0)
