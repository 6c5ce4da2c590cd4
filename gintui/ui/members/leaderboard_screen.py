"""Every member, by rating."""

from collections.abc import Sequence
from functools import partial

from gintui.play.club.members import GetProfile
from gintui.play.club.wording import rating_text
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.club_links import open_member
from gintui.ui.drawing.pages import RULE, Cell, LazyLines, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_text
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen

_ROOMY = 50


class LeaderboardScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.FIND)
    WIDEST = 60

    def __init__(self, request: navigation.Leaderboard) -> None:
        super().__init__(len(request.members), chosen=0)
        self._members = request.members
        self.chosen = next((at for at, each in enumerate(self._members) if each.name == self.lobby.name), 0)

    def heading(self) -> Heading:
        return [((Strong(_("Ratings")),), (self.lobby.name,))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.FIND, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        titles = _columns(("#", _("Name"), "", _("Rating") + " ", _("Matches"), _("Loss")), width, Weight.DIM)
        note = _("? marks an uncertain rating. Loss is the coach's figure, in points a deal.")
        foot = [RULE, *paragraph((note,), width, weight=Weight.DIM)]
        lines = LazyLines(self.rows, partial(self._line, width))
        return Page(lines, [Line(titles), RULE], foot, range(self.chosen, self.chosen + 1))

    async def action_confirm(self) -> None:
        if self._members:
            await open_member(self, self._members[self.chosen].name)

    def action_find(self) -> None:
        async def find(name: str) -> navigation.Member:
            return navigation.Member(await self.lobby.ask(GetProfile(name.strip())))

        ask_text(self, _("Find"), (_("A member's name."),), find)

    def _line(self, width: int, index: int) -> Line:
        member = self._members[index]
        loss = "–" if member.loss_per_deal is None else f"{member.loss_per_deal:.1f}"
        # The figures line up, with or without a question mark.
        rating = rating_text(member.rating) + " " * (not (member.rating and member.rating.is_provisional))
        values = (
            str(member.rank or ""),
            member.name,
            _("online") * member.is_online,
            rating,
            str(member.matches),
            loss,
        )
        return Line(
            _columns(values, width, Weight.BOLD if member.name == self.lobby.name else Weight.PLAIN), index
        )


def _columns(values: Sequence[str], width: int, weight: Weight) -> list[Cell]:
    rank, name, status, rating, matches, loss = ((value,) for value in values)
    return [
        Cell(rank, 4, weight=Weight.DIM),
        Cell(name, weight=weight),
        *[Cell(status, 10, "right", Weight.DIM)] * (width >= _ROOMY),
        Cell(rating, 8, "right", weight),
        *[Cell(matches, 9, "right", weight)] * (width >= _ROOMY),
        Cell(loss, 6, "right", weight),
    ]
