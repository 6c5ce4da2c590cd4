"""Compiled rollouts. Run with: pytest -m deep -n0"""

import subprocess
import sys
import threading
from random import Random
from statistics import fmean, stdev

import pytest

from gintui import Card, Rules
from gintui.bots.network.analysis import analyse
from gintui.bots.network.evaluator import Choice
from gintui.bots.rollouts import rollout
from gintui.bots.rollouts.estimates import Ending
from gintui.bots.rollouts.rollout import Plan, roll_out
from gintui.engine.match import positions
from gintui.engine.moves import Verb
from gintui.engine.rules import PRESETS
from tests.bots.network.test_analysis import decisions
from tests.support.matches import NEAR_GIN, ROOT, SCATTERED, dealt, with_hidden_cards_moved
from tests.support.positions import SIX_DEALS

pytestmark = pytest.mark.deep

MATCH = next(step for step in positions(SIX_DEALS, 2)[10:] if step.view(step.turn).new_card)
VIEW, SHORT = MATCH.view(MATCH.turn), Plan(most_samples=300, error=0, outcome_samples=64)


def best_moves(view, count=2):
    values = analyse(view).moves
    return sorted(values, key=lambda move: -values[move].points)[:count]


def last(view, moves=None, plan=SHORT, seed=1, threads=2):
    *_, progress = roll_out([view], moves or best_moves(view), plan, seed, threads)
    return progress.rollout


def test_a_seed_repeats_whatever_the_threads_and_another_does_not():
    assert last(VIEW, threads=1) == last(VIEW, threads=3) != last(VIEW, seed=2)


def test_moving_the_hidden_cards_changes_no_value():
    other = with_hidden_cards_moved(MATCH, MATCH.turn, Random(1))
    assert other.current.hands != MATCH.current.hands
    assert last(other.view(MATCH.turn)) == last(VIEW)


@pytest.mark.parametrize("preset", PRESETS)
def test_under_every_preset_all_moves_come_out_near_the_networks_values(preset):
    misses, every = [], list(decisions(Rules(preset), Random(preset), most_deals=2))
    for match in (every[0], *Random(1).sample(every, 3), every[-1]):
        view = match.view(match.turn)
        values = analyse(view).moves
        for move, found in last(view, list(values), SHORT._replace(most_samples=96)).moves.items():
            assert sum(found.outcomes.values()) == pytest.approx(1)
            misses.append(abs(found.points - values[move].points) / (1 + view.doubled))
    assert fmean(misses) < 5


def test_it_reports_progress_and_stops_at_the_error_asked_for():
    steps = list(roll_out([VIEW], moves := best_moves(VIEW, 3), Plan(error=0.3), 1, 2))
    dones, errors = [each.done for each in steps], [max(map(each.rollout.error, moves)) for each in steps]
    assert (dones, dones[0] < 0.5, dones[-1]) == (sorted(dones), True, 1)
    assert errors[-1] <= 0.3 < errors[0]


def test_the_standard_error_is_the_spread_between_seeds():
    first, second = moves = best_moves(VIEW)
    found = [last(VIEW, moves, Plan(256, 0, outcome_samples=0), seed).moves for seed in range(30)]
    spread = stdev(each[first].points - each[second].points for each in found)
    assert spread == pytest.approx(fmean(each[first].errors[second] for each in found), rel=0.35)


def test_more_samples_narrow_the_error_and_not_the_spread():
    few, many = (last(VIEW, plan=Plan(samples, 0, outcome_samples=0)) for samples in (256, 2048))
    worse = min(many.moves, key=lambda move: many.moves[move].points)
    assert many.error(worse) < few.error(worse) / 2
    assert many.spread(worse) == pytest.approx(few.spread(worse), rel=0.25)


def test_closing_it_stops_the_work(monkeypatch):
    batches, play_out = [], rollout.play_out
    monkeypatch.setattr(rollout, "play_out", lambda *given: batches.append(1) or play_out(*given))
    running = roll_out([VIEW], best_moves(VIEW), Plan(error=0), 1, 2)
    next(running)
    running.close()
    assert len(batches) == 2
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("rollout")]


def test_gin_is_certain_and_breaking_it_costs_much():
    gin, broken = Choice(Verb.KNOCK, Card("KC")), Choice(Verb.DISCARD, Card("3C"))
    found = last(dealt(NEAR_GIN, SCATTERED, "take").view(0), [gin, broken])
    assert (found.best, found.moves[gin].outcomes[Ending.GIN]) == (gin, 1)
    assert (70 < found.moves[gin].points < 90, found.loss(broken) > 20) == (True, True)


def test_a_second_process_compiles_nothing():
    last(VIEW)
    program = (
        "from numba.core import event; from tests.bots.rollouts.test_rollout import VIEW, last\n"
        "with event.install_recorder('numba:run_pass') as passes: last(VIEW)\n"
        "print(len(passes.buffer))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "0\n"
