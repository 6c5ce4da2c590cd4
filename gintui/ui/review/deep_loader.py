"""Runs a screen's deep review in the background, and says how far it is."""

from textual.worker import Worker

from gintui.bots.cores import usable_cores
from gintui.bots.rollouts.extra import check_installed
from gintui.review.coach import MatchReview
from gintui.review.deep.jobs import Runner
from gintui.review.deep.process import WorkerProcess
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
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
        if not self._screen.app.rollouts:
            check_installed(may_show_paths=self._screen.app.library.has_files)
        self._has_begun = False
        # In the quick review's group, which it replaces, as it needs every deal.
        self._worker = self._screen.run_in_background(self._work, "coach")

    def stop(self) -> None:
        """What is done so far is kept."""
        assert self._worker
        self._worker.cancel()
        self._worker = None

    def progress(self, width: int) -> Phrase:
        """A bar of this many cells, with its percentage."""
        done, total = self._review.rollouts
        share = done / total if self._review.is_complete and total else 0.0
        filled = int(share * width)
        return Strong("━" * filled), "─" * (width - filled), f" {share:4.0%}"

    @property
    def status(self) -> str:
        return _("rolling out") if self._has_begun else _("starting up")

    async def _work(self) -> None:
        app, review, worker = self._screen.app, self._review, self._worker
        runner: Runner = app.rollouts or WorkerProcess(usable_cores())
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
