"""Reads a clock and a starting time as people type them."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from gintui.engine.cards import normalize_typed
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.hand_tokens import DASH
from gintui.play import clock
from gintui.play.clock import DAY, HOUR, MINUTE, TimeControl, now

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_LENGTH = r"([0-9]{1,7}) ?(s|sec|m|min|h|d|days?)"
_TIME = r"([0-9]{1,2}):([0-9]{2})"
# Only with the year first, as 03/09 is a different day in different countries.
_DATE = r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})"
_SECONDS_AND_ZONE = r"((?::[0-9.]+)?) ?(z|[-+][0-9:]+|)"
_MAX_TYPED = 40


def parse_clock(typed: str) -> TimeControl:
    if found := re.fullmatch(rf"{_LENGTH}(?:\+{_LENGTH})?", _normalized(typed)):
        turn, reserve = _seconds(found[1], found[2]), _seconds(found[3], found[4]) if found[3] else 0
        if clock.MIN_TURN_SECONDS <= turn <= clock.MAX_TURN_SECONDS and reserve <= clock.MAX_RESERVE_SECONDS:
            return TimeControl(turn, reserve)
    raise GinError(
        N_('"{text}" is not a clock: write 5s to 14d a turn and up to 1h in reserve, as in 30s+3m or 2d'),
        text=excerpt(typed),
    )


def parse_start(typed: str) -> float:
    """In the local time zone, unless it names another. A time alone is the next time that it comes."""
    text, here = _normalized(typed), datetime.fromtimestamp(now())
    if text == "now":
        return now()
    if found := re.fullmatch(rf"\+?{_LENGTH}|\+([0-9]{{1,7}})", text):
        return now() + _seconds(found[1] or found[3], found[2] or "m")
    with suppress(ValueError, OverflowError, OSError):
        if found := re.fullmatch(_TIME, text):
            today = datetime.combine(here, time(int(found[1]), int(found[2])))
            return (today + timedelta(days=today + timedelta(minutes=1) <= here)).timestamp()
        if found := re.fullmatch(f"{_DATE}[ t]{_TIME}{_SECONDS_AND_ZONE}", text):
            padded = "{}-{:0>2}-{:0>2} {:0>2}:{}{}{}".format(*found.groups())
            return datetime.fromisoformat(padded.upper()).timestamp()
    raise GinError(
        N_('"{text}" is not a time: write 20:00, 2027-01-31 20:00, or +15 for minutes from now'),
        text=excerpt(typed),
    )


def _normalized(typed: str) -> str:
    """Empty if it is too long. A space between two numbers is kept, so that they are not read as one."""
    words = normalize_typed(typed).lower().split() if len(typed) <= _MAX_TYPED else []
    return re.sub(" ?([+:]) ?", r"\1", re.sub(DASH, "-", " ".join(words)))


def _seconds(count: str, unit: str) -> int:
    return int(count) * _UNITS[unit[0]]
