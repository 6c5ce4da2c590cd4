"""The manual's pages on the bots and the coach, against the code."""

import re
import shlex

import pytest

from gintui.bots.levels import ARENA_LEVELS
from gintui.bots.network.weights import BELIEF_SIZES, VALUE_SIZES
from gintui.bots.training.opponents import Exploration, Mix
from gintui.bots.training.targets import LAMBDA
from gintui.cli.parser import build_parser
from gintui.review.grading import _HALF_REAL_GAP, _NETWORK_ERRORS
from gintui.review.results import CLEAR_ERRORS
from tests.support.matches import ROOT

BOTS, TRAINING, ACCURACY = (
    (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("bots", "training", "coach-accuracy")
)


@pytest.mark.parametrize(
    ("page", "command"), [(BOTS, "arena"), (TRAINING, "train")], ids=["bots", "training"]
)
def test_the_example_commands_are_understood(page, command):
    examples = re.findall(r"^\S*gintui ([^`\n]*)", page, re.M)
    assert {build_parser().parse_args(shlex.split(words)).command for words in examples} == {command}


def test_every_level_is_described():
    assert [level for level in ARENA_LEVELS if f"\n| `{level}` | " not in BOTS.partition("## ")[0]] == []


def test_the_stated_numbers_are_those_in_the_code():
    usual, mix = Exploration(), Mix()
    stated = (
        *("-".join(map(str, sizes)) for sizes in (BELIEF_SIZES, VALUE_SIZES)),
        f"noise of {usual.noise} points, {usual.random_moves:.1%} of moves",
        f"{usual.declined_knocks:.0%} of knocks and {usual.declined_gins:.0%} of gins",
        *(f"{share:.0%} " for share in (mix.simple, mix.quick_knocker, mix.careless)),
        f"TD({LAMBDA})",
    )
    assert [each for each in stated if each not in TRAINING] == []
    assert f"(g + {_HALF_REAL_GAP} e)" in ACCURACY
    assert f"{CLEAR_ERRORS} times its error" in ACCURACY
    for row in zip(*_NETWORK_ERRORS[::-1], strict=True):
        assert " | ".join(map(str, row)) in ACCURACY


def test_the_files_of_the_code_exist():
    files = {path.name for path in (ROOT / "gintui").rglob("*.py")}
    named = set(re.findall(r"(\w+\.py)`", TRAINING))
    assert named
    assert named <= files
