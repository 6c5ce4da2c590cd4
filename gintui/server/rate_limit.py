"""How fast one client may send bytes, press keys and use the server's processor."""

from time import monotonic

CHAT = ((5, 10), (15, 60))
"""The most messages in so many seconds. They are counted in the database, so reconnecting does not help."""


class TokenBucket:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._updated = burst, monotonic()

    def seconds_until(self, amount: float) -> float:
        """Until it holds this much, or is full."""
        self.spend(0)
        return max(min(amount, self._burst) - self._tokens, 0) / self._per_second

    def spend(self, amount: float) -> float:
        """Returns 0 if there were enough tokens, and otherwise the seconds until the debt is repaid."""
        now = monotonic()
        self._tokens = min(self._tokens + (now - self._updated) * self._per_second, self._burst) - amount
        self._updated = now
        return max(-self._tokens / self._per_second, 0)


def socket_bytes() -> TokenBucket:
    """Over this limit, reading from the socket pauses."""
    return TokenBucket(1 << 15, 1 << 17)


def typed_bytes() -> TokenBucket:
    """Far more than a keyboard or mouse sends. Over this limit, the client is disconnected."""
    return TokenBucket(1 << 12, 1 << 16)


def web_bytes() -> TokenBucket:
    """For one connection to the web port. Over this limit, it is closed."""
    return TokenBucket(1 << 15, 1 << 19)


def web_requests() -> TokenBucket:
    """For one address. A page takes 8, so a club on one network can all load it at once."""
    return TokenBucket(5, 500)


def failed_login_lines() -> TokenBucket:
    """For all clients together. Over this limit, lines are counted and left out of the log."""
    return TokenBucket(0.2, 100)


def calls() -> TokenBucket:
    """In the units of `cost_of_call`. Over this limit, the next call from the player's process waits."""
    return TokenBucket(60, 1200)


def cost_of_call(size: int, may_replay: bool) -> float:
    """About a millisecond of the server's time for each unit. A clock would count other players' work too."""
    return 1 + size / (1 << 14) + 10 * may_replay


def rollout_seconds(minutes_a_day: float) -> TokenBucket:
    """Over this limit, a rollout is refused."""
    return TokenBucket(minutes_a_day / (24 * 60), 60 * minutes_a_day)
