"""Whole players: does loss rank them as their results do, and does their luck average zero?"""

from itertools import combinations

from gintui.review.results import Totals
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure

# The strongest first, by their results against `master`, which loses nothing.
LEVELS = ("expert", "casual", "baseline", "beginner")


def ranking(matches):
    losses = []
    for level in LEVELS:
        deals = [(each.name, deal.loss, 1) for each in matches if each.level == level for deal in each.totals]
        loss = ratio(deals)
        losses.append(loss.mean)
        yield Figure(
            f"Loss a deal: {level}", loss.mean, "pts", detail=f"± {loss.margin:.2f}, {len(deals)} deals"
        )
    yield Figure("Pairs of levels out of order", sum(a > b for a, b in combinations(losses, 2)), "", 0)


def luck(matches):
    deals = [(each.name, deal.luck, 1) for each in matches for deal in each.totals]
    mean = ratio(deals)
    detail = f"{mean.mean:.2f} ± {mean.margin:.2f}, {len(deals)} deals"
    yield Figure("Luck a deal", abs(mean.mean), "pts", round(mean.margin, 2), detail)
    whole = [each.totals for each in matches]
    for name, runs in (("deal", [[deal] for totals in whole for deal in totals]), ("match", whole)):
        within = sum(abs(total.luck) <= total.luck_range for total in map(Totals.of, runs))
        yield Figure(
            f"Luck of a {name} within its range", 100 * within / len(runs), "%", detail=f"of {len(runs)}"
        )
