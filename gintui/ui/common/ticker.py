"""Redraws the screen whenever the time that it shows changes."""

import asyncio
from collections.abc import Callable

from gintui.play.clock import HOUR, MINUTE, now


class Ticker:
    def __init__(self, tick: Callable[[], None]) -> None:
        self._tick = tick
        self._timer: asyncio.TimerHandle | None = None

    def count_down_to(self, moment: float | None) -> None:
        """None stops it, so that a screen with no time on it costs nothing."""
        if self._timer:
            self._timer.cancel()
        if moment is not None and (left := moment - now()) > 0:
            # Just after the change, never just before it.
            step = 1 if left < HOUR + MINUTE else MINUTE
            delay = (left % step or step) + 0.01
            self._timer = asyncio.get_running_loop().call_later(delay, self._fire, moment)

    def _fire(self, moment: float) -> None:
        self.count_down_to(moment)
        self._tick()
