"""What an organiser types: a tournament's name, its starting time and its clock."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gintui import GinError
from gintui.play import clock
from gintui.play.clock import DAY, TimeControl
from gintui.play.club.tournaments import MAX_DAYS_AHEAD, MAX_NAME, checked_name, checked_start
from gintui.play.club.typed_times import parse_clock, parse_start
from tests.fuzz.damage import edited, retyped, scraps
from tests.fuzz.outcomes import attempt, fuzz

NOW = datetime(2030, 3, 8, 19, 30, tzinfo=UTC).timestamp()
MINUTES_AHEAD = {
    "now": 0,
    "+15": 15,
    "2 h": 120,
    "20:00": 30,
    "2030-03-09 9:00": 810,
    "2030-3-9 09:00": 810,
    "2030/03/09 09:00": 810,
    "2030-03-08T21:00+01:00": 30,
    "2030-03-08 20:00Z": 30,
}
CLOCKS = {"30s+3m": TimeControl(30, 180), "1 min + 5 min": TimeControl(60, 300), "2d": TimeControl(2 * DAY)}
pieces = scraps | st.sampled_from([*"0129:+-/TZWsmhd", "24", "60", "9999", "0000", "-23:59"])


@pytest.fixture(autouse=True)
def evening(monkeypatch):
    monkeypatch.setattr("gintui.play.clock.time", lambda: NOW)


@fuzz(100)
@given(st.sampled_from([*MINUTES_AHEAD]).flatmap(lambda typed: edited(typed, pieces)) | st.text())
def test_a_start_is_within_the_limit_or_clearly_refused(typed):
    starts = attempt(parse_start, typed, refusal=GinError)
    if starts is not None and attempt(checked_start, starts, refusal=GinError):
        assert NOW - 60 <= starts <= NOW + MAX_DAYS_AHEAD * DAY


@fuzz(100)
@given(st.sampled_from([*CLOCKS]).flatmap(lambda typed: edited(typed, pieces)) | st.text())
def test_a_clock_is_within_the_limits_or_clearly_refused(typed):
    if control := attempt(parse_clock, typed, refusal=GinError):
        assert clock.MIN_TURN_SECONDS <= control.turn_seconds <= clock.MAX_TURN_SECONDS
        assert parse_clock(f"{control.turn_seconds}s+{control.reserve_seconds}s") == control


@fuzz(100)
@given(st.sampled_from([*MINUTES_AHEAD]), st.sampled_from([*CLOCKS]), st.data())
def test_times_mean_the_same_however_they_are_typed(start, control, data):
    assert parse_start(data.draw(retyped(start))) == NOW + 60 * MINUTES_AHEAD[start]
    assert parse_clock(data.draw(retyped(control))) == CLOCKS[control]


@pytest.mark.parametrize("typed", ["+1 5", "1 9:45", "2030-03-09", "2030-03-09+01:00", "03/09/2030 20:00"])
def test_a_start_that_could_mean_two_things_is_refused(typed):
    with pytest.raises(GinError, match="is not a time"):
        parse_start(typed)


@fuzz(100)
@given(edited("Club night 花子") | st.text())
def test_a_name_is_short_plain_text_or_clearly_refused(typed):
    if name := attempt(checked_name, typed, refusal=GinError):
        assert (len(name) <= MAX_NAME, checked_name(name)) == (True, name)
        assert not any(char < " " or "\x7f" <= char < "\xa0" for char in name)
        name.encode()
