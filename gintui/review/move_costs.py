"""Computes the cost in points of each legal move, using only the mover's view."""

from gintui.bots.network.analysis import analyse
from gintui.bots.network.stakes import size_of_stakes
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import by_seat, score_knock
from gintui.engine.view import View
from gintui.review.grading import network_error, ranked
from gintui.review.results import Advice, Option


def advise(view: View, played: Move | None = None) -> Advice:
    """There are too many defences to list, so only the best and the one played are."""
    if view.phase is Phase.DEFEND:
        return _defences(view, played)
    analysis = analyse(view)
    error = size_of_stakes(view) * network_error(view.draws_left)
    options = [Option(Move(*choice), 0.0, *value, error) for choice, value in analysis.moves.items()]
    return Advice(view, ranked(options), *analysis.belief)


def _defences(view: View, played: Move | None) -> Advice:
    decision, knock = view.decision, view.knock
    assert decision
    assert knock
    is_big = view.events[-1].verb is Verb.BIG_GIN

    def points(move: Move) -> float:
        deadwood = by_seat(view.seat, decision.shown(move).deadwood, knock.deadwood)
        result = score_knock(view.rules, view.dealer, view.opponent, deadwood, is_big, view.doubled)
        return result.points if result.winner == view.seat else -result.points

    best = decision.best_defence()
    moves = dict.fromkeys((best, played or best))
    return Advice(view, tuple(Option(move, points(best) - points(move), points(move)) for move in moves))
