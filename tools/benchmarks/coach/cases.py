"""Plays and reviews one match, and plays out its decisions to find what they really cost."""

import pickle
from functools import cache
from hashlib import sha256
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from gintui import Match, Rules
from gintui.bots.levels import ARENA_LEVELS
from gintui.bots.network.evaluator import Choice, Evaluator
from gintui.bots.network.weights import SHIPPED, shipped_network
from gintui.bots.rollouts.estimates import estimate
from gintui.bots.rollouts.playouts import TO_THE_END, play_out, start_from
from gintui.bots.rollouts.sampler import sample_pool
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.turns import Refine, Turns
from gintui.bots.training.torch_model import FastNetwork, fastest_precision
from gintui.engine.cards import DECK
from gintui.engine.match import positions
from gintui.review.deal_review import review_deal
from gintui.review.deep.jobs import jobs_of
from gintui.review.deep.worker import run_job
from gintui.review.grading import corrected
from gintui.review.results import Verdict
from gintui.storage.atomic_write import write_atomically

_STOCKS, _SAMPLES_AT_ONCE, _MOST_SAMPLES = 16, 128, 2048
# Of the decisions that a deep review rolls out, these shares get a reference.
_SHARE_OF_COSTLY, _SHARE_OF_OTHERS, _COSTLY = 0.6, 0.12, 1.0
_REFERENCE_ERROR = 1.0


class Case(NamedTuple):
    match: str
    verdict: Verdict
    on_true_hand: dict
    """By move: records of playouts to the end against the opponent's true hand, on the same stocks."""
    weight: float = 0.0
    """How many decisions it stands for, if it has the rest."""
    rolled: object = None
    """What the deep review found."""
    reference: object = None
    """A rollout to the end of the deal, with hands and stocks of its own."""

    @property
    def deep(self):
        advice = corrected(self.verdict.advice, self.rolled)
        return Verdict(self.verdict.move, advice.option(self.verdict.played.move), advice)


class Measured(NamedTuple):
    level: str
    name: str
    totals: list
    """The level's, for each deal."""
    cases: list


def measure_match(level, seed, number, checkpoints=None):
    weights = sha256(SHIPPED.read_bytes()).hexdigest()[:8]
    file = checkpoints and checkpoints / f"{weights}-{seed}-{level}-{number}.pickle"
    if file and file.exists():
        return pickle.loads(file.read_bytes())
    measured = _measured(level, seed, number)
    if file:
        write_atomically(file, pickle.dumps(measured))
    return measured


def _measured(level, seed, number):
    """The level plays `master`, or in every third match `casual`."""
    name, seat, opponent = f"{seed} {level} {number}", number % 2, "casual" if number % 3 == 2 else "master"
    rng, match = Random(name), Match.new(Rules())
    while match.winner is None:
        if match.turn is None:
            match = match.deal(rng.sample(DECK, len(DECK)))
        else:
            mover = ARENA_LEVELS[level if match.turn == seat else opponent]
            match = match.apply(mover.choose(match.view(match.turn), rng))
    reviews, cases = [review_deal(match, each) for each in range(1, len(match.deals) + 1)], []
    for review in reviews:
        steps, jobs = positions(match, review.number), jobs_of(review)
        for verdict in review.of_seat(seat):
            if verdict.move in jobs:
                theirs = sum(steps[verdict.move - 1].current.hands[1 - seat])
                cases.append(_case(name, verdict, jobs[verdict.move], theirs, rng))
    return Measured(level, name, [review.totals(seat) for review in reviews], cases)


def choice_of(move):
    return Choice(move.verb, move.card)


def _case(name, verdict, job, theirs, rng):
    case, share = Case(name, verdict, {}), _SHARE_OF_COSTLY if verdict.loss >= _COSTLY else _SHARE_OF_OTHERS
    moves = [verdict.played.move, verdict.advice.best]
    if rng.random() < share:
        case = case._replace(weight=1 / share, rolled=run_job(job, threads=1))
        moves.append(case.deep.advice.best)
    moves = list(dict.fromkeys(moves))
    if len(moves) == 1:
        return case
    view, shuffler = verdict.advice.view, np.random.default_rng(rng.getrandbits(64))
    evaluator, choices = Evaluator.of(view), list(map(choice_of, moves))
    start = start_from(view, evaluator, choices)

    def played(hands):
        return play_out(_turns(), _network(), Refine.NEVER, start, hands, shuffler, TO_THE_END)

    case = case._replace(on_true_hand=dict(zip(moves, played(np.full(_STOCKS, theirs)), strict=True)))
    if not case.weight:
        return case
    pool, batches = sample_pool(evaluator.seen, evaluator.belief, rng.getrandbits(31), compiled), []
    while True:
        batches.append(played(pool.draw(_SAMPLES_AT_ONCE, shuffler)))
        reference = estimate(view.rules, choices, np.concatenate(batches, axis=1))
        error = max(reference.moves[choices[0]].errors.values())
        if error <= max(_REFERENCE_ERROR, verdict.loss / 4) or reference.samples >= _MOST_SAMPLES:
            return case._replace(reference=reference)


@cache
def _turns():
    return Turns(3 * _SAMPLES_AT_ONCE, compiled)


@cache
def _network():
    torch.set_num_threads(1)
    return FastNetwork(shipped_network().arrays, fastest_precision())
