"""Turns the mouse button's presses and releases into clicks and drags on what the player saw."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Offset, Size

from gintui.engine.cards import Card
from gintui.engine.errors import N_, GinError
from gintui.ui.input import guard

_DOUBLE_CLICK_SECONDS = 0.35


class Gesture(NamedTuple):
    """What the button went down on, and what it came up on. A click has the same for both."""

    source: object
    target: object


class _Frame(NamedTuple):
    time: float
    size: Size
    target_at: Callable[[Offset], object]


class _Touch(NamedTuple):
    point: Offset
    target: object
    time: float
    was_seen: bool


class Pointer:
    def __init__(self) -> None:
        self._frames: deque[_Frame] = deque()
        self._press: _Touch | None = None
        self._last_click: _Touch | None = None

    def note_frame(self, size: Size, target_at: Callable[[Offset], object]) -> None:
        """Keeps the frames of the last moments, as the player may have aimed at any of them."""
        self._frames.append(_Frame(now := guard.clock(), size, target_at))
        while len(self._frames) > 1 and self._frames[1].time < now - 4 * guard.REACTION:
            self._frames.popleft()

    def press(self, point: Offset, time: float, size: Size) -> None:
        self._press = self._touch(point, time, size)

    def release(self, point: Offset, time: float, size: Size) -> Gesture | None:
        """None for the second half of a double click whose first half put something else there."""
        release, press, last = self._touch(point, time, size), self._press, self._last_click
        self._press = None
        is_double = last and last.point == point and time - last.time < _DOUBLE_CLICK_SECONDS
        if last and is_double and last.target != release.target:
            return None
        self._last_click = release
        if not press:
            return Gesture(None, None)
        moved_under_it = press.point == point and press.target != release.target
        if moved_under_it or not (press.was_seen and release.was_seen):
            raise GinError(N_("The screen changed under that click: click again"))
        return Gesture(press.target, release.target)

    def _touch(self, point: Offset, time: float, size: Size) -> _Touch:
        """It was not seen if a card or the window moved there too recently for the player to react."""
        if not self._frames:
            return _Touch(point, None, time, was_seen=False)
        aimed_at = (frame for frame in reversed(self._frames) if frame.time <= time - guard.REACTION)
        old, new = next(aimed_at, self._frames[0]), self._frames[-1]
        before, target = old.target_at(point), new.target_at(point)
        may_differ = old.size == new.size and not any(isinstance(each, Card) for each in (before, target))
        return _Touch(point, target, time, new.size == size and (before == target or may_differ))
