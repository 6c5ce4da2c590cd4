"""The number of fuzz examples, and the checks on an error message."""

import os

from hypothesis import HealthCheck, event, settings

from gintui.text.phrases import Reason, explain, plain

LONGEST_REFUSAL = 400
FUZZ_FACTOR = int(os.environ.get("GINTUI_FUZZ", "1"))


def fuzz(examples):
    """The examples of one test share its folders, so each must write every file that it reads."""
    return settings(
        max_examples=examples * FUZZ_FACTOR,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )


def assert_clear(error):
    for words in (plain(explain(error)), plain(explain(Reason.of(error)))):
        assert 0 < len(words) <= LONGEST_REFUSAL
        assert all(char.isprintable() or not char.isascii() for char in words)
        words.encode()
    assert str(error)


def attempt(read, *arguments, refusal):
    """What was read, or None after a clear refusal of this type."""
    try:
        result = read(*arguments)
    except refusal as error:
        assert_clear(error)
        event(f"{read.__name__} refused")
        return None
    event(f"{read.__name__} accepted")
    return result
