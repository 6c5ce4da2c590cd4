"""Computes the cost in points of each legal move, using only the mover's view."""

from gintui.bots.network.analysis import MoveValue, analyse
from gintui.engine.decision import Phase
from gintui.engine.moves import Move, Verb
from gintui.engine.scoring import by_seat, score_knock
from gintui.engine.view import View
from gintui.review.results import Advice, Option

# Choosing the best of noisy estimates overrates it, so a small gap is mostly the network's error.
# At this gap the real cost is half the gap, as measured by `tools/benchmarks/coach`.
_HALF_REAL_GAP = 0.9


def advise(view: View, played: Move | None = None) -> Advice:
    """There are too many defences to list, so only the best and the one played are."""
    if view.phase is Phase.DEFEND:
        return _defences(view, played)
    analysis = analyse(view)
    best = analysis.moves[analysis.best]
    ranked = sorted(analysis.moves.items(), key=lambda item: -item[1].for_match)
    options = [Option(Move(*choice), _cost(best, worth), worth.points) for choice, worth in ranked]
    belief = analysis.belief
    by_cost = sorted(options, key=lambda option: option.cost)
    return Advice(view, tuple(by_cost), belief.holds, belief.wants, belief.deadwood_at_most)


def _cost(best: MoveValue, worth: MoveValue) -> float:
    """Uses the smaller of two gaps: in the deal's points, and in value for the match."""
    gap = max(min(best.points - worth.points, best.for_match - worth.for_match), 0.0)
    return gap * gap / (gap + _HALF_REAL_GAP)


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
