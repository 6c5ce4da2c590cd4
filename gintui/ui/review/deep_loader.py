"""Runs a screen's deep review in the background, and says how far it is."""

from functools import partial

from textual.worker import Worker

from gintui.review.coach import MatchReview
from gintui.review.deep.jobs import Runner
from gintui.text.phrases import Phrase
from gintui.ui.common.rollouts import progress_forms, runner_for
from gintui.ui.toolkit.screen import BaseScreen


class DeepLoader:
    def __init__(self, screen: BaseScreen, review: MatchReview) -> None:
        self._screen, self._review = screen, review
        self.wanted = 0
        """This deal comes first."""
        self._has_begun = False
        self._worker: Worker[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._worker is not None

    def start(self) -> None:
        runner = runner_for(self._screen.app)
        self._has_begun = False
        # In the quick review's group, which it replaces, as it needs every deal.
        self._worker = self._screen.run_in_background(partial(self._work, runner), "coach")

    def stop(self) -> None:
        """What is done so far is kept."""
        assert self._worker
        self._worker.cancel()
        self._worker = None

    def progress(self) -> list[Phrase]:
        done, total = self._review.rollouts
        return progress_forms(done / total if self._review.is_complete and total else 0.0, self._has_begun)

    async def _work(self, runner: Runner) -> None:
        app, review, worker = self._screen.app, self._review, self._worker
        try:
            while not review.is_complete:
                await review.add_a_deal(self.wanted)
                app.redraw()
            while review.has_rollouts_to_do:
                await review.add_a_rollout(runner, self.wanted)
                self._has_begun = True
                app.redraw()
        finally:
            if self._worker is worker:
                self._worker = None
            await runner.close()
