"""Reviews one finished deal: the cost of each move, and the luck of the cards."""

from gintui.bots.network.evaluator import Evaluator
from gintui.engine.decision import Phase
from gintui.engine.match import Match, positions
from gintui.engine.moves import Verb
from gintui.review.luck import luck_of_a_draw, luck_of_the_deal
from gintui.review.move_costs import advise
from gintui.review.results import DealReview, Verdict
from gintui.storage.saved_match import Moment


def review_deal(match: Match, number: int, practice: Moment | None = None) -> DealReview:
    """Skips the moves and cards that a practice match copied."""
    steps = positions(match, number)
    copied = practice.move if practice and practice.deal == number else 0
    lucks = [] if copied else [luck_of_the_deal(steps[0])]
    verdicts = []
    for index, move in list(enumerate(match.deals[number - 1].moves))[copied:]:
        position = steps[index]
        assert position.turn is not None
        view = position.view(position.turn)
        # A draw's luck and its verdict share the belief, which is slow to form.
        evaluator = Evaluator.of(view) if move.verb is Verb.DRAW else None
        if evaluator:
            lucks.append(luck_of_a_draw(position, evaluator))
        if view.phase is not Phase.STOCK_ONLY:
            advice = advise(view, move, evaluator)
            verdicts.append(Verdict(index + 1, advice.option(move), advice))
    luck, variance = sum(each.points for each in lucks), sum(each.variance for each in lucks)
    return DealReview(number, tuple(verdicts), luck, variance, match.sheet.results[number - 1].points_for(0))
