"""One player against another, far faster than the arena. It needs the train extra."""

import argparse
from concurrent.futures import ThreadPoolExecutor

import torch

from gintui import Rules
from tools.benchmarks.estimates import ratio
from tools.benchmarks.strength.matches import SHUFFLES_AT_ONCE, play_matches
from tools.benchmarks.strength.players import player


def contest(players, rules, games, seed, jobs):
    """The first player's share of the games, and its lead in points a deal."""
    parts = range(0, games // 2, SHUFFLES_AT_ONCE)
    wins, points = [], []

    def play(first):
        return play_matches(players, rules, (seed, first), min(SHUFFLES_AT_ONCE, games // 2 - first))

    with ThreadPoolExecutor(jobs) as pool:
        for first, sheets in zip(parts, pool.map(play, parts), strict=True):
            for index, sheet in enumerate(sheets):
                shuffle = first + index % (len(sheets) // 2)
                lead = sum(result.points_for(0) for result in sheet.results)
                wins.append((shuffle, sheet.winner == 0, 1))
                points.append((shuffle, lead, len(sheet.results)))
    return ratio(wins), ratio(points)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2, help="master, expert, casual, baseline, or a file of weights")
    parser.add_argument("--rules", nargs="+", default=["eaai"])
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    torch.set_num_threads(1)
    players = list(map(player, options.players))
    for preset in options.rules:
        wins, points = contest(players, Rules(preset), options.games, options.seed, options.jobs)
        print(
            f"{' against '.join(options.players)}, {preset}, {options.games} games: "
            f"{100 * wins.mean:.1f}% ± {100 * wins.margin:.1f}, "
            f"{points.mean:+.2f} ± {points.margin:.2f} a deal",
            flush=True,
        )


if __name__ == "__main__":
    main()
