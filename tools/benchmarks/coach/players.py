"""Whole players: does loss rank them as their results do, and does their luck average zero?"""

from itertools import combinations

from gintui.engine.scoring import SEATS
from gintui.review.results import Totals
from tools.benchmarks.coach.estimates import ratio
from tools.benchmarks.coach.matches import points_of
from tools.benchmarks.coach.sample import against_master
from tools.benchmarks.figures import Figure


def ranking(graded, seed, shuffles):
    """`graded` and `shuffles` are by level. Each shuffle is played from both seats."""
    losses, deficits = {}, {}
    for level, (cases, deals) in graded.items():
        loss = ratio(
            [(case.match, case.verdict.loss, 0) for case in cases]
            + [(shuffle, 0, count) for shuffle, count in deals.items()]
        )
        yield Figure(f"Loss a deal: {level}", loss.mean, "pts", detail=_detail(loss, sum(deals.values())))
        points, wins = _results(level, seed, shuffles[level])
        lead, rate = ratio(points), ratio(wins)
        detail = _detail(lead, sum(count for *_, count in points))
        detail += f"; wins {100 * rate.mean:.1f} ± {100 * rate.margin:.1f}% of {len(wins)} matches"
        yield Figure("  really behind master, a deal", 0 - lead.mean, "pts", detail=detail)
        losses[level], deficits[level] = loss.mean, -lead.mean
    swapped = sum((losses[a] < losses[b]) != (deficits[a] < deficits[b]) for a, b in combinations(graded, 2))
    yield Figure("Pairs of levels out of order", swapped, "", 0)


def luck(totals):
    for (first, second), matches in totals.items():
        mean = ratio((shuffle, deal.luck, 1) for shuffle, deals in matches.items() for deal in deals)
        detail = f"{mean.mean:.2f} {_detail(mean, sum(map(len, matches.values())))}"
        yield Figure(
            f"Luck a deal: {first} against {second}", abs(mean.mean), "pts", round(mean.margin, 2), detail
        )
    matches = [deals for matches in totals.values() for deals in matches.values()]
    for name, runs in (("deal", [[deal] for deals in matches for deal in deals]), ("match", matches)):
        within = sum(abs(total.luck) <= total.luck_range for total in map(Totals.of, runs))
        yield Figure(
            f"Luck of a {name} within its range", 100 * within / len(runs), "%", detail=f"of {len(runs)}"
        )


def _results(level, seed, shuffles):
    points, wins = [], []
    for seat in SEATS:
        for shuffle, match in against_master(level, seed, range(shuffles), seat).items():
            results = match.sheet.results
            points.append((shuffle, sum(points_of(seat, result) for result in results), len(results)))
            wins.append((shuffle, match.winner == seat, 1))
    return points, wins


def _detail(estimate, deals):
    return f"± {estimate.margin:.2f}, {deals} deals"
