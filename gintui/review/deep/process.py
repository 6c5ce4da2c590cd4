"""Starts the worker process when a job comes, sends it one job at a time, and stops it."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import NamedTuple

from gintui.engine.errors import N_, GinError
from gintui.review.deep.jobs import Job
from gintui.review.results import Rolled
from gintui.text.phrases import Reason

LENGTH_BYTES = 4
WORKER_MODULE = "gintui.review.deep.worker"


class Answer(NamedTuple):
    result: Rolled | Reason
    seconds: float
    """Of processor time."""

    def rolled(self) -> Rolled:
        if isinstance(self.result, Reason):
            raise self.result.as_error()
        return self.result


def framed(message: Job | Answer) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


class WorkerProcess:
    """A `Runner`. Cancelling a job stops the process."""

    def __init__(self, threads: int, niceness: int = 5) -> None:
        self._arguments = str(threads), str(niceness)
        self._process: Process | None = None

    async def roll_out(self, job: Job) -> Rolled:
        return (await self.run(job)).rolled()

    async def run(self, job: Job) -> Answer:
        try:
            process = self._process = self._process or await start_worker(WORKER_MODULE, *self._arguments)
            assert process.stdin
            assert process.stdout
            process.stdin.write(framed(job))
            length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
            answer: Answer = pickle.loads(await process.stdout.readexactly(length))
        except (OSError, asyncio.IncompleteReadError):
            # It has ended or never began, so there is nothing to kill.
            self._process = None
            raise GinError(N_("The rollouts stopped early, perhaps for lack of memory")) from None
        except asyncio.CancelledError:
            await self.close()
            raise
        return answer

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


async def start_worker(module: str, *arguments: str) -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
    )
