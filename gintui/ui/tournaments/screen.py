"""One tournament, as it goes."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules
from gintui.play.club.tournaments import (
    CancelTournament,
    GetTournament,
    Pairing,
    SetEntered,
    Standing,
    Status,
)
from gintui.play.club.wording import player_count, progress
from gintui.play.lobby import LobbyState, News, Watch
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.text.rule_names import rules_label
from gintui.ui import navigation
from gintui.ui.common.club_links import check_can_enter_tournaments, open_member, open_public_match
from gintui.ui.common.club_rows import ActionsAndRowsScreen
from gintui.ui.common.ticker import Ticker
from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.dialogs import ask_choice
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.tournaments.page import tournament_page

_ROUNDS = replace(controls.SIDEWAYS, label=N_("Rounds"), drop_priority=1)


class TournamentScreen(ActionsAndRowsScreen):
    CONTROLS = (*ActionsAndRowsScreen.CONTROLS, controls.SIDEWAYS)
    WATCHES_LOBBY = Watch.TOURNAMENTS
    WIDEST = 70

    def __init__(self, request: navigation.Tournament) -> None:
        super().__init__(0, chosen=0)
        self._report, self._number = request.report, request.report.tournament.number
        self._round, self._ticker = 0, Ticker(self.app.redraw)
        """Round 0 is the standings."""
        self._count_rows()
        # Between matches the cursor starts on the player's own row, and not on Withdraw.
        if (own := self._own) and own.is_active and not self._own_tables:
            self.chosen = len(self.actions()) + self._report.standings.index(own)

    @property
    def rules(self) -> Rules:
        return self._report.tournament.plan.rules

    @property
    def awaits_opponent(self) -> bool:
        return True

    @property
    def _own(self) -> Standing | None:
        return next((each for each in self._report.standings if each.name == self.lobby.name), None)

    @property
    def _own_tables(self) -> list[Pairing]:
        in_play = (each for each in self._report.pairings if each.match_id and not each.reason)
        return [each for each in in_play if self.lobby.name in each.names]

    def on_screen_resume(self) -> None:
        self.run_in_background(partial(self._load, self._round), "reading")

    def on_unmount(self) -> None:
        self._ticker.count_down_to(None)

    def heading(self) -> Heading:
        tournament = self._report.tournament
        name, is_to_come = Strong(tournament.plan.name), tournament.status is Status.SCHEDULED
        state = (player_count(tournament.players) if is_to_come else progress(tournament),)
        return [((name, f" · {rules_label(self.rules)}"), state), ((name,), state), ((name,), ())]

    def footer_keys(self) -> Sequence[Control]:
        rounds, confirm = [_ROUNDS] * bool(self._report.tournament.round), controls.CONFIRM
        if self._round and (row := self.listed_row) is not None:
            pairing = self._report.pairings[row]
            if pairing.scores and pairing not in self._own_tables:
                confirm = confirm.with_label(N_("Replay") if pairing.reason else N_("Watch"))
        return (controls.UP_DOWN, *rounds, confirm, controls.HELP, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return tournament_page(
            self._report, self._round, self.labels, self.lobby.name, self.chosen, width, self.app.size.height
        )

    async def lobby_changed(self, news: News) -> None:
        if isinstance(news, LobbyState):
            self.run_in_background(partial(self._load, self._round), "reading")

    async def action_sideways(self, step: int) -> None:
        self.workers.cancel_group(self, "reading")
        await self._load((self._round + step) % (self._report.tournament.round + 1))

    async def open_row(self, index: int) -> None:
        if self._round:
            await self._open(self._report.pairings[index])
        else:
            await open_member(self, self._report.standings[index].name)

    def actions(self) -> list[Entry[Command]]:
        tournament, own = self._report.tournament, self._own
        actions: list[Entry[Command]] = [
            Entry(_("Go to your table"), partial(self._open, each)) for each in self._own_tables
        ]
        if own and own.is_active and not tournament.is_over:
            actions.append(Entry(_("Withdraw"), self._ask_to_withdraw))
        elif tournament.takes_entries or (own and not tournament.is_over):
            actions.append(Entry(_("Rejoin") if own else _("Sign up"), partial(self._set_entered, True)))
        if tournament.organiser == self.lobby.name and tournament.status is Status.SCHEDULED:
            actions.append(Entry(_("Cancel the tournament"), self._ask_to_cancel))
        return actions

    async def _open(self, pairing: Pairing) -> None:
        if pairing.match_id and pairing in self._own_tables:
            await self.app.resume(pairing.match_id)
        elif pairing.match_id:
            if pairing.scores is None:
                raise GinError(N_("The deals of a duplicate round are closed until it ends"))
            await open_public_match(self, pairing.match_id, is_over=pairing.reason is not None)

    def _ask_to_withdraw(self) -> None:
        entries = [Entry(_("No, stay in"), None), Entry(_("Yes, withdraw"), False)]
        ask_choice(
            self, _("Withdraw?"), entries, self._set_entered, (_("You keep your points, and can rejoin."),)
        )

    def _ask_to_cancel(self) -> None:
        async def cancel(number: int) -> None:
            await self.lobby.ask(CancelTournament(number))
            await self._load(0)

        entries = [Entry(_("No, keep it"), None), Entry(_("Yes, cancel it"), self._number)]
        ask_choice(self, _("Cancel the tournament?"), entries, cancel)

    async def _set_entered(self, is_entered: bool) -> None:
        check_can_enter_tournaments(self)
        await self.lobby.ask(SetEntered(self._number, is_entered))
        await self._load(self._round)

    async def _load(self, round: int) -> None:
        self._report, self._round = await self.lobby.ask(GetTournament(self._number, round or None)), round
        self._count_rows()

    def _count_rows(self) -> None:
        self.rows = len(self.actions()) + len(
            self._report.pairings if self._round else self._report.standings
        )
        self.action_step(0)
        self._ticker.count_down_to(self._report.tournament.next_round)
