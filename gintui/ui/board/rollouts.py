"""Runs the board's rollouts in the background, one position at a time."""

import asyncio
from functools import partial

from gintui.review.deep.jobs import Runner
from gintui.study.board.rollout import BoardRollout
from gintui.text.i18n import _
from gintui.ui.common.rollouts import runner_for
from gintui.ui.toolkit.screen import BaseScreen


class Rollouts:
    """Stopping lets the batch under way finish, as cancelling it would cost a restart of the worker."""

    def __init__(self, screen: BaseScreen) -> None:
        self._screen = screen
        self.running: BoardRollout | None = None
        self._asked: asyncio.Event | None = None
        self._patience = (_("The first rollout after installing takes a minute to start."),)

    def start(self, rollout: BoardRollout) -> None:
        if not self._asked:
            runner, self._asked = runner_for(self._screen.app), asyncio.Event()
            self._screen.run_in_background(partial(self._work, runner, self._asked), "rollouts")
            if not self._screen.app.lobby:
                self._screen.show_message(self._patience)
        self.running = rollout
        self._asked.set()

    def stop(self) -> None:
        self.running = None

    async def _work(self, runner: Runner, asked: asyncio.Event) -> None:
        """Until the screen closes or a batch fails, so that the next rollout finds the worker ready."""
        try:
            while await asked.wait():
                while (rollout := self.running) and rollout.done < 1:
                    self._screen.app.redraw()
                    await rollout.add_a_batch(runner)
                    if self._screen.banner == self._patience:
                        self._screen.banner = ()
                self.running = None
                asked.clear()
                self._screen.app.redraw()
        finally:
            self.running = self._asked = None
            await runner.close()
