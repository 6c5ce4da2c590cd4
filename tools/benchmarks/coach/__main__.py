"""How far the coach can be trusted: `python -m tools.benchmarks.coach`. It needs the deep extra."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from gintui.bots.cores import usable_cores
from tools.benchmarks.coach.cases import measure_match
from tools.benchmarks.coach.moves import mean_losses
from tools.benchmarks.coach.players import LEVELS, luck, ranking
from tools.benchmarks.coach.sampler import sampler_bias
from tools.benchmarks.coach.speed import speed
from tools.benchmarks.coach.typed import typed_positions
from tools.benchmarks.coach.verdicts import single_verdicts
from tools.benchmarks.figures import report

_PARTS = ("speed", "sampler", "typed", "verdicts")


def accuracy(seed, count, checkpoints):
    tasks = [(level, seed, number, checkpoints) for number in range(count) for level in LEVELS]
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        matches = list(pool.map(measure_match, *zip(*tasks, strict=True)))
    cases = [case for match in matches for case in match.cases]
    yield from single_verdicts(cases)
    yield from mean_losses(cases)
    yield from ranking(matches)
    yield from luck(matches)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=_PARTS, nargs="+", default=_PARTS)
    parser.add_argument("--seed", type=int, default=4, help="the coach was fitted on seeds 1 to 3")
    parser.add_argument("--matches", type=int, default=50, help="for each level")
    parser.add_argument("--positions", type=int, default=4000, help="for the sampler")
    parser.add_argument("--checkpoints", type=Path, help="a folder to keep each match's measurements in")
    options = parser.parse_args()
    parts = {
        "speed": speed(),
        "sampler": sampler_bias(options.seed, options.positions),
        "typed": typed_positions(options.seed, 80),
        "verdicts": accuracy(options.seed, options.matches, options.checkpoints),
    }
    return report(*(parts[name] for name in options.only))


if __name__ == "__main__":
    sys.exit(main())
