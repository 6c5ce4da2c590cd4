"""Seeded lines, from nearly right to noise. Each gets an answer in clean text, and none damages the save."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gintui.engine.cards import DECK
from gintui.plain.commands import GROUPS
from gintui.plain.line_input import LineSplitter
from gintui.plain.reader import read_card, read_command
from gintui.storage.load_match import load
from tests.fuzz.damage import retyped
from tests.fuzz.outcomes import FUZZ_FACTOR, fuzz
from tests.plain.listener import MATCH_ID, at_home
from tests.support.positions import POSITIONS

# The others end the match, leave it or load a network.
_LEFT_OUT = ("quit", "new", "home", "view", "resume", "resign", "hint", "review", "rematch", "set")
NAMES = [name for group in GROUPS.values() for name in group if name not in _LEFT_OUT]
WORDS = [
    *(
        "king of clubs",
        "ハートの13",
        "none",
        "1",
        "0",
        "-1",
        "9" * 40,
        "²",
        "٣",
        ":",
        "/",
        "+",
        "..",
        "{card}",
    ),
    *("\x1b[2J", "\x00", "\u202e", "\ufffd", "\u2028", "🂡", "7♠", "é" * 290, "target=5", "="),
]


@pytest.mark.parametrize("position", ["discard", "defence", "big_gin_in_hand", "two_people", "match_over"])
async def test_any_line_is_answered(folders, position):
    chance = Random(position)
    async with at_home(folders, POSITIONS[position]) as player:
        for _ in range(300 * FUZZ_FACTOR):
            name = chance.choice(NAMES) if chance.random() < 0.9 else chance.choice(WORDS)
            words = [
                chance.choice(chance.choice([WORDS, DECK])) for _ in range(chance.choice([0, 1, 1, 2, 5]))
            ]
            line = chance.choice([" ", " ", "\u3000", ""]).join(map(str, [name, *words]))
            assert await player.type(line), line
    assert all(line.isprintable() for line in player.lines)
    kept, began = load(folders.save_path(MATCH_ID)).match, POSITIONS[position].match
    assert kept.sheet.results[: len(began.sheet.results)] == began.sheet.results


@fuzz(60)
@given(st.sampled_from(["discard king of clubs", "d kc", "disc K C"]).flatmap(retyped))
def test_a_command_means_the_same_however_it_is_typed(line):
    name, rest = read_command(line, NAMES)
    assert (name, str(read_card(rest))) == ("discard", "KC")


@fuzz(60)
@given(st.lists(st.sampled_from([b"d", b"\r", b"\n", b"\r\n", b"\nq\r", b"\xe3"]), min_size=1))
def test_lines_are_the_same_however_they_arrive(chunks):
    splitter = LineSplitter()
    for chunk in (*chunks, b""):
        splitter.feed(chunk)
    assert list(splitter.lines) == b"".join(chunks).splitlines()


async def test_n_answers_no_however_it_is_typed(folders):
    async with at_home(folders, POSITIONS["discard"]) as player:
        answers = set()
        for line in ("no", "\ufeffN", "ｎ\u3000"):
            await player.type("resign")
            answers.add(await player.type(line))
        assert len(answers) == 1
