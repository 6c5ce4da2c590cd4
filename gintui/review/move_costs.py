"""Computes the cost in points of each legal move, using only the mover's view."""

from msgspec.structs import replace

from gintui.bots.network.analysis import analyse
from gintui.bots.network.evaluator import Evaluator
from gintui.bots.network.stakes import size_of_stakes
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import by_seat, score_knock
from gintui.engine.view import View
from gintui.review.grading import network_error, ranked
from gintui.review.results import Advice, Option


def advise(view: View, played: Move | None = None, evaluator: Evaluator | None = None) -> Advice:
    """There are too many defences to list, so only the best and the one played are."""
    if view.phase is Phase.DEFEND:
        return _defences(view, played)
    analysis = analyse(view, evaluator)
    error = size_of_stakes(view) * network_error(view.draws_left)
    options = [Option(Move(*choice), 0.0, *value, error) for choice, value in analysis.moves.items()]
    advice = Advice(view, (), *analysis.belief, analysis.dangers)
    best = max(options, key=lambda option: option.for_match)
    if best.move.verb is Verb.KNOCK and advice.odds(best.move).wins_match > 0.5:
        options[options.index(best)] = best._replace(wins_match=True)
    return replace(advice, options=ranked(options))


def _defences(view: View, played: Move | None) -> Advice:
    decision, knock = view.decision, view.knock
    assert decision
    assert knock
    is_big = view.events[-1].verb is Verb.BIG_GIN

    def points(move: Move) -> float:
        deadwood = by_seat(view.seat, decision.shown(move).deadwood, knock.deadwood)
        result = score_knock(view.rules, view.dealer, view.opponent, deadwood, is_big, view.doubled)
        return result.points_for(view.seat)

    best = decision.best_defence()
    moves = dict.fromkeys((best, played or best))
    return Advice(view, tuple(Option(move, points(best) - points(move), points(move)) for move in moves))
