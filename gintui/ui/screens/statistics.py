"""The player's record."""

from collections.abc import Sequence

from gintui.review.statistics import records
from gintui.storage.listing import Listing
from gintui.storage.summaries import Summary
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import controls
from gintui.ui.controls import Control
from gintui.ui.scenes.statistics import statistics_page
from gintui.ui.screens.listed import keep_reading
from gintui.ui.screens.paper import RowsScreen
from gintui.ui.widgets.bars import Heading
from gintui.ui.widgets.pages import Page


class StatisticsScreen(RowsScreen):
    def __init__(self, listing: Listing) -> None:
        super().__init__(0, chosen=0)
        self._take(listing)

    def on_mount(self) -> None:
        if self._unread:
            keep_reading(self, self._take)

    def heading(self) -> Heading:
        marked = any(record.against and record.against.house_rules for record in self._records)
        note = _("reading…") if self._unread else _("* with house rules") * marked
        return [((Strong(_("Statistics")),), (note,))]

    def offers(self) -> Sequence[Control]:
        return (*([controls.UP_DOWN] if self.rows > 1 else []), controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return statistics_page(self._records, self.chosen, width, self.app.size.height)

    def _take(self, listing: Listing) -> None:
        self._unread = listing.unread
        self._records = records(match for match in listing.matches if isinstance(match, Summary))
        self.rows = len(self._records)
        self.action_step(0)
