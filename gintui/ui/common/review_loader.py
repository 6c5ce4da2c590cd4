"""Fills a screen's review in the background."""

from textual.worker import Worker

from gintui.play.library import Library
from gintui.play.seat import Archive
from gintui.review.coach import MatchReview
from gintui.ui.toolkit.screen import BaseScreen


def review_of(archive: Archive, library: Library) -> MatchReview:
    return MatchReview(archive.match, archive.practice, library.cache_folder)


class ReviewLoader:
    def __init__(self, screen: BaseScreen, review: MatchReview, whole_match: bool) -> None:
        self._screen, self._review, self._whole_match = screen, review, whole_match
        self._wanted = 0
        self._worker: Worker[None] | None = None

    def load(self, deal: int) -> None:
        """This deal comes first."""
        self._wanted = deal
        if self._has_work and (self._worker is None or self._worker.is_finished):
            self._worker = self._screen.run_in_background(self._work, "coach")

    @property
    def _has_work(self) -> bool:
        is_missing = self._wanted in self._review.numbers and self._wanted not in self._review.deals
        return is_missing or (self._whole_match and not self._review.is_complete)

    async def _work(self) -> None:
        while self._has_work:
            await self._review.add_a_deal(self._wanted)
            self._screen.app.redraw()
