"""Fits the belief's corrections, or the sampler's critic: `python -m tools.calibration belief|critic`.

It needs the train extra. After a change of weights, copy what `belief` prints into
`gintui/bots/network/calibration.py`, and then what `critic` prints into `gintui/bots/rollouts/critic.py`.
"""

import argparse

import numpy as np

from gintui.bots.network.calibration import GROUPS, log_odds
from gintui.bots.network.labels import label_hand
from gintui.bots.rollouts.critic import Shape
from gintui.bots.rollouts.sampler import raked_pool, shapes_of
from gintui.bots.simulation.compiler import compiled
from tools.benchmarks.coach.self_play import decisions

_NEWTON_STEPS, _DECOYS = 8, 128


def fit_line(chances, labels):
    """The slope and the shift of the log-odds under which the labels are likeliest. NaN means no label."""
    known = ~np.isnan(labels)
    inputs, line = np.column_stack([log_odds(chances[known]), np.ones(known.sum())]), np.array([1.0, 0.0])
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-inputs @ line))
        curvature = inputs.T @ (inputs * (fitted * (1 - fitted))[:, None])
        line += np.linalg.solve(curvature, inputs.T @ (labels[known] - fitted))
    return line


def fit_critic(shapes):
    """The weights that best pick out the last hand of each position from its decoys (a conditional logit)."""
    weights = np.zeros(shapes.shape[-1])
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(shapes @ weights)[..., None]
        chances /= chances.sum(axis=1, keepdims=True)
        centred = shapes - (chances * shapes).sum(axis=1, keepdims=True)
        spread = (centred * chances**0.5).reshape(-1, len(weights))
        weights += np.linalg.solve(spread.T @ spread, centred[:, -1].sum(axis=0))
    return weights


def print_corrections(positions):
    beliefs = np.array([each.belief for each in positions])
    labels = np.full_like(beliefs, np.nan)
    for each, row in zip(positions, labels, strict=True):
        label_hand(each.seen, each.truth, row)
    for name, columns in GROUPS.items():
        slope, shift = fit_line(*(rows.reshape(len(rows), 4, -1)[..., columns] for rows in (beliefs, labels)))
        print(f'    "{name}": ({slope:.3f}, {shift:.3f}),')


def print_critic(positions):
    """From every other position, as each needs a pool."""
    rng, shapes = np.random.default_rng(0), []
    for number, each in enumerate(positions[::2]):
        decoys = raked_pool(each.seen, each.belief, number, compiled).draw(_DECOYS, rng)
        shapes.append(shapes_of(each.seen, np.append(decoys, each.truth), compiled))
    for name, weight in zip(Shape.names(), fit_critic(np.array(shapes)), strict=True):
        print(f"    {name}={weight:.2f},")


def main():
    parts = {"belief": print_corrections, "critic": print_critic}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seed", type=int, default=1, help="the coach's benchmark reports seed 4")
    parser.add_argument("--positions", type=int, default=12_000, help="and twice as many with a legal knock")
    options = parser.parse_args()
    anywhere, knocks = decisions(options.seed, options.positions)
    parts[options.part](anywhere + knocks)


if __name__ == "__main__":
    main()
