"""Rollouts that need no numba. As a program, it is a worker process that gives them."""

import asyncio
import os
import sys
import time
from pathlib import Path

from gintui.review.deep import worker
from gintui.review.results import Rolled


def favouring_the_last(job, _threads=1):
    """The job's last move is ten points ahead."""
    points = {str(move): 10.0 * (move == job.moves[-1]) for move in job.moves}
    if job.batch is None:
        return Rolled(points, 0.1)
    errors = {name: {other: float(name != other) for other in points} for name in points}
    outcomes = {"gin": 0.25, "knock": 0.15, "undercut": 0.05, "lost": 0.45, "drawn": 0.1}
    return Rolled(points, 1.0, errors, dict.fromkeys(points, outcomes))


class FakeRunner:
    """It answers as many jobs as it is allowed."""

    def __init__(self, allowed=10_000):
        self.allowed, self.jobs, self.closes = asyncio.Semaphore(allowed), [], 0

    async def roll_out(self, job):
        await self.allowed.acquire()
        self.jobs.append(job)
        return favouring_the_last(job)

    async def close(self):
        self.closes += 1


def _held_back(job, _threads):
    """Waits while the file `hold` is in the test's home, dies if `crash` is, and raises if `fail` is."""
    home = Path(os.environ["GINTUI_HOME"])
    while (home / "hold").exists():
        time.sleep(0.01)
    if (home / "crash").exists():
        os._exit(1)
    if (home / "fail").exists():
        raise ImportError(home)
    return favouring_the_last(job)


if __name__ == "__main__":
    worker.run_job = _held_back
    worker.main(*map(int, sys.argv[1:]))
