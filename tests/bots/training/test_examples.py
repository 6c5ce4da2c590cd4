from random import Random

import numpy as np
import pytest

from gintui import Rules
from gintui.bots.network.features import WIDTH
from gintui.bots.network.heads import DRAW, HEADS, KEEP
from gintui.bots.network.stakes import THEY_END, stakes_of
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.targets import (
    LAMBDA,
    MAX_STEPS,
    ExampleBuffer,
    Step,
    Trajectory,
    add_step,
    emit_examples,
)


def test_training_meets_every_kind_of_rules_and_score():
    scenarios = sample_scenarios(1500, Random(1))
    assert set(scenarios["knock_limit"].flat) == set(range(11))
    assert {*scenarios["big_gin"].flat} == {*scenarios["fiftieth_card"].flat} == {False, True}
    for_points = stakes_of(Rules(), 10, False, ()).payoffs
    assert 0.05 < np.mean((scenarios["payoffs"] == for_points).all(axis=-1)) < 0.3
    assert np.isfinite(scenarios["payoffs"]).all()
    # What one seat wins, the other loses.
    assert np.allclose(scenarios["payoffs"][:, 0], -np.roll(scenarios["payoffs"][:, 1], THEY_END, axis=1))


def test_a_target_blends_the_result_with_the_next_estimate_and_leaves_out_luck():
    steps = [Step(0, 0, 0, 0, [0] * HEADS) for _ in range(2)]
    trajectory = Trajectory(0, steps, [0.0] * MAX_STEPS * WIDTH)
    add_step(trajectory, [1.0] * WIDTH, DRAW, value=2, best=2).luck = 3
    add_step(trajectory, [2.0] * WIDTH, KEEP, value=5, best=6)
    examples = ExampleBuffer(np.zeros((2, WIDTH)), np.zeros((2, HEADS)), [0])
    emit_examples(trajectory, 25, examples)
    assert examples.rows[:, 0].tolist() == [2, 1]
    assert examples.targets[0, KEEP] == 25
    assert examples.targets[1, DRAW] == pytest.approx(6 + LAMBDA * (25 - 5) - 3)
    assert np.isnan(examples.targets).sum() == 2 * HEADS - 2
