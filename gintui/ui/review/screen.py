"""The review: the coach's figures for a match, and the faults of each deal."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.errors import N_, GinError
from gintui.engine.moves import Verb
from gintui.engine.rules import Rules
from gintui.review.results import Verdict
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui import navigation
from gintui.ui.common.names import short_names
from gintui.ui.common.review_loader import ReviewLoader, review_of
from gintui.ui.drawing.blocks import Scene
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.review.deep_loader import DeepLoader
from gintui.ui.review.scene import ending, faults, review_scene, stops
from gintui.ui.review.try_again_screen import TryAgainScreen
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.screen import BaseScreen

_MOST_TRIED_AGAIN = 5


class ReviewScreen(BaseScreen):
    KEY_SECTION = controls.REVIEW_KEYS
    CONTROLS = (controls.REVIEW, *controls.IN_A_REVIEW, controls.UP_DOWN, controls.CONFIRM)

    def __init__(self, request: navigation.Review) -> None:
        archive = request.archive
        super().__init__()
        self._review = request.review or review_of(archive, self.app.library)
        if not self._review.numbers:
            raise GinError(N_("There is no finished deal of your own to review yet"))
        self._picked: int | None = None
        """The number of a move."""
        self._archive, self._seat = archive, archive.own_seat or 0
        self._deal = max(request.deal, self._review.numbers[0])
        self._loader = ReviewLoader(self, self._review, whole_match=True)
        self._deep = DeepLoader(self, self._review)

    @property
    def rules(self) -> Rules:
        return self._archive.match.rules

    @property
    def _faults(self) -> list[Verdict]:
        return faults(self._review.deals.get(self._deal), self._seat)

    @property
    def _stops(self) -> list[Verdict]:
        return stops(self._review.deals.get(self._deal), self._seat)

    @property
    def _chosen(self) -> Verdict | None:
        """The costliest fault, until the player picks a decision. A rollout may move it within its turn."""
        if (picked := self._picked) is None:
            return max(self._faults, key=lambda fault: fault.loss, default=None)
        return min(self._stops, key=lambda stop: abs(stop.move - picked), default=None)

    @property
    def _worth_trying(self) -> list[Verdict]:
        choices = (
            each for each in self._review.faults(self._seat) if each.played.move.verb is not Verb.DEFEND
        )
        return sorted(choices, key=lambda verdict: -verdict.loss)[:_MOST_TRIED_AGAIN]

    def on_mount(self) -> None:
        self._loader.load(self._deal)

    def heading(self) -> Heading:
        title = Strong(_("Deep review") if self._review.is_deep else _("Review"))
        deal = _(" · deal {deal} of {deals}").format(deal=self._deal, deals=self._review.numbers[-1])
        name = short_names(self._archive.names)[self._seat]
        whose = _("as {name} played").format(name=name)
        full, brief = (whose, name) if self._review.is_complete else (_("reviewing…"),) * 2
        result = f" · {ending(self._archive.match.sheet.results[self._deal - 1], self._archive.names)}"
        if self._deep.is_running:
            return [((title, deal), bar) for bar in self._deep.progress()]
        return [((title, deal, result), (full,)), ((title, deal), (full,)), ((title, deal), (brief,))]

    def footer_keys(self) -> Sequence[Control]:
        """There is no menu here, so a narrow footer leaves out only what the next screen offers too."""
        deep = controls.DEEP.with_label(N_("Stop")) if self._deep.is_running else controls.DEEP
        return (
            *([controls.OTHER_DEAL] if len(self._review.numbers) > 1 else []),
            replace(controls.BY_TURN, drop_priority=0),
            controls.CONFIRM.with_label(N_("Why") if self._chosen in self._faults else N_("Replay")),
            *([controls.TRY_AGAIN] if self._worth_trying else []),
            *([] if self._review.is_deep else [deep]),
            replace(controls.ANALYSE, drop_priority=3),
            controls.OTHER_PLAYER,
            controls.HELP,
            controls.BACK,
            controls.QUIT,
        )

    def scene(self, area: Region) -> Scene:
        return review_scene(self._archive, self._review, self._deal, self._seat, self._chosen, area.size)

    async def clicked(self, target: object) -> None:
        if self._chosen and target == self._chosen.move:
            self.action_confirm()
        elif isinstance(target, int):
            self._picked = target

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        every, chosen = self._stops, self._chosen
        if every:
            index = every.index(chosen) + step if chosen else -1 if step < 0 else 0
            self._picked = every[max(min(index, len(every) - 1), 0) if chosen else index].move

    def action_next_mistake(self) -> None:
        """Round to the deal's first after its last."""
        if not self._faults:
            raise GinError(N_("No loss is clear enough to mark."))
        here = self._chosen.move if self._chosen else 0
        self._picked = next((each for each in self._faults if each.move > here), self._faults[0]).move

    def action_deal(self, step: int) -> None:
        self.action_open_deal(self._deal + step)

    def action_open_deal(self, number: int) -> None:
        if number in self._review.numbers:
            self._deal, self._picked = number, None
            self._deep.wanted = number
            if not self._deep.is_running:
                self._loader.load(number)

    def action_viewpoint(self) -> None:
        self.action_look_as(1 - self._seat)

    def action_look_as(self, seat: int) -> None:
        self._seat, self._picked = seat, None

    def action_confirm(self) -> None:
        if (chosen := self._chosen) and chosen.grade:
            self.app.open(navigation.Mistake(self._archive, self._review.faults(self._seat), chosen))
        else:
            self.app.open(
                navigation.Replay(self._archive, self._deal, self._review, chosen.move if chosen else 0)
            )

    def action_analyse(self) -> None:
        shown = [self._chosen] if self._chosen else self._stops[-1:]
        moves = shown[0].move - 1 if shown else 0
        self.app.open(navigation.Board(navigation.InDeal(self._archive, self._deal, moves, self._seat)))

    def action_try_again(self) -> None:
        if not self._worth_trying:
            raise GinError(N_("There is no draw, discard or knock to try again"))
        self.app.push_screen(TryAgainScreen(self._archive, self._worth_trying))

    def action_deep(self) -> None:
        if self._deep.is_running:
            self._deep.stop()
            self._loader.load(self._deal)
        elif self._review.is_deep:
            raise GinError(N_("Every close decision is rolled out already"))
        else:
            # A review may lie under this one, by way of the replay.
            for screen in self.app.screen_stack:
                if isinstance(screen, ReviewScreen) and screen._deep.is_running:
                    screen.action_deep()
            self._deep.wanted = self._deal
            self._deep.start()

    def action_review(self) -> None:
        self.close()
