"""What a move really costs: it and the recommended move are played out, with master on both sides."""

from random import Random
from typing import NamedTuple

import numpy as np

from gintui import Match
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK
from gintui.engine.moves import Verb
from gintui.review.results import Verdict
from tools.benchmarks.coach.control_variates import CONTROL_VARIATES
from tools.benchmarks.coach.matches import points_of
from tools.benchmarks.coach.policy import FREE, MUST_REFUSE, MUST_TAKE
from tools.benchmarks.coach.simulation import played_out, select, slots_for

_FORCED = {Verb.TAKE: MUST_TAKE, Verb.DRAW: MUST_REFUSE, Verb.PASS: MUST_REFUSE}
_PLAYOUTS_AT_ONCE = 4096


class Case(NamedTuple):
    position: Match
    verdict: Verdict
    level: str
    match: str
    """The name of its shuffle."""


def real_losses(cases, decks, rng):
    """For each case, the mean over this many shuffles of its stock. Both moves meet the same shuffles."""
    differences, step = [], _PLAYOUTS_AT_ONCE // decks
    for first in range(0, len(cases), step):
        some = cases[first : first + step]
        orders = np.concatenate(
            [_stock_orders(len(case.position.current.stock), decks, rng) for case in some]
        )
        best = _outcomes(some, [case.verdict.advice.best for case in some], orders, burns=True)
        played = _outcomes(some, [case.verdict.played.move for case in some], orders, burns=True)
        differences.append(best - played)
    return _less_control_variates(np.concatenate(differences))


def share_unlike_the_engine(cases):
    """Of playouts on the true deck, those that score otherwise than with the real master in the engine."""
    moves = [case.verdict.played.move for case in cases]
    simulated = _outcomes(cases, moves, np.tile(np.arange(len(DECK)), (len(cases), 1)), burns=False)
    real = [
        points_of(case.verdict.seat, _finished(_after(case.position, move)))
        for case, move in zip(cases, moves, strict=True)
    ]
    return float(np.mean(simulated[:, 0, 0] != real))


def _less_control_variates(differences):
    """The multiples are fitted to how the shuffles of a case differ, and never to a case's mean."""
    means = differences.mean(axis=1)
    spread = (differences - means[:, None]).reshape(-1, 1 + CONTROL_VARIATES)
    multiples = np.linalg.lstsq(spread[:, 1:], spread[:, 0], rcond=None)[0]
    return (means[:, 0] - means[:, 1:] @ multiples).tolist()


def _stock_orders(stock, decks, rng):
    orders = np.tile(np.arange(len(DECK)), (decks, 1))
    orders[:, -stock:] = rng.permuted(orders[:, -stock:], axis=1)
    return orders


def _outcomes(cases, moves, orders, burns):
    """The mover's deal points and control variates, by case and by order of the deck."""
    orders = orders.reshape(len(cases), -1, len(DECK))
    outcomes, starts = np.zeros((*orders.shape[:2], 1 + CONTROL_VARIATES)), {}
    for index, (case, move) in enumerate(zip(cases, moves, strict=True)):
        # A pick-up is left to the simulator, since the card drawn depends on the shuffle.
        start = case.position if move.verb in _FORCED else _after(case.position, move)
        if start.turn is None or start.current.knock:
            outcomes[index, :, 0] = points_of(0, _finished(start))
        else:
            starts[index] = start
    if starts:
        slots, scenarios = slots_for(list(starts.values()))
        slots["forced"] = [_FORCED.get(moves[index].verb, FREE) for index in starts]
        slots = select(slots, np.arange(len(slots)).repeat(orders.shape[1]))
        deal = slots["deal"]
        deal["deck"] = np.take_along_axis(deal["deck"], np.concatenate(orders[list(starts)]), axis=1)
        outcomes[list(starts)] = played_out(slots, scenarios, burns).reshape(
            len(starts), -1, 1 + CONTROL_VARIATES
        )
    return outcomes * [[[-1 if case.verdict.seat else 1]] for case in cases]


def _after(position, move):
    return position.apply(
        position.current.decision.best_knock(move.card) if move.verb is Verb.KNOCK else move
    )


def _finished(match):
    while match.turn is not None:
        match = match.apply(LEVELS["master"].choose(match.view(match.turn), Random(0)))
    return match.current.result
