"""The real program, with a probe that reports on a pipe: `watched PIPE FOLDER SEED [ARGUMENT...]`.

The monkey asks with a middle click far off the screen, so that an answer follows all its earlier input.
"""

import asyncio
import os
import sys
import time
from unittest.mock import patch

import msgspec
from textual import events

from gintui.cli.main import main
from gintui.ui.app import GinApp
from gintui.ui.input import guard
from tests.support.screens import User
from tools.monkey.probe import Observation, Position, Probe, sandboxed

FAR_OFF = 5000


class Report(msgspec.Struct):
    shown: Position | None = None
    question: int | None = None
    seen: Observation | None = None


def _watch(app, pipe):
    def report(**fields):
        pipe.write(msgspec.json.encode(Report(**fields)) + b"\n")

    probe, questions, on_event = Probe(app, lambda shown: report(shown=shown)), asyncio.Queue(), app.on_event

    async def overhear(event):
        if isinstance(event, events.MouseDown) and event.x == FAR_OFF:
            questions.put_nowait(event.y)
        await on_event(event)

    async def answer(user):
        question = 0
        while True:
            await user.settle()
            if app.return_code is None:
                report(question=question, seen=probe.look())
            question = await questions.get()

    async def begin(pilot):
        app.run_worker(answer(User(pilot, None)), group="monkey")

    app.on_event = overhear
    return begin


if __name__ == "__main__":
    descriptor, root, seed, *arguments = sys.argv[1:]
    run = GinApp.run
    # Real keys carry the real time.
    guard.clock = time.monotonic
    with (
        os.fdopen(int(descriptor), "wb", buffering=0) as pipe,
        sandboxed(root, seed),
        patch.object(GinApp, "run", lambda app: run(app, auto_pilot=_watch(app, pipe))),
    ):
        sys.exit(main(arguments))
