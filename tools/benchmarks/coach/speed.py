"""The time to review a usual match, in a new process so that loading numpy and the weights counts."""

import subprocess
import sys
from statistics import median

from tests.support.matches import ROOT
from tools.benchmarks.figures import Figure

_REVIEW = """
import time, gintui
match = gintui.load("saves/standard.json").match
began, used = time.perf_counter(), time.process_time()
from gintui.review.deal_review import review_deal
for number in range(1, len(match.deals) + 1):
    review_deal(match, number)
print(time.perf_counter() - began, time.process_time() - used)
"""


def speed():
    runs = (subprocess.check_output([sys.executable, "-c", _REVIEW], cwd=ROOT) for _ in range(5))
    seconds, used = zip(*(map(float, run.split()) for run in runs), strict=True)
    detail = f"median {median(seconds):.2f}, with {median(used):.2f} of processor time"
    yield Figure("Review of a match, slowest of five", max(seconds), "s", 2, detail)
