"""Runs every player's rollouts in a few processes of the lowest priority, with a quota for each player."""

import asyncio
from collections.abc import Hashable
from math import ceil, inf

from gintui.bots.cores import LOWEST_PRIORITY
from gintui.bots.rollouts.extra import check_installed
from gintui.engine.errors import N_, GinError
from gintui.review.deep.jobs import Job
from gintui.review.deep.process import WorkerProcess
from gintui.review.results import Rolled
from gintui.server import rate_limit
from gintui.server.config import Limits

_SECONDS_A_REVIEW = 60


class RolloutPool:
    """Jobs are served in the order of arrival. A player has one at a time, so players take turns."""

    def __init__(self, limits: Limits) -> None:
        self._minutes = limits.rollout_minutes
        self._workers = [
            WorkerProcess(threads=1, niceness=LOWEST_PRIORITY) for _ in range(limits.rollout_workers)
        ]
        # Last in, first out, so that a second process starts only when the first is busy.
        self._idle: asyncio.LifoQueue[WorkerProcess] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._quotas: dict[Hashable, rate_limit.TokenBucket] = {}
        self._running: set[asyncio.Task[Rolled]] = set()

    async def roll_out(self, payer: Hashable, job: Job) -> Rolled:
        """If it is cancelled, a job that has begun is finished and paid for, as a restart would cost more."""
        if not self._workers or not self._minutes:
            raise GinError(N_("This server does not run rollouts"))
        check_installed(may_show_paths=False)
        self._quotas = {each: quota for each, quota in self._quotas.items() if quota.seconds_until(inf)}
        if payer in self._quotas and self._quotas[payer].spend(0):
            raise GinError(
                N_("You have used your share of this server's rollouts: try again in {minutes} min"),
                minutes=ceil(self._quotas[payer].seconds_until(_SECONDS_A_REVIEW) / 60),
            )
        task = asyncio.create_task(self._run(await self._idle.get(), payer, job))
        self._running.add(task)
        task.add_done_callback(self._forget)
        return await asyncio.shield(task)

    async def aclose(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        for worker in self._workers:
            await worker.close()

    async def _run(self, worker: WorkerProcess, payer: Hashable, job: Job) -> Rolled:
        try:
            answer = await worker.run(job)
        finally:
            self._idle.put_nowait(worker)
        self._quotas.setdefault(payer, rate_limit.rollout_seconds(self._minutes)).spend(answer.seconds)
        return answer.rolled()

    def _forget(self, task: asyncio.Task[Rolled]) -> None:
        self._running.discard(task)
        # Nobody may be waiting for it, and asyncio logs an exception that is never read.
        if not task.cancelled():
            task.exception()
