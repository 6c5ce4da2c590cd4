"""How much the player gives away, its trend, and the habits behind it."""

from collections import defaultdict
from collections.abc import Sequence

from gintui.study.progress.history import FoundFault
from gintui.study.progress.leaks import Leak
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.history_loader import HistoryLoader
from gintui.ui.drawing.pages import Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.progress.finder_screen import LeakScreen
from gintui.ui.progress.page import progress_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class ProgressScreen(RowsScreen):
    def __init__(self, _request: navigation.Progress) -> None:
        super().__init__(0, chosen=0)
        self._loader = HistoryLoader(self, self._take)
        self._take()

    def on_mount(self) -> None:
        self._loader.start(with_practice=False)

    def heading(self) -> Heading:
        return [((Strong(_("Progress")),), (self._loader.status,))]

    def footer_keys(self) -> Sequence[Control]:
        leaks = (controls.UP_DOWN, controls.CONFIRM.with_label(N_("Positions"))) if self._leaks else ()
        return (*leaks, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        if self._reviewed:
            return progress_page(self._reviewed, self._leaks, self.chosen, width, self.app.size.height)
        empty = _("Finish a deal, and your record begins here. Practice does not count.")
        return Page(
            paragraph((empty if self._loader.is_done else _("Reviewing…"),), width, weight=Weight.DIM)
        )

    def action_confirm(self) -> None:
        if self._leaks:
            self.app.push_screen(LeakScreen(*self._leaks[self.chosen]))

    def _take(self) -> None:
        by_leak: dict[Leak, list[FoundFault]] = defaultdict(list)
        for found in self._loader.faults(with_practice=False):
            by_leak[found.fault.leak].append(found)
        self._leaks = sorted(by_leak.items(), key=lambda leak: -sum(each.fault.loss for each in leak[1]))
        self._reviewed, self.rows = self._loader.reviewed, len(self._leaks)
