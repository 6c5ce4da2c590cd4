"""Random keys, clicks, pastes, resizes and kills: `python -m tools.monkey --events 100000 --seed 1`.

It fails on a crash, a dead end, a screen that does not answer, a save that fails `gintui check`, or a move
that was shown and then lost. A long run also fails if it never reached some screen in some language.
"""

import argparse
import gc
import os
import shutil
import sys
import tempfile
import time
import traceback
from functools import lru_cache
from pathlib import Path

from gintui.review import deal_review
from tools.monkey.coverage import Coverage
from tools.monkey.episode import Episode, NoAnswer
from tools.monkey.headless import Headless
from tools.monkey.on_terminal import OnTerminal
from tools.monkey.served import Served

# Starting a real process costs as much as a hundred events.
_STAGES = (Headless, Served, OnTerminal, *(Headless, Headless, Served) * 10)
_LONG_RUN = 20_000


def _options():
    parser = argparse.ArgumentParser(prog="python -m tools.monkey", description=__doc__)
    parser.add_argument("--events", type=int, default=_LONG_RUN)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--episode", type=int, help="run only this one")
    parser.add_argument("--length", type=int, default=200, help="the events in an episode")
    parser.add_argument("--bound", type=float, default=20, help="the seconds in which a screen must answer")
    return parser.parse_args()


def _passes(number, options, coverage):
    """The folder of a failed episode is kept."""
    root, stage = Path(tempfile.mkdtemp(prefix="gintui-monkey-")).resolve(), _STAGES[number % len(_STAGES)]
    episode = Episode(f"{options.seed}/{number}", stage, root, coverage, options.bound)
    try:
        episode.run(options.length)
    except (Exception, NoAnswer):  # noqa: BLE001 (whatever it is, the next episode still runs)
        rerun = f"python -m tools.monkey --seed {options.seed} --episode {number} --length {options.length}"
        _say(f"FAILED ({stage.NAME}, files in {root}): {rerun}", *episode.trail, traceback.format_exc())
        return False
    shutil.rmtree(root)
    return True


def _say(*lines):
    # An app that was broken off may still hold the usual stream.
    print(*lines, sep="\n", file=sys.__stdout__, flush=True)


def main():
    options, coverage, began, failed = _options(), Coverage(), time.monotonic(), []
    numbers = range(-(-options.events // options.length)) if options.episode is None else [options.episode]
    # Many episodes open the same few matches, and a review is a pure function.
    deal_review.review_deal = lru_cache(2048)(deal_review.review_deal)
    gc.freeze()
    gc.set_threshold(50_000)
    for number in numbers:
        if not _passes(number, options, coverage):
            failed.append(number)
        if number % 5 == 4 or number == numbers[-1]:
            cost = 1000 * sum(os.times()[:4]) / max(coverage.events, 1)
            progress = f"{coverage.events} events, {len(failed)} failed, {time.monotonic() - began:.0f} s"
            _say(f"episode {number}: {progress}, {cost:.1f} ms of CPU an event")
        if number % 10 == 9 and (missed := coverage.never_reached()):
            _say(f"not yet reached: {', '.join(missed)}")
    missed = coverage.never_reached() if len(numbers) * options.length >= _LONG_RUN else []
    _say(coverage)
    if missed:
        _say(f"FAILED: never reached {', '.join(missed)}")
    _say(f"seed {options.seed}: " + (f"episodes {failed} FAILED" if failed else "no episode failed"))
    return int(bool(failed or missed))


if __name__ == "__main__":
    sys.exit(main())
