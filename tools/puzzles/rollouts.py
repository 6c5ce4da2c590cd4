"""Rolls out a candidate, and makes it a puzzle if the best move is clearly ahead of the natural one."""

from math import exp, log10
from random import Random

from gintui.bots import casual
from gintui.bots.network.evaluator import Choice
from gintui.bots.rollouts.rollout import Plan, roll_out
from gintui.engine.moves import Move, parse_move
from gintui.review.deep.worker import as_rolled
from gintui.review.grading import corrected
from gintui.review.move_costs import advise
from gintui.review.results import Rolled
from gintui.study.notation import parse_position
from gintui.study.puzzles.collection import Puzzle

_PLAN = Plan(error=0.5, least_samples=256, most_samples=1600, outcome_samples=0)
_LEAST_GAP, _LEAST_ERRORS = 3.0, 4.0
# A move this close to the best is an answer too. One that the network puts within `_CLOSE` is rolled out.
_AS_GOOD, _CLOSE = 1.0, 2.5
_MOST_ANSWERS, _MOST_CLOSE = 2, 4
# The model of a solver rated 1500, in points: its noise, and its leaning to the natural and casual's moves.
_NOISE, _FOR_NATURAL, _FOR_CASUAL = 3.0, 5.0, 3.0


def confirmed(candidate):
    view, natural = parse_position(candidate.position).view(), parse_move(candidate.natural)
    advice = advise(view)
    close = [each.move for each in advice.options if advice.options[0].expected - each.expected < _CLOSE]
    if len(close) > _MOST_CLOSE:
        return None
    choices = {move: Choice(move.verb, move.card) for move in (*close, natural)}
    *_, (rollout, _done) = roll_out([view], list(choices.values()), _PLAN, candidate.deal, threads=1)
    answers = [move for move, choice in choices.items() if rollout.loss(choice) < _AS_GOOD]
    gap, error = rollout.loss(choices[natural]), rollout.error(choices[natural])
    exact = as_rolled(rollout)
    rolled = Rolled(_rounded(exact.points), round(exact.error, 2), spreads=_rounded(exact.spreads))
    deep = corrected(advice, rolled)
    # The analysis board shows the network's choice first, so it has to be an answer.
    agrees = advice.best in answers and deep.best in answers and deep.option(natural).grade
    if gap < max(_LEAST_GAP, _LEAST_ERRORS * error) or len(answers) > _MOST_ANSWERS or not agrees:
        return None
    rating = _rating(deep, answers, natural)
    return Puzzle(candidate.position, candidate.theme, rating, tuple(map(str, answers)), str(natural), rolled)


def _rounded(by_move):
    return {name: round(value, 1) for name, value in by_move.items()}


def _rating(advice, answers, natural):
    """On the Elo scale, from the chance that the model solver finds an answer."""
    usual = casual.choose(advice.view, Random(0))
    leanings = ((natural, _FOR_NATURAL), (Move(usual.verb, usual.card), _FOR_CASUAL))
    weights = {
        each.move: exp((sum(more for move, more in leanings if move == each.move) - each.cost) / _NOISE)
        for each in advice.options
    }
    chance = min(max(sum(weights[move] for move in answers) / sum(weights.values()), 0.03), 0.97)
    return int(round(1500 + 400 * log10((1 - chance) / chance), -1))
