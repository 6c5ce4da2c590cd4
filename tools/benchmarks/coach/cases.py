"""Plays and reviews one match, and plays out its decisions to find what they really cost."""

import pickle
from functools import cache
from hashlib import sha256
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from gintui import Match, Rules
from gintui.bots.levels import ARENA_LEVELS
from gintui.bots.network.evaluator import Choice, Evaluator
from gintui.bots.network.weights import SHIPPED
from gintui.bots.rollouts.estimates import estimate, less_luck
from gintui.bots.rollouts.playouts import TO_THE_END, play_out, start_from
from gintui.bots.rollouts.pruning import pruned_network
from gintui.bots.rollouts.sampler import sample_pool
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.turns import Refine, Turns
from gintui.engine.cards import DECK
from gintui.engine.match import positions
from gintui.engine.moves import Verb
from gintui.engine.view import dealt_hand
from gintui.review.deal_review import review_deal
from gintui.review.deep.jobs import jobs_of
from gintui.review.deep.worker import run_job
from gintui.review.grading import corrected
from gintui.review.results import METHOD, Verdict
from gintui.storage.atomic_write import write_atomically
from tools.benchmarks.coach.replay import Replay

_STOCKS, _SAMPLES_AT_ONCE, _MOST_SAMPLES = 16, 128, 2048
# Of the decisions that a deep review rolls out, these shares get a reference.
_SHARE_OF_COSTLY, _SHARE_OF_OTHERS, _COSTLY = 0.6, 0.12, 1.0
_REFERENCE_ERROR = 1.0
# Late in a deal only one swap in twenty fits, so a chain takes hundreds of steps to leave the true hand.
_CHAINS, _STEPS_A_ROUND, _STEPS_APART = 16, 512, 8
# A round's standard error is near a point, so a close case gets more rounds, whichever way it leans.
_MOST_ROUNDS, _SURE_ERRORS = 4, 2


class Case(NamedTuple):
    match: str
    verdict: Verdict
    on_true_hand: dict
    """By move: records of playouts to the end against the opponent's true hand, on the same stocks."""
    received: tuple
    """If the opponent is `master`: its ten cards as dealt, and then those that it has drawn."""
    weight: float = 0.0
    """How many decisions it stands for, if it has the rest."""
    rolled: object = None
    """What the deep review found."""
    reference: object = None
    """A rollout to the end of the deal, with hands and stocks of its own."""
    on_replayed_hands: dict | None = None
    """By move: the mean points of each round and chain of `replay`. For a marked move against `master`."""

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
    name = f"{seed}-{level}-{number}"
    measured = _kept(checkpoints, name, lambda: _measured(level, seed, number))
    cases = _kept(checkpoints, f"{name}-replayed", lambda: list(map(_with_replayed_hands, measured.cases)))
    return measured._replace(cases=cases)


def _kept(checkpoints, name, measure):
    weights = sha256(SHIPPED.read_bytes()).hexdigest()[:8]
    file = checkpoints and checkpoints / f"{weights}-{METHOD}-{name}.pickle"
    if file and file.exists():
        return pickle.loads(file.read_bytes())
    measured = measure()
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
                theirs = steps[verdict.move - 1].view(1 - seat)
                case = Case(name, verdict, {}, cards_received(theirs) if opponent == "master" else ())
                cases.append(_played_out(case, jobs[verdict.move], sum(theirs.hand), rng))
    return Measured(level, name, [review.totals(seat) for review in reviews], cases)


def choice_of(move):
    return Choice(move.verb, move.card)


def cards_received(view):
    drawn = (each.card for each in view.events if (each.seat, each.verb) == (view.seat, Verb.DRAW))
    return (*dealt_hand(view.seat, view.hand, view.events), *drawn)


def _played_out(case, job, theirs, rng):
    verdict = case.verdict
    share = _SHARE_OF_COSTLY if verdict.loss >= _COSTLY else _SHARE_OF_OTHERS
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
        return play_out(_turns(), pruned_network(), Refine.NEVER, start, hands, shuffler, TO_THE_END)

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


def _with_replayed_hands(case):
    marked = [each for each in (case.verdict, case.deep) if each.grade] if case.reference else []
    if not marked or not case.received:
        return case
    view = case.verdict.advice.view
    moves = list(dict.fromkeys([case.verdict.played.move, *(each.advice.best for each in marked)]))
    rng = np.random.default_rng(
        Random(f"{case.match} {view.deal_number} {case.verdict.move}").getrandbits(64)
    )
    start, rounds = start_from(view, Evaluator.of(view), list(map(choice_of, moves))), []
    # The first round only leaves the true hand.
    for hands in islice(_rounds_of_hands(view, case.received, rng), 1, 1 + _MOST_ROUNDS):
        batches = [
            play_out(_turns(), pruned_network(), Refine.NEVER, start, batch, rng, TO_THE_END)
            for batch in np.reshape(hands, (-1, _SAMPLES_AT_ONCE))
        ]
        points = less_luck(np.concatenate(batches, axis=1))
        rounds.append(points.reshape(len(moves), -1, _CHAINS).mean(axis=1))
        played, *others = np.mean(rounds, axis=0)
        if all(_has_clear_sign(other - played) for other in others):
            break
    return case._replace(on_replayed_hands=dict(zip(moves, np.stack(rounds, axis=1), strict=True)))


def _rounds_of_hands(view, true_cards, rng):
    replay, received = Replay(view, _CHAINS, compiled), np.tile(true_cards, (_CHAINS, 1))
    assert replay.fits(received[:1])[0], "the replay must make master's moves from the true cards"
    while True:
        hands = []
        for _ in range(_STEPS_A_ROUND):
            received = replay.step(received, rng)
            hands.append(replay.hands(received)[-1])
        yield hands[::_STEPS_APART]


def _has_clear_sign(gaps):
    return abs(gaps.mean()) >= _SURE_ERRORS * gaps.std(ddof=1) / len(gaps) ** 0.5


@cache
def _turns():
    return Turns(3 * _SAMPLES_AT_ONCE, compiled)
