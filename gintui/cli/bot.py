"""`gintui bot`"""

import argparse
import sys
from random import Random

from gintui.bots.levels import ARENA_LEVELS, Level, find_level
from gintui.cli.lines import clipped_lines
from gintui.cli.output import error_text, show_json
from gintui.engine.errors import GinError
from gintui.play.arena.protocol import BYTES_TO_READ, is_too_long, read_request, write_request


def run(options: argparse.Namespace) -> int:
    level = find_level(options.level, ARENA_LEVELS)
    level.prepare()
    for line in clipped_lines(sys.stdin.buffer, BYTES_TO_READ, b"\n") if sys.stdin else ():
        if line.strip() or is_too_long(line):
            show_json(_reply(level, line))
    return 0


def _reply(level: Level, line: bytes) -> dict[str, str]:
    try:
        view = read_request(line)
    except GinError as error:
        return {"error": error_text(error)}
    # The same position gets the same answer, however its request was spelled.
    return {"move": str(level.choose(view, Random(write_request(view))))}
