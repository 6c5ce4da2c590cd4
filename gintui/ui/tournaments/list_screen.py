"""The tournaments to come, in play, and lately over."""

from collections.abc import Sequence

from gintui.play.club.tournaments import ListTournaments, Tournament
from gintui.play.club.wording import player_count, progress
from gintui.play.lobby import LobbyState, News, Watch
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.club_links import check_can_enter_tournaments, open_tournament
from gintui.ui.common.club_rows import ActionsAndRowsScreen
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.tournaments.form import ScheduleScreen
from gintui.ui.tournaments.page import plan_lines

_ROOMY = 56


class TournamentsScreen(ActionsAndRowsScreen):
    WATCHES_LOBBY = Watch.TOURNAMENTS
    WIDEST = 64

    def __init__(self, request: navigation.Tournaments) -> None:
        listed = self._listed = request.listed
        super().__init__(len(listed) + 1, chosen=int(bool(listed) and not listed[0].is_over))

    @property
    def awaits_opponent(self) -> bool:
        return True

    @property
    def _tournament(self) -> Tournament | None:
        return self._listed[self.chosen - 1] if self.chosen else None

    def on_screen_resume(self) -> None:
        self.run_in_background(self._reload, "reading")

    def heading(self) -> Heading:
        return [((Strong(_("Tournaments")),), ())]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        body = [Line([Cell((self.labels[0],))], 0), RULE]
        body += [Line(_cells(each, width), row) for row, each in enumerate(self._listed, 1)]
        body += [Line([Cell((_("None is scheduled"),), weight=Weight.DIM)])] * (not self._listed)
        note = paragraph(
            (_("A Swiss, or a duplicate with the same cards at every table."),), width, 2, Weight.DIM
        )
        note = [*plan_lines(self._tournament.plan, width), BLANK][:2] if self._tournament else note
        place = self.chosen + bool(self.chosen)
        return Page(body, (), [RULE, *note], range(place, place + 1), fills=True)

    async def lobby_changed(self, news: News) -> None:
        if isinstance(news, LobbyState):
            self.run_in_background(self._reload, "reading")

    def actions(self) -> Sequence[Entry[Command]]:
        return (Entry(_("Schedule a tournament"), self._schedule),)

    async def open_row(self, index: int) -> None:
        await open_tournament(self, self._listed[index].number)

    def _schedule(self) -> None:
        check_can_enter_tournaments(self)
        self.app.push_screen(ScheduleScreen(self.lobby.name))

    async def _reload(self) -> None:
        listed = await self.lobby.ask(ListTournaments())
        wanted = self._tournament and self._tournament.number
        self._listed, self.rows = listed, len(listed) + 1
        self.chosen = next((row for row, each in enumerate(listed, 1) if each.number == wanted), 0)


def _cells(tournament: Tournament, width: int) -> list[Cell]:
    weight, state = Weight.DIM if tournament.is_over else Weight.PLAIN, progress(tournament)
    return [
        Cell((tournament.plan.name,), weight=weight),
        *[Cell((player_count(tournament.players),), 12, "right", Weight.DIM)] * (width >= _ROOMY),
        Cell((state,), 18 if width >= _ROOMY else text_width(state) + 1, "right", weight),
    ]
