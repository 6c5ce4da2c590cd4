"""The coach's page of the statistics. Matches that are not in its cache are reviewed meanwhile."""

from collections.abc import Sequence

from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.common.history_loader import HistoryLoader
from gintui.ui.drawing.pages import Cell, Line, Page, Weight
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.statistics.coach_page import coach_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class CoachStatisticsScreen(PageScreen):
    WIDEST = 60

    def __init__(self) -> None:
        super().__init__()
        self._loader = HistoryLoader(self)

    def on_mount(self) -> None:
        self._loader.start(with_practice=False)

    def heading(self) -> Heading:
        note = self._loader.status
        return [((Strong(_("Statistics")), " · ", _("Coach")), (note,)), ((Strong(_("Coach")),), (note,))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        reviewed = self._loader.reviewed
        if not (reviewed or self._loader.is_done):
            return Page([Line([Cell((_("Reviewing…"),), align="centre", weight=Weight.DIM)])])
        aided = sum(match.aided for match in self._loader.counted)
        return coach_page([totals for _match, totals in reviewed], aided, width)
