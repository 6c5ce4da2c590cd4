"""What the fuzz tests share. GINTUI_FUZZ=N makes them try N times as many inputs."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import wraps
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gintui.engine.cards import DECK
from gintui.text.phrases import explain, plain
from tests.fuzz.outcomes import FUZZ_FACTOR
from tests.support.club import Club

AWKWARD_WORDS = (
    *("", " ", "\0", "ann", "CAT", "ann\ufe0f", "\u3164", "e\u200b\u0301", "\ufdfa" * 3, "花子", "x" * 300),
    *("--help", "../ledger", "duel-", "{name}", "[/x]", "\x1b]0;x\x07", "'; --", "null", "[]", "{}", "self"),
)
texts = st.sampled_from(AWKWARD_WORDS) | st.text(max_size=20)
numbers = st.integers(-2, 6) | st.sampled_from([2**31, 2**63 - 1, -(2**63), 2**64 - 1])
cards = st.sampled_from([*map(str, DECK)])
_leaves = st.one_of(st.none(), st.booleans(), numbers, st.floats(), texts, cards)
values = st.recursive(
    _leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
places = st.integers(0, 2**16)
splices = st.tuples(places, st.integers(0, 3) | places, st.binary(max_size=6))


def fuzz(examples, **strategies):
    """For an async test."""
    # Shrinking would start thousands of servers.
    patient = settings(
        max_examples=examples * FUZZ_FACTOR, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )

    def decorate(test):
        @wraps(test)
        def run(**arguments):
            asyncio.run(asyncio.wait_for(test(**arguments), 60))

        return patient(given(**strategies)(run))

    return decorate


@asynccontextmanager
async def fresh_club():
    with tempfile.TemporaryDirectory() as home:
        club = Club(Path(home) / "server")
        try:
            yield club
        finally:
            await club.close()


def spliced(data, splice):
    place, cut, inserted = splice
    place %= len(data) + 1
    return data[:place] + inserted + data[place + cut :]


def with_one_value(tree, place, value):
    """A copy of nested lists and dicts, with one of the values inside replaced."""

    def slots(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from slots(node[key])

    found = list(slots(tree := deepcopy(tree)))
    node, key = found[place % len(found)]
    node[key] = value
    return tree


def is_clear(refusal):
    """One line that can be translated, with nothing in it for a terminal to obey."""
    words = plain(explain(refusal))
    return 0 < len(words) < 400 and not any(char < " " or "\x7f" <= char < "\xa0" for char in words)
