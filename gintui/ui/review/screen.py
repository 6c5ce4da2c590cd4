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
from gintui.ui.review.scene import ending, faults, review_scene
from gintui.ui.review.try_again_screen import TryAgainScreen
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.screen import BaseScreen

_MOST_TRIED_AGAIN = 5


class ReviewScreen(BaseScreen):
    # A player's own keys come first, as settings may have given `d` to one of them.
    CONTROLS = (
        controls.QUIT,
        controls.HELP,
        controls.REVIEW,
        *controls.IN_A_REVIEW,
        controls.UP_DOWN,
        controls.CONFIRM,
    )

    def __init__(self, request: navigation.Review) -> None:
        archive = request.archive
        super().__init__()
        self._review = request.review or review_of(archive, self.app.library)
        if not self._review.numbers:
            raise GinError(N_("There is no finished deal of your own to review yet"))
        self._picked: int | None = None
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
    def _chosen(self) -> int:
        """The costliest fault, until the player picks another."""
        losses = [fault.loss for fault in self._faults] or [0]
        # A rollout may take a fault off the list.
        return losses.index(max(losses)) if self._picked is None else min(self._picked, len(losses) - 1)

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
            status = f"{self._deep.status} "
            bars = (
                (status, *self._deep.progress(20)),
                (status, *self._deep.progress(10)),
                self._deep.progress(10),
            )
            return [((title, deal), bar) for bar in bars]
        return [((title, deal, result), (full,)), ((title, deal), (full,)), ((title, deal), (brief,))]

    def footer_keys(self) -> Sequence[Control]:
        """There is no menu here, so a narrow footer leaves none of them out."""
        deep = controls.DEEP.with_label(N_("Stop")) if self._deep.is_running else controls.DEEP
        return (
            *([controls.OTHER_DEAL] if len(self._review.numbers) > 1 else []),
            *([replace(controls.UP_DOWN, drop_priority=0)] if self._faults[1:] else []),
            controls.CONFIRM.with_label(N_("Show") if self._faults else N_("Replay")),
            *([controls.TRY_AGAIN] if self._worth_trying else []),
            *([] if self._review.is_deep else [deep]),
            controls.OTHER_PLAYER,
            controls.BACK,
            controls.QUIT,
        )

    def scene(self, area: Region) -> Scene:
        return review_scene(self._archive, self._review, self._deal, self._seat, self._chosen, area.size)

    async def clicked(self, target: object) -> None:
        if target == self._chosen:
            self.action_confirm()
        elif isinstance(target, int):
            self.action_step(target - self._chosen)

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        if self._faults:
            self._picked = max(min(self._chosen + step, len(self._faults) - 1), 0)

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
        if self._faults:
            every = self._review.faults(self._seat)
            self.app.open(navigation.Mistake(self._archive, every, self._faults[self._chosen]))
        else:
            self.app.open(navigation.Replay(self._archive, self._deal, self._review))

    def action_try_again(self) -> None:
        if not self._worth_trying:
            raise GinError(N_("There is no draw, discard or knock to try again"))
        self.app.push_screen(TryAgainScreen(self, self._archive, self._worth_trying))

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
