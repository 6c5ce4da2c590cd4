"""The time of a move, a review, a rollout and a deep review, on `saves/standard.json`."""

import os
import subprocess
import sys
import tempfile
from random import Random
from statistics import fmean, median, quantiles
from time import perf_counter, process_time

from gintui import load
from gintui.bots.network.analysis import analyse
from gintui.bots.rollouts.rollout import Plan, roll_out
from gintui.engine.decision import Phase
from gintui.engine.match import positions
from tests.support.matches import ROOT
from tools.benchmarks.figures import Figure

_MATCH, _CLOSE = ROOT / "saves" / "standard.json", 3


def speed():
    seconds = [_review() for _ in range(5)]
    yield Figure("Review of a match, slowest of five", max(seconds), "s", 3, f"median {median(seconds):.2f}")
    yield _rollouts()
    yield Figure("Deep review of a match", _review("--deep"), "s", 75)


def _review(*flags):
    """In a new process, so that loading numpy and the weights counts, and with no rollouts kept."""
    with tempfile.TemporaryDirectory() as home:
        began, command = perf_counter(), [sys.executable, "-m", "gintui", "review", _MATCH, *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"GINTUI_HOME": home})
        return perf_counter() - began


def _rollouts():
    """Of the best two or three moves that are within 3 points of each other."""
    match, seconds = load(_MATCH).match, []
    steps = [step for number in range(1, len(match.deals) + 1) for step in positions(match, number)[:-1]]
    for step in Random(1).sample(steps, 60):
        view = step.view(step.turn)
        if view.phase is Phase.DEFEND:
            continue
        points = {move: value.points for move, value in analyse(view).moves.items()}
        close = [move for move in points if points[move] > max(points.values()) - _CLOSE]
        if close[1:]:
            began = process_time()
            list(roll_out([view], sorted(close, key=points.get)[-3:], Plan(), seed=1, threads=1))
            seconds.append(process_time() - began)
    # The first also loads the compiled code.
    low, middle, high = quantiles(seconds[1:])
    detail = (
        f"mean {fmean(seconds[1:]):.2f}, quartiles {low:.2f} and {high:.2f}, {len(seconds) - 1} positions"
    )
    return Figure("Rollout to an error of 0.3, median", middle, "s", 1.5, detail)
