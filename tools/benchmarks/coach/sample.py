"""The matches that are measured, and what the coach makes of them."""

from typing import NamedTuple

from gintui.engine.decision import Phase
from gintui.engine.match import positions
from gintui.engine.scoring import SEATS
from gintui.review.deal_review import review_deal
from gintui.review.move_costs import advise
from gintui.review.results import Verdict
from tools.benchmarks.coach.matches import SIMULATED_MASTER, play_matches
from tools.benchmarks.coach.playouts import Case

LEVELS = ("master", "expert", "casual", "baseline", "beginner")
PAIRINGS = (("beginner", "master"), ("casual", "expert"), ("baseline", "casual"))


class Reviewed(NamedTuple):
    cases: list
    totals: dict
    """By pairing and then by shuffle, the first player's totals for each deal."""


def against_master(level, seed, numbers, seat):
    """Every level meets the same shuffles."""
    players = (SIMULATED_MASTER, level) if seat else (level, SIMULATED_MASTER)
    return play_matches(players, [f"{seed} {number}" for number in numbers])


def graded_against_master(level, seed, matches):
    """The level's decisions, and the number of deals of each shuffle. Luck is left out, for speed."""
    cases, deals = [], {}
    for seat in SEATS:
        for shuffle, match in against_master(level, seed, range(seat, matches, 2), seat).items():
            deals[shuffle] = len(match.deals)
            for number, deal in enumerate(match.deals, 1):
                for index, (step, move) in enumerate(zip(positions(match, number), deal.moves, strict=False)):
                    if step.turn == seat and step.current.phase is not Phase.STOCK_ONLY:
                        advice = advise(step.view(seat), move)
                        cases.append(
                            Case(step, Verdict(index + 1, advice.option(move), advice), level, shuffle)
                        )
    return cases, deals


def reviewed_pairings(seed, matches):
    """No shuffle is played twice: swapping the seats would cancel the luck that is to be measured."""
    reviewed = Reviewed([], {pairing: {} for pairing in PAIRINGS})
    for pairing in PAIRINGS:
        for seat, players in enumerate((pairing, pairing[::-1])):
            shuffles = [f"{seed} {pairing} {number}" for number in range(seat, matches, 2)]
            for shuffle, match in play_matches(players, shuffles).items():
                reviews = [review_deal(match, number) for number in range(1, len(match.deals) + 1)]
                reviewed.totals[pairing][shuffle] = [review.totals(seat) for review in reviews]
                for review in reviews:
                    steps = positions(match, review.number)
                    reviewed.cases.extend(
                        Case(steps[verdict.move - 1], verdict, players[verdict.seat], shuffle)
                        for verdict in review.verdicts
                    )
    return reviewed
