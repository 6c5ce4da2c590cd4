"""The club's ranking in a day's deals."""

from collections.abc import Sequence
from datetime import date, timedelta

from gintui.play.club.daily import DailyScore, GetDailyRanking
from gintui.review.messages import signed
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import PageScreen


class RankingScreen(PageScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.SIDEWAYS)
    WIDEST = 44

    def __init__(self, day: date, ranking: list[DailyScore]) -> None:
        super().__init__()
        self._day, self._ranking = day, ranking

    def heading(self) -> Heading:
        return [((Strong(_("Club ranking")),), (str(self._day),))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.SCROLL, controls.SIDEWAYS.with_label(N_("Day")), controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        def line(rank: str, name: str, score: str, weight: Weight) -> Line:
            return Line(
                [
                    Cell((rank,), 4, weight=Weight.DIM),
                    Cell((name,), weight=weight),
                    Cell((score,), 8, "right", weight),
                ]
            )

        body = [
            line(
                str(each.rank),
                each.name,
                signed(each.score, 0),
                Weight.BOLD if each.name == self.lobby.name else Weight.PLAIN,
            )
            for each in self._ranking
        ]
        nobody = paragraph((_("Nobody has finished this day's deals."),), width, weight=Weight.DIM)
        return Page(body or nobody, [line("#", _("Name"), _("Score"), Weight.DIM), RULE])

    async def action_sideways(self, step: int) -> None:
        day = min(self._day + timedelta(step), self.lobby.today)
        self._ranking, self._day = await self.lobby.ask(GetDailyRanking(day)), day
