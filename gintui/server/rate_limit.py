"""How much of something one client may use."""

from time import monotonic


class Allowance:
    """Refills at a steady rate, up to a most that may be spent at once."""

    def __init__(self, each_second: float, at_once: float) -> None:
        self._each_second, self._at_once = each_second, at_once
        self._left, self._counted = at_once, monotonic()

    def spend(self, amount: float) -> float:
        """Returns the seconds until it is out of debt again: 0 if it could afford this."""
        now = monotonic()
        self._left = min(self._left + (now - self._counted) * self._each_second, self._at_once) - amount
        self._counted = now
        return max(-self._left / self._each_second, 0)
