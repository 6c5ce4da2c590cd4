"""Speed and memory, each beside its peer in the same run: python -m tools.benchmarks

Needs the `test` and `bench` extras. Exits with 1 if a target is missed.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pyspiel

from gintui import deadwood, save
from gintui.engine.cards import DECK
from tests.support.commands import GINTUI
from tests.support.matches import ROOT
from tests.support.positions import POSITIONS
from tests.support.terminal import Terminal
from tools.benchmarks.figures import Figure, first_frame, report
from tools.benchmarks.saves import long_match, scaling

STARTS = 25
CURSOR_MOVES = 220
MANY_SAVES = 5000


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def solver():
    """Both are given a list of ten cards that neither has seen before."""
    chance, theirs = Random(1), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    ours_took, theirs_took = [], []
    for _ in range(15):
        numbered = [chance.sample(range(52), 10) for _ in range(20_000)]
        hands = [[DECK[number] for number in hand] for hand in numbered]
        ours_took.append(seconds(list, map(deadwood, hands)) / len(hands) * 1e6)
        theirs_took.append(seconds(list, map(theirs, numbered)) / len(hands) * 1e6)
        assert list(map(deadwood, hands)) == list(map(theirs, numbered))
    ours, peer = median(ours_took), median(theirs_took)
    yield Figure("deadwood, against OpenSpiel", ours / peer, "x", 1, f"{ours:.2f} and {peer:.2f} µs a hand")


def start_up(position):
    # As pip does on installing, and has done for Textual.
    compileall.compile_dir(ROOT / "gintui", quiet=1)
    empty = [sys.executable, Path(__file__).with_name("empty_app.py")]
    starts = {
        "empty": lambda: first_frame(b"ready", program=empty),
        "home": lambda: first_frame(b"New match"),
        "play": lambda: first_frame(b"Deadwood", "play"),
        "resume": lambda: first_frame(b"Deadwood", "resume", position),
    }
    rounds = [{name: start() for name, start in starts.items()} for _ in range(STARTS + 1)][1:]
    took = {name: min(each[name][0] for each in rounds) for name in starts}
    memory = {name: max(each[name][1] for each in rounds) for name in starts}
    for name in ("home", "play", "resume"):
        detail = f"at best {took[name]:.0f} and {took['empty']:.0f} ms"
        yield Figure(
            f"first frame of {name}, against an empty app",
            median(each[name][0] / each["empty"][0] for each in rounds),
            "x",
            1.3,
            detail,
        )
    most = max(memory.values())
    yield Figure("resident memory", most, "MB", 80, f"{most / memory['empty']:.2f} x an empty app")


def cursor(position, size):
    """From writing the key to the last byte of the answer."""
    label, chance = "x".join(map(str, size)), Random(2)
    with Terminal("resume", position, size=size) as terminal:
        terminal.wait_for("Deadwood")
        terminal.settle(0.5)
        took, sent = [], []
        for _ in range(CURSOR_MOVES):
            # At no fixed moment of Textual's frame timer.
            time.sleep(chance.uniform(0, 0.02))
            before, start = len(terminal.output), time.perf_counter()
            terminal.send("\x1b[C")
            assert terminal.read(5)
            end = time.perf_counter()
            while terminal.read(0.04):
                end = time.perf_counter()
            took.append((end - start) * 1000)
            sent.append(len(terminal.output) - before)
        before = len(terminal.output)
        terminal.settle(3)
        slow = quantiles(took, n=100)[98]
        yield Figure(f"cursor move at {label}, 99th percentile", slow, "ms", 16, f"median {median(took):.1f}")
        yield Figure(
            f"cursor move at {label}, most sent",
            max(sent),
            "bytes",
            1500,
            f"median {median(sent):.0f}",
        )
        yield Figure(f"idle for 3 s at {label}", len(terminal.output) - before, "bytes", 0)


def check(folder):
    took = {}
    for deals in (200, 2000):
        save(long_match(deals), folder / "long.json")
        command = [*GINTUI, "check", folder / "long.json"]
        took[deals] = min(seconds(subprocess.run, command, check=True, capture_output=True) for _ in range(3))
    detail = f"{took[2000]:.2f} and {took[200]:.2f} s"
    yield Figure("check of 2,000 deals, against 200", took[2000] / took[200], "x", 12, detail)


def many_saves(folder):
    """Real matches, a tenth of them unfinished. The first opening fills the caches."""
    full, empty = folder / "full", folder / "empty"
    (full / "saves").mkdir(parents=True)
    finished, unfinished = (
        (ROOT / "saves" / f"{name}.json").read_bytes() for name in ("standard", "unfinished")
    )
    for number in range(MANY_SAVES):
        (full / "saves" / f"{number:08x}.json").write_bytes(finished if number % 10 else unfinished)

    def at(home):
        return {"env": os.environ | {"GINTUI_HOME": str(home)}}

    def open_list(marker):
        with Terminal(**at(full)) as terminal:
            terminal.wait_for("Continue")
            while "▸ Matches" not in (before := terminal.text):
                terminal.send("\x1b[B")
                terminal.wait_until(lambda: terminal.text != before)
            start = time.perf_counter()
            terminal.send("\r")
            while marker not in terminal.text:
                assert terminal.read(30), terminal.text
            return time.perf_counter() - start

    everything = f"{MANY_SAVES} of {MANY_SAVES}"
    cold_home = first_frame(b"New match", **at(full))[0]
    cold_list = open_list(everything)
    rounds = [
        (first_frame(b"Continue", **at(full))[0], first_frame(b"New match", **at(empty))[0])
        for _ in range(STARTS)
    ]
    took, peer = map(min, zip(*rounds, strict=True))
    yield Figure(
        "home with 5,000 saves, against none",
        median(full / none for full, none in rounds),
        "x",
        1.2,
        f"at best {took:.0f} and {peer:.0f} ms",
    )
    yield Figure("the list of 5,000, slowest of five", max(open_list(everything) for _ in range(5)), "s", 1)
    yield Figure("home with 5,000 saves and no cache", cold_home, "ms", detail="one run")
    yield Figure("the whole list with no cache", cold_list, "s", detail="usable meanwhile")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, position = Path(name), Path(name) / "position.json"
        os.environ.update(GINTUI_HOME=str(folder / "home"), TERM="xterm-256color")
        save(POSITIONS["discard"], position)
        return report(
            solver(),
            start_up(position),
            cursor(position, (80, 24)),
            cursor(position, (160, 48)),
            check(folder),
            many_saves(folder),
            scaling(folder),
        )


if __name__ == "__main__":
    sys.exit(main())
