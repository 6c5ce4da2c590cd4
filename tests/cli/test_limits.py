"""Each documented limit, at it and just past it. The settings and the solver have their own tests."""

import json
import re
import resource
import shlex
import subprocess
import sys

import pytest

from gintui import load
from gintui.cli.parser import build_parser
from gintui.engine.cards import spell
from gintui.play.arena.protocol import write_request
from tests.support.commands import GINTUI, run_here, run_in_subprocess
from tests.support.matches import DEFENDER, KNOCK, KNOCKER, case, dealt, stacked_deck
from tests.support.terminal import Terminal

MEGABYTE = 2**20
MEMORY = 64 * MEGABYTE
BONUSES = ("gin_bonus", "undercut_bonus", "big_gin_bonus", "game_bonus", "box_bonus")
RANGES = {"target": (1, 1000), "knock_limit": (0, 10)} | dict.fromkeys(BONUSES, (0, 1000))


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def with_fields(**fields):
    return json.dumps(case("gin") | fields)


def with_player(**fields):
    return with_fields(players=[{"name": "North", "kind": "bot"} | fields] * 2)


def nested_lists(depth):
    return json.loads("[" * depth + "]" * depth)


def with_deals(count):
    """Each is a tie, worth nothing, so the match never ends."""
    deck = spell(stacked_deck(KNOCKER, "5S 6S 7S KS KH KD KC AS 3S 4H"))
    deal = {"dealer": 1, "deck": deck, "moves": ["take", KNOCK, "defend: 5S 6S 7S / KS KH KD KC"]}
    return with_fields(rules={"undercut_bonus": 0, "next_dealer": "winner"}, deals=[deal] * count)


SAVE_LIMITS = {
    "size": (lambda size: with_fields().ljust(size), 5 * MEGABYTE, "limit of 5 MB"),
    "deals": (with_deals, 2000, "2001 deals are over the limit"),
    "name": (lambda length: with_player(name="北" * length), 40, "limit of 40 characters"),
    "level": (lambda length: with_player(level="x" * length), 40, "limit of 40 characters"),
    "title": (lambda length: with_fields(title="北" * length), 40, "limit of 40 characters"),
    "nesting": (lambda depth: with_fields(note=nested_lists(depth - 1)), 100, "too deeply"),
    "seed": (lambda digits: with_fields(seed="f" * digits), 64, "64 hexadecimal digits"),
    "version": (lambda version: with_fields(version=version), 1, "format version 2"),
}


def test_a_save(tmp_path):
    files = []
    for name, (file_with, limit, _words) in SAVE_LIMITS.items():
        for size in (limit, limit + 1):
            files.append(tmp_path / f"{name}-{size}.json")
            files[-1].write_text(file_with(size))
    ran = run_in_subprocess("check", *files, "--json", preexec_fn=cap_memory)
    assert (ran.status, [report["ok"] for report in ran.objects]) == (1, [True, False] * len(SAVE_LIMITS))
    for line, file, (*_, words) in zip(ran.err.splitlines(), files[1::2], SAVE_LIMITS.values(), strict=True):
        assert line.startswith(f"gintui: {file}: ")
        assert words in line


@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
def test_a_match_starts_with_every_rule_at_its_limit(end, folders):
    settings = [f"--set={key}={ends[end]}" for key, ends in RANGES.items()]
    with Terminal("play", *settings, "--seed", ("-" + "9" * 4300, "9" * 4300)[end]) as terminal:
        terminal.wait_until(lambda: any(folders.saves.glob("[!.]*.json")))
    (path,) = folders.saves.glob("[!.]*.json")
    assert all(getattr(load(path).match.rules, key) == ends[end] for key, ends in RANGES.items())


@pytest.mark.parametrize("key", RANGES)
def test_a_rule_past_its_limit(key, capsys):
    low, high = RANGES[key]
    for value in (low - 1, high + 1):
        ran = run_here(capsys, "play", "--set", f"{key}={value}")
        assert ran.refused_with(f"{key} must be a whole number from {low} to {high}, not {value}")


