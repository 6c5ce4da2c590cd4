"""How many matches the club's ratings need to order bots of known strength. It needs the train extra.

Each pair of bots plays real matches in the compiled simulator. Clubs then draw their results from those.
"""

from itertools import combinations
from math import log10
from random import Random
from statistics import fmean

import torch

from gintui import Rules
from gintui.server.accounts.skill import Skill, after_a_match
from tools.benchmarks.strength.matches import play_matches
from tools.benchmarks.strength.players import player

BOTS = ("master", "expert", "casual", "baseline")
"""The strongest first."""
SHUFFLES, CLUBS, MEMBERS_OF_EACH = 500, 40, 4
MATCHES_EACH = (5, 10, 20, 50, 100, 200, 400)


def real_results():
    """For each pair, whether the first won, in each of its matches."""
    players = {name: player(name) for name in BOTS}
    return {
        pair: [
            sheet.winner == 0 for sheet in play_matches([*map(players.get, pair)], Rules(), (16, 0), SHUFFLES)
        ]
        for pair in combinations(BOTS, 2)
    }


def seasons(results, chance):
    """Yields the members and their skills after each number of matches in `MATCHES_EACH`."""
    members = [name for name in BOTS for _ in range(MEMBERS_OF_EACH)]
    skills = [Skill()] * len(members)
    for played in range(1, max(MATCHES_EACH) + 1):
        order = chance.sample(range(len(members)), len(members))
        for first, second in map(sorted, zip(order[::2], order[1::2], strict=True)):
            has_won = chance.choice(results.get((members[first], members[second]), (True, False)))
            winner, loser = (first, second) if has_won else (second, first)
            skills[winner], skills[loser] = after_a_match(skills[winner], skills[loser])
        if played in MATCHES_EACH:
            yield {name: skills[at * MEMBERS_OF_EACH :][:MEMBERS_OF_EACH] for at, name in enumerate(BOTS)}


def main():
    torch.set_num_threads(1)
    results, chance = real_results(), Random(1)
    stages = list(zip(*(seasons(results, chance) for _ in range(CLUBS)), strict=True))
    print("Pair | wins | true gap | gap at the end |", " | ".join(map(str, MATCHES_EACH)))
    for (strong, weak), wins in results.items():
        gaps = [
            [a.value - b.value for club in clubs for a in club[strong] for b in club[weak]]
            for clubs in stages
        ]
        share, ordered = fmean(wins), (f"{fmean(gap > 0 for gap in each):.0%}" for each in gaps)
        true_gap = 400 * log10(share / (1 - share))
        print(
            f"{strong}, {weak} | {share:.0%} | {true_gap:.0f} | {fmean(gaps[-1]):.0f} |", " | ".join(ordered)
        )
    for count, clubs in zip(MATCHES_EACH, stages, strict=True):
        means = [[fmean(skill.value for skill in club[name]) for name in BOTS] for club in clubs]
        in_order = fmean(each == sorted(each, reverse=True) for each in means)
        provisional = fmean(
            skill.rating.is_provisional for club in clubs for each in club.values() for skill in each
        )
        print(
            f"{count} matches each: levels in order in {in_order:.0%} of clubs; {provisional:.0%} provisional"
        )


if __name__ == "__main__":
    main()
