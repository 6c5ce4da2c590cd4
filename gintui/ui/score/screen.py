"""The score sheet."""

from collections.abc import Sequence
from functools import partial

from gintui.engine.rules import Rules
from gintui.play.club.terms import InTournament
from gintui.play.lobby import Watch
from gintui.text.game import match_length
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say
from gintui.text.rule_names import preset_label
from gintui.ui import navigation
from gintui.ui.common.talking import TalkingScreen
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.score.hollywood import hollywood_page
from gintui.ui.score.sheet import sheet_page
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class ScoreScreen(RowsScreen, TalkingScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.REMATCH, controls.REVIEW, controls.SCORE)
    WATCHES_LOBBY = Watch.COUNTS
    KEEPS_STATUS_BAR = True

    def __init__(self, request: navigation.Score) -> None:
        update = self._update = request.update
        self._sheet, self._opponent = update.view.sheet, update.names[update.view.opponent]
        self._leads_home, deals = request.leads_home, len(self._sheet.results)
        super().__init__(deals, chosen=max(deals - 1, 0))

    @property
    def rules(self) -> Rules:
        return self._sheet.rules

    @property
    def _offers_rematch(self) -> bool:
        return self._sheet.is_over and not (
            self._update.advice or self._tournament or self._sheet.fixed_deals
        )

    @property
    def _tournament(self) -> InTournament | None:
        return self._update.table.tournament if self._update.table else None

    @property
    def room(self) -> str | None:
        return self._update.online_id

    @property
    def awaits_opponent(self) -> bool:
        return self._sheet.is_over and self._update.online_id is not None

    def heading(self) -> Heading:
        title, target = Strong(_("Score sheet")), match_length(self._sheet)
        offer = self._rematch_offer()
        return [
            ((title, f" · {target} · {preset_label(self.rules)}"), offer),
            ((title, f" · {target}"), offer),
            ((title,), offer),
        ]

    def footer_keys(self) -> Sequence[Control]:
        table = self._update.table
        # A rated match opens as it ends, just after the update that ends it.
        is_closed = table and table.is_closed and not (table.terms.is_rated and self._sheet.is_over)
        way_out = N_("Standings") if self._tournament else N_("Home")
        return (
            *([controls.UP_DOWN] if self.rows > 1 else ()),
            *(
                [controls.CONFIRM.with_label(N_("Replay")), controls.REVIEW]
                if self.rows and not is_closed
                else ()
            ),
            *([controls.REMATCH] if self._offers_rematch else ()),
            *([controls.TALK] if self.room else ()),
            controls.BACK.with_label(way_out) if self._leads_home else controls.BACK,
            controls.QUIT,
        )

    def page(self, width: int) -> Page:
        layout = hollywood_page if self.rules.hollywood else sheet_page
        return layout(self._sheet, self._update.names, self._update.view.seat, self.chosen, width)

    async def action_confirm(self) -> None:
        if self._leads_home:
            self.app.guard.check_go_on()
        if self.rows and self.app.seat:
            self.app.open(navigation.Replay(await self.app.seat.finished_deals(), self.chosen + 1))
        else:
            await self.action_back()

    async def action_review(self) -> None:
        assert self.app.seat
        self.app.open(navigation.Review(await self.app.seat.finished_deals(), self.chosen + 1))

    async def action_rematch(self) -> None:
        if self._offers_rematch and self._update.online_id:
            if begun := await self.lobby.rematch(self._update.online_id):
                await self.app.resume(begun)
            else:
                self.show_message(say(_("The rematch begins when {name} accepts."), name=self._opponent))
        elif self._offers_rematch:
            await self.app.open_table(partial(self.app.library.start, self._update.opponent, self.rules))

    async def action_score(self) -> None:
        if not self._leads_home:
            self.close()

    async def action_back(self) -> None:
        if self._leads_home:
            await self.app.go_home()
            if self._tournament:
                from gintui.ui.common.club_links import open_tournament

                await open_tournament(self, self._tournament.number)
        else:
            self.close()

    def _rematch_offer(self) -> Phrase:
        for table in self.lobby.state.challenges if self.awaits_opponent and self._offers_rematch else ():
            if table.invited and table.rules == self.rules and self._opponent in (table.host, table.invited):
                return (Strong(_("Rematch?")) if table.host == self._opponent else _("Rematch offered"),)
        return ()