@pytest.mark.parametrize(
    ("command", "option", "low", "high"),
    [
        ("arena casual casual", "games", 1, 10**9),
        ("arena casual casual", "jobs", 1, 256),
        ("train folder", "deals", 1, 10**9),
        ("train folder", "seed", 0, 10**9),
    ],
)
def test_an_option(command, option, low, high, capsys):
    parser = build_parser()
    for value in (low, high):
        assert vars(parser.parse_args([*command.split(), f"--{option}={value}"]))[option] == value
    for value in (low - 1, high + 1):
        with pytest.raises(SystemExit, match="2"):
            parser.parse_args([*command.split(), f"--{option}={value}"])
        assert f"must be a number from {low} to {high}" in capsys.readouterr().err


def test_more_jobs_than_the_system_allows():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (10, 10))

    ran = run_in_subprocess("arena", "baseline", "baseline", "--jobs", 8, preexec_fn=few_files)
    assert ran.refused_with("Cannot start 8 jobs: Too many open files")


def test_the_hands_and_lines_of_solve(capsys):
    eleven_melded = "AS AH AD AC / 5D 6D 7D 8D / JS JH JD"
    questions = {
        KNOCKER[3:]: "not 9",
        KNOCKER: None,
        f"{KNOCKER} KC": None,
        f"{KNOCKER} KC KS": "not 12",
        f"{DEFENDER} vs {eleven_melded}": None,
        f"{DEFENDER} vs {eleven_melded} JC": "11 cards at most",
        KNOCKER.ljust(1000): None,
        KNOCKER.ljust(1001): "1000 characters at most",
    }
    ran = run_here(capsys, "solve", "-", "--json", stdin="\r\n".join(questions).encode())
    for answer, words in zip(ran.objects, questions.values(), strict=True):
        assert words in answer["error"] if words else "deadwood" in answer


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_the_line_of_a_request(ending, capsys):
    request = write_request(dealt().view(0)).strip()
    lines = (request.ljust(100_000), request.ljust(100_001), request.rjust(200_000), request)
    ran = run_here(capsys, "bot", "baseline", stdin=ending.join(lines))
    assert [reply.get("error") for reply in ran.objects] == [
        None,
        *["A request may have 100000 bytes at most"] * 2,
        None,
    ]


@pytest.mark.parametrize(("size", "words"), [(100_000, "reported an error"), (100_001, "more than 100000")])
def test_the_line_of_a_reply(size, words, capsys):
    program = f"""import sys\nfor _ in sys.stdin: print('{{"error": "no"}}'.ljust({size}), flush=True)"""
    player = "cmd:" + shlex.join([sys.executable, "-S", "-c", program])
    assert words in run_here(capsys, "arena", player, "baseline", "--games", 1).out


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("input", 'solve - <"$0"'),
        ("input", 'bot baseline <"$0"'),
        ("input", 'check "$0"'),
        ("settings.toml", "saves"),
        ("summaries.cache", "saves"),
    ],
)
def test_a_file_larger_than_memory(name, command, folders):
    folders.data.mkdir()
    with (folders.data / name).open("wb") as file:
        file.truncate(MEMORY + MEGABYTE)
    line = f"exec {shlex.join(GINTUI)} {command}"
    done = subprocess.run(
        ["sh", "-c", line, file.name], preexec_fn=cap_memory, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout + done.stderr).count("\n") == 1
    assert command == "saves" or re.search("at most|over the limit", done.stdout + done.stderr)


def test_salvaging_deep_brackets_takes_little_memory():
    program = "from gintui.storage.salvage import *; assert not valid_beginning(b'[' * 900 + b'0,' * 80_000)"
    subprocess.run([sys.executable, "-c", program], preexec_fn=cap_memory, check=True, timeout=60)
