"""`gintui bot`"""

import argparse
import sys
from collections.abc import Iterator
from random import Random

from gintui.bots.levels import ARENA_LEVELS, Level, find_level
from gintui.cli.output import show_json, worded
from gintui.engine.errors import N_, GinError
from gintui.play.arena.protocol import MOST_BYTES_A_LINE, read_request, write_request


def run(options: argparse.Namespace) -> int:
    level = find_level(options.level.strip().lower(), ARENA_LEVELS)
    level.prepare()
    for line in _lines():
        try:
            show_json({"move": _answer(level, line)})
        except GinError as error:
            show_json({"error": worded(error)})
    return 0


def _answer(level: Level, line: bytes) -> str:
    if len(line) > MOST_BYTES_A_LINE:
        raise GinError(N_("A request may have {most} bytes at most"), most=MOST_BYTES_A_LINE)
    view = read_request(line)
    # The same position gets the same answer, however its request was spelled.
    return str(level.choose(view, Random(write_request(view))))


def _lines() -> Iterator[bytes]:
    """Those that are not blank. Of one that is too long, only enough to show it."""
    while sys.stdin and (line := sys.stdin.buffer.readline(MOST_BYTES_A_LINE + 1)):
        rest = line
        while len(rest) > MOST_BYTES_A_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MOST_BYTES_A_LINE + 1)
        if line.strip():
            yield line
