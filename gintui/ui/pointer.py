"""From the mouse button's ups and downs to clicks and drags."""

from typing import NamedTuple

from textual.geometry import Offset

_DOUBLE_CLICK_SECONDS = 0.35


class Gesture(NamedTuple):
    """What the button went down on, and what it came up on. A click has the same for both."""

    source: object
    target: object


class Pointer:
    def __init__(self) -> None:
        self._pressed_on: object = None
        self._last: tuple[Offset, object, float] | None = None

    def press(self, target: object) -> None:
        self._pressed_on = target

    def release(self, point: Offset, target: object, time: float) -> Gesture | None:
        """None for the second half of a double click whose first put something else under the pointer."""
        source, self._pressed_on = self._pressed_on, None
        if self._last:
            last_point, last_target, last_time = self._last
            if point == last_point and target != last_target and time - last_time < _DOUBLE_CLICK_SECONDS:
                return None
        self._last = point, target, time
        return Gesture(source, target)
