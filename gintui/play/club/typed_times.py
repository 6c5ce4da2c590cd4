"""Reads a clock and a starting time as people type them."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from gintui.engine.cards import normalize_width
from gintui.engine.errors import N_, GinError, excerpt
from gintui.play import clock
from gintui.play.clock import DAY, HOUR, MINUTE, TimeControl, now

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_LENGTH = r"([0-9]{1,7})(s|sec|m|min|h|d|days?)"
_MAX_TYPED = 40


def parse_clock(typed: str) -> TimeControl:
    if found := re.fullmatch(rf"{_LENGTH}(?:\+{_LENGTH})?", _compact(typed)):
        turn, reserve = _seconds(found[1], found[2]), _seconds(found[3], found[4]) if found[3] else 0
        if clock.MIN_TURN_SECONDS <= turn <= clock.MAX_TURN_SECONDS and reserve <= clock.MAX_RESERVE_SECONDS:
            return TimeControl(turn, reserve)
    raise GinError(
        N_('"{text}" is not a clock: write 5s to 14d a turn and up to 1h in reserve, as in 30s+3m or 2d'),
        text=excerpt(typed),
    )


def parse_start(typed: str) -> float:
    """In the local time zone, unless it names another. A time alone is the next time that it comes."""
    compact, here = _compact(typed), datetime.fromtimestamp(now())
    if compact == "now":
        return now()
    if found := re.fullmatch(rf"\+?{_LENGTH}|\+([0-9]{{1,7}})", compact):
        return now() + _seconds(found[1] or found[3], found[2] or "m")
    with suppress(ValueError, OverflowError, OSError):
        if found := re.fullmatch(r"([0-9]{1,2}):([0-9]{2})", compact):
            today = datetime.combine(here, time(int(found[1]), int(found[2])))
            return (today + timedelta(days=today + timedelta(minutes=1) <= here)).timestamp()
        if ":" in compact:
            padded = re.sub(r"\s+(?=[0-9]:)", " 0", normalize_width(typed).strip())
            return datetime.fromisoformat(padded).timestamp()
    raise GinError(
        N_('"{text}" is not a time: write 20:00, 2027-01-31 20:00, or +15 for minutes from now'),
        text=excerpt(typed),
    )


def _compact(typed: str) -> str:
    return "".join(normalize_width(typed).lower().split()) if len(typed) <= _MAX_TYPED else ""


def _seconds(count: str, unit: str) -> int:
    return int(count) * _UNITS[unit[0]]
