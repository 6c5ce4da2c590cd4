"""Stepping through finished deals."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.geometry import Region
from textual.timer import Timer
from textual.worker import Worker

from gintui.engine.errors import GinError, IllegalMove, Refusal
from gintui.engine.match import positions
from gintui.engine.rules import Rules
from gintui.engine.scoring import SEATS, Pair
from gintui.review.results import Verdict
from gintui.text.i18n import N_, _
from gintui.text.phrases import Strong
from gintui.text.rule_names import deal_terms
from gintui.ui import navigation
from gintui.ui.common.heading import score_forms
from gintui.ui.common.review_loader import ReviewLoader, review_of
from gintui.ui.drawing.blocks import lay_out, side_panel_width
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.replay.practice_dialog import PracticeDialog
from gintui.ui.replay.scene import VIEWPOINTS, events_seen, move_list, replay_scene, viewpoint_name
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.more_menu import show_more_menu
from gintui.ui.toolkit.page_view import PageView
from gintui.ui.toolkit.screen import BaseScreen

_NARROWEST_LIST = 22
_LIST_BESIDE_FROM = 80
_PHONE_LIST_ROWS = 4
_SHORTEST_BEAT = 0.25
_IN_MORE = {
    controls.AUTOPLAY: 1,
    controls.VIEWPOINT: 4,
    controls.NEXT_MISTAKE: 2,
    controls.REVIEW: 3,
    controls.ANALYSE: 4,
    controls.PLAY_ON: 4,
    controls.HELP: 1,
}
"""The entries of the menu, each with its drop priority in the footer."""


class ReplayScreen(BaseScreen):
    KEY_SECTION = controls.REPLAY_KEYS
    CONTROLS = controls.IN_A_REPLAY

    def __init__(self, request: navigation.Replay) -> None:
        super().__init__()
        archive = self._archive = request.archive
        self._review = request.review or review_of(archive, self.app.library)
        self._loader, self._moves = ReviewLoader(self, self._review, whole_match=False), PageView()
        self._viewpoint = VIEWPOINTS[0]
        self._autoplay: Timer | None = None
        self._search: Worker[None] | None = None
        self._open_deal(request.deal)
        self._step = request.moves

    @property
    def rules(self) -> Rules:
        return self._archive.match.rules

    @property
    def _last_deal(self) -> int:
        return len(self._archive.match.sheet.results)

    @property
    def _last_step(self) -> int:
        return len(self._positions) - 1

    @property
    def _names(self) -> Pair[str]:
        """Of those who were playing at this move."""
        return self._archive.roster.at(self._deal, self._step)

    @property
    def _open_seats(self) -> Sequence[int]:
        """Seen as one player, the other's grades would give their cards away."""
        return SEATS if self._viewpoint.all_open else (self._viewpoint.seat,)

    @property
    def _verdicts(self) -> dict[int, Verdict]:
        """By the number of the move."""
        deal = self._review.deals.get(self._deal)
        verdicts = deal.verdicts if deal else ()
        return {each.move: each for each in verdicts if each.seat in self._open_seats}

    def on_mount(self) -> None:
        self._loader.load(self._deal)

    def heading(self) -> Heading:
        deal = _(" · deal {deal} of {deals}").format(deal=self._deal, deals=self._last_deal)
        move = _(" · move {move} of {moves}").format(move=self._step, moves=self._last_step)
        view = self._positions[self._step].view(self._viewpoint.seat)
        terms = (
            f" · {deal_terms(view.knock_limit, view.doubled)}" if view.rules.oklahoma or view.doubled else ""
        )
        title, scores = Strong(_("Replay")), score_forms(view, self._names, in_seat_order=True)
        seen, brief = (
            Strong(viewpoint_name(self._viewpoint, self._names)),
            f" · {self._deal}/{self._last_deal}",
        )
        return [*(((title, deal, move, terms), score) for score in scores), ((seen, brief), scores[-1])]

    def footer_keys(self) -> Sequence[Control]:
        shown = {control: replace(control, drop_priority=priority) for control, priority in _IN_MORE.items()}
        shown[controls.BY_DEAL] = replace(controls.BY_DEAL, drop_priority=2)
        if self._autoplay:
            shown[controls.AUTOPLAY] = controls.AUTOPLAY.with_label(N_("Stop"))
        offered = (*controls.IN_A_REPLAY, controls.HELP, controls.BACK, controls.QUIT)
        # A phone's bar adds its own More, for just the buttons that do not fit.
        has_more = self.shape is Shape.DESKTOP
        return [shown.get(each, each) for each in offered if has_more or each is not controls.MORE]

    def body(self, area: Region) -> list[Placed]:
        roster, viewpoint, verdicts = self._archive.roster, self._viewpoint, self._verdicts
        if area.width >= _LIST_BESIDE_FROM:
            # Measured on the first position, so that the list keeps its width through the showdown.
            opening = replay_scene(self._positions[0], roster, viewpoint)
            board, panel = area.split_vertical(-side_panel_width(opening, area, _NARROWEST_LIST))
        elif self.shape is Shape.TALL_PHONE:
            board, panel = area.split_horizontal(-_PHONE_LIST_ROWS)
        else:
            rows = max(min(area.height - 12, max(area.height // 4, 3)), 0)
            board, panel = area.split_horizontal(area.height - rows)
        scene = replay_scene(self._positions[self._step], roster, viewpoint, verdicts.get(self._step))
        events = events_seen(self._positions[-1], viewpoint)
        names = [roster.at(self._deal, move) for move in range(len(events) + 1)]
        moves = move_list(events, verdicts, names, viewpoint, self._step, panel.width)
        moves = moves if panel.height > 4 else replace(moves, head=())
        return [*lay_out(scene, board, self.shape), self._moves.as_panel(moves, panel)]

    async def clicked(self, target: object) -> None:
        if isinstance(target, int):
            self._stop()
            self._step = min(target, self._last_step)

    def wheel(self, step: int) -> None:
        self.action_move(step)

    def on_screen_suspend(self) -> None:
        self._stop()

    def action_move(self, step: int) -> None:
        self._stop()
        self._advance(step)

    def action_step(self, step: int) -> None:
        """To the end of the next turn, or of the one before."""
        self.action_move(step)
        while 0 < self._step < self._last_step and self._mid_turn():
            self._advance(step)

    def action_deal(self, step: int) -> None:
        self._stop()
        if 1 <= self._deal + step <= self._last_deal:
            self._open_deal(self._deal + step)
        else:
            self._step = 0 if step < 0 else self._last_step

    def action_end(self, step: int) -> None:
        self._stop()
        if self._step == (0 if step < 0 else self._last_step):
            self._open_deal(1 if step < 0 else self._last_deal)
        self._step = 0 if step < 0 else self._last_step

    def action_autoplay(self) -> None:
        if self._autoplay:
            self._stop()
        else:
            self._autoplay = self.set_interval(
                max(self.app.pace.bot_pause * 1.5, _SHORTEST_BEAT), self._play_on
            )
            self._play_on()

    def action_viewpoint(self) -> None:
        self._viewpoint = VIEWPOINTS[(VIEWPOINTS.index(self._viewpoint) + 1) % len(VIEWPOINTS)]

    def action_more(self) -> None:
        show_more_menu(self, tuple(_IN_MORE))

    def action_review(self) -> None:
        self.app.open(navigation.Review(self._archive, self._deal, self._review))

    def action_next_mistake(self) -> None:
        self._stop()
        self._search = self.run_in_background(self._find_next_mistake, "coach search")

    def input_began(self) -> None:
        super().input_began()
        if self._search:
            self._search.cancel()

    def action_practise(self) -> None:
        if self._positions[self._step].is_over:
            raise IllegalMove(Refusal.MATCH_IS_OVER)
        to_move = self._positions[self._step].turn
        first = to_move if self._viewpoint.all_open and to_move is not None else self._viewpoint.seat
        position, roster = self._positions[self._step], self._archive.roster
        self.app.push_screen(PracticeDialog(self, position, roster, self._names, first, self._archive.levels))

    def action_analyse(self) -> None:
        """The decision that was just made, as that is the one whose figures are shown."""
        moves = max(self._step - 1, 0)
        mover = self._positions[moves].turn
        seat = mover if self._viewpoint.all_open and mover is not None else self._viewpoint.seat
        self.app.open(navigation.Board(navigation.InDeal(self._archive, self._deal, moves, seat)))

    async def _find_next_mistake(self) -> None:
        """It may be many deals later, so any key cancels the search."""
        for number in (number for number in self._review.numbers if number >= self._deal):
            if number not in self._review.deals:
                await self._review.add_a_deal(number)
            faults, here = self._review.faults(*self._open_seats), (self._deal, self._step)
            if ahead := [each for each in faults if each.deal == number and (number, each.move) > here]:
                self._go_to(ahead[0])
                self.app.open(navigation.Mistake(self._archive, faults, ahead[0], self._go_to))
                return
        raise GinError(N_("There is no mistake after this move"))

    def _go_to(self, verdict: Verdict) -> None:
        self._open_deal(verdict.deal)
        self._step = verdict.move

    def _open_deal(self, number: int) -> None:
        self._deal, self._step = number, 0
        self._positions = positions(self._archive.match, number)
        if self.is_running:
            self._loader.load(number)

    def _advance(self, step: int) -> None:
        """One move, crossing into the next deal or the one before."""
        if 0 <= self._step + step <= self._last_step:
            self._step += step
        elif 1 <= self._deal + step <= self._last_deal:
            self._open_deal(self._deal + step)
            self._step = 0 if step > 0 else self._last_step

    def _mid_turn(self) -> bool:
        return self._positions[self._step].turn == self._positions[self._step - 1].turn

    def _play_on(self) -> None:
        """It stops at each showdown, which takes longer to read than a move."""
        self._advance(1)
        if self._step == self._last_step:
            self._stop()
        self.app.redraw()

    def _stop(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
