"""How far the coach can be trusted: `python -m tools.benchmarks.coach`. It needs the train extra."""

import argparse
import gc
import sys

from tools.benchmarks.coach.compiled_features import compiled_features
from tools.benchmarks.coach.moves import single_moves
from tools.benchmarks.coach.players import luck, ranking
from tools.benchmarks.coach.sample import LEVELS, graded_against_master, reviewed_pairings
from tools.benchmarks.coach.speed import speed
from tools.benchmarks.figures import report

# Master loses nothing and ties with itself, so a few matches do for it.
_SHARES = dict.fromkeys(LEVELS, 1.0) | {"master": 0.05}


def accuracy(seed, matches):
    def counts(usual):
        return {level: max(round(usual * share), 2) for level, share in _SHARES.items()}

    graded = {level: graded_against_master(level, seed, count) for level, count in counts(matches).items()}
    reviewed = reviewed_pairings(seed, matches * 2 // 3)
    yield from single_moves([case for cases, _ in graded.values() for case in cases] + reviewed.cases, seed)
    yield from ranking(graded, seed, counts(3 * matches))
    yield from luck(reviewed.totals)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="the losses were fitted on seed 1")
    parser.add_argument(
        "--matches", type=int, default=90, help="graded for each level; the rest scales with it"
    )
    parser.add_argument("--speed", action="store_true", help="only time a review")
    options = parser.parse_args()
    # Searching a hundred thousand kept positions for cycles would be much of the run.
    gc.disable()
    with compiled_features():
        return report(speed(), () if options.speed else accuracy(options.seed, options.matches))


if __name__ == "__main__":
    sys.exit(main())
