"""Filling a screen's review without making the player wait."""

from collections.abc import Callable

from gintui.review.coach import MatchReview
from gintui.ui.toolkit.screen import BaseScreen


def keep_reviewing(
    screen: BaseScreen, review: MatchReview, shown: Callable[[], int], whole_match: bool
) -> None:
    """The deal that is shown comes first."""

    def is_wanted() -> bool:
        is_missing = shown() in review.numbers and shown() not in review.deals
        return is_missing or (whole_match and not review.is_complete)

    async def work() -> None:
        while is_wanted():
            await review.add_a_deal(shown())
            screen.redraw()

    is_at_work = any(worker.node is screen and not worker.is_finished for worker in screen.workers)
    if is_wanted() and not is_at_work:
        screen.run_in_background(work, "coach")
