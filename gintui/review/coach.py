"""Runs hints and reviews on background threads. The network is loaded on first use."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from gintui.engine.match import Match
from gintui.engine.view import View
from gintui.review.deep.jobs import Job, Runner, deepened, jobs_of
from gintui.review.deep.store import DealStore
from gintui.review.results import Advice, DealReview, Totals, Verdict
from gintui.storage.saved_match import Moment

Result = TypeVar("Result")

_NICE_INCREMENT = 10


async def hint(view: View) -> Advice:
    def advise() -> Advice:
        from gintui.review import move_costs

        return move_costs.advise(view)

    return await asyncio.to_thread(advise)


def deals_to_review(match: Match, practice: Moment | None) -> range:
    """The finished deals with a move that was not copied from another match."""
    first = 1
    if practice and 1 <= practice.deal <= len(match.deals):
        first = practice.deal + (practice.move >= len(match.deals[practice.deal - 1].moves))
    elif practice:
        first = max(practice.deal, 1)
    return range(first, len(match.sheet.results) + 1)


class MatchReview:
    """Reviews one deal at a time, so that leaving the screen stops the work."""

    def __init__(self, match: Match, practice: Moment | None, data_folder: Path | None = None) -> None:
        """With a folder, it keeps rollouts there, and uses those that were kept."""
        self._match, self._practice, self._folder = match, practice, data_folder
        self.numbers = deals_to_review(match, practice)
        self.deals: dict[int, DealReview] = {}
        self._deep: dict[int, _DeepDeal] = {}

    @property
    def is_complete(self) -> bool:
        return len(self.deals) == len(self.numbers)

    def totals(self, seat: int) -> Totals:
        return Totals.of(deal.totals(seat) for deal in self.deals.values())

    def faults(self, *seats: int) -> list[Verdict]:
        """In the order of play, in the deals reviewed so far."""
        verdicts = (each for _number, deal in sorted(self.deals.items()) for each in deal.verdicts)
        return [each for each in verdicts if each.grade and each.seat in seats]

    @property
    def rollouts(self) -> tuple[int, int]:
        """How many are done, and how many a deep review needs, in the deals reviewed so far."""
        total = sum(len(deal.jobs) for deal in self._deep.values())
        return total - sum(len(deal.missing) for deal in self._deep.values()), total

    @property
    def has_rollouts_to_do(self) -> bool:
        return any(deal.missing for deal in self._deep.values())

    @property
    def is_deep(self) -> bool:
        return self.is_complete and not self.has_rollouts_to_do

    async def add_a_deal(self, wanted: int = 0) -> None:
        """Review the unreviewed deal that is nearest to deal `wanted`."""
        missing = (number for number in self.numbers if number not in self.deals)
        number = min(missing, key=lambda number: abs(number - wanted))
        quick = self.deals[number] = await in_the_background(lambda: self._reviewed(number))
        if self._folder:
            deep = _DeepDeal(quick, jobs_of(quick), DealStore(self._folder, self._match, number))
            self._deep[number], self.deals[number] = deep, deepened(quick, deep.store.results)

    async def add_a_rollout(self, runner: Runner, wanted: int = 0) -> None:
        """Roll out one decision of the unfinished deal that is nearest to deal `wanted`."""
        unfinished = (number for number, deal in self._deep.items() if deal.missing)
        number = min(unfinished, key=lambda number: abs(number - wanted))
        deal = self._deep[number]
        move = deal.missing[0]
        deal.store.add(move, await runner.roll_out(deal.jobs[move]))
        self.deals[number] = deepened(deal.quick, deal.store.results)

    def _reviewed(self, number: int) -> DealReview:
        from gintui.review.deal_review import review_deal

        return review_deal(self._match, number, self._practice)


class _DeepDeal(NamedTuple):
    quick: DealReview
    jobs: dict[int, Job]
    store: DealStore

    @property
    def missing(self) -> list[int]:
        return [move for move in self.jobs if move not in self.store.results]


async def in_the_background(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_low_priority_executor(), work)


@cache
def _low_priority_executor() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "coach", initializer=_lower_thread_priority)


def _lower_thread_priority() -> None:
    # Only Linux has per-thread priorities.
    if sys.platform == "linux":
        with suppress(OSError):
            thread = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + _NICE_INCREMENT)
