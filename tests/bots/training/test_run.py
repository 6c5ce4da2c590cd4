"""Training itself. Run with: pytest -m train -n0"""

from io import BytesIO
from random import Random

import numpy as np
import pytest

from gintui import GinError
from gintui.bots.network.weights import SHIPPED, Network, read_network, shipped_network
from gintui.bots.simulation.turns import Refine
from gintui.bots.training.opponents import Exploration, Mix
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.self_play import SelfPlay
from gintui.cli import train
from tests.support.commands import run_here

pytestmark = pytest.mark.train


@pytest.fixture
def torch():
    import torch

    return torch


@pytest.fixture(scope="module")
def experience():
    from gintui.bots.simulation.compiler import compiled

    play = SelfPlay(64, sample_scenarios(100, Random(1)), Mix(), Exploration(), compiled)
    return play.play(shipped_network(), Refine.ONCE_A_TURN, with_grids=True, cycles=20, seed=1)


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("bfloat16", 0.02)])
def test_torch_computes_what_numpy_does(torch, experience, precision, tolerance):
    from gintui.bots.training.torch_model import FastNetwork

    network = shipped_network()
    fast = FastNetwork(network.arrays, getattr(torch, precision))
    grids, chances, _ = map(np.concatenate, zip(*experience.grids, strict=True))
    for name, inputs, most in (
        ("predict_belief", experience.beliefs[:1], tolerance / 10),
        ("refine_belief", (grids, chances), tolerance / 10),
        ("value", experience.values[:1], tolerance * 10),
    ):
        assert np.abs(getattr(fast, name)(*inputs) - getattr(network, name)(*inputs)).mean() < most


def test_a_run_in_float32_learns_resumes_and_refuses_what_it_cannot_resume(
    torch, experience, tmp_path, capsys, monkeypatch
):
    from gintui.bots.training.run import Run

    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    checkpoint, play_round, rounds = tmp_path / train.CHECKPOINT, Run.play_round, []

    def interrupted_once(run, pool):
        rounds.append(run.deals)
        if len(rounds) == 4:
            raise KeyboardInterrupt
        assert run.precision is torch.float32
        play_round(run, pool)

    monkeypatch.setattr(Run, "play_round", interrupted_once)
    monkeypatch.setattr(train, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    assert run_here(capsys, "train", tmp_path, "--deals", 20_000, "--seed", 5).status == 130
    assert run_here(capsys, "train", tmp_path, "--seed", 6).refused_with("--deals 20000 --seed 5")
    assert run_here(capsys, "train", tmp_path).out.endswith(f"{tmp_path / train.WEIGHTS}\n")
    assert rounds[4] == rounds[3] > 0

    def error(network):
        return np.nanmean((network.value(experience.values[0]) - experience.values[1]) ** 2)

    assert error(read_network(tmp_path / train.WEIGHTS)) < 0.7 * error(Network(Run(1, seed=5).arrays()))
    whole = checkpoint.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + bytes(999) + whole[middle + 999 :]):
        checkpoint.write_bytes(damaged)
        assert run_here(capsys, "train", tmp_path).refused_with("The checkpoint is damaged")


def test_a_run_from_weights_stays_near_them_and_is_resumed_from_no_others(experience, tmp_path, capsys):
    from gintui.bots.training.run import Run

    command, weights = ("train", tmp_path, "--deals", 6000, "--from"), tmp_path / train.WEIGHTS
    assert run_here(capsys, *command, SHIPPED).status == 0
    options = experience.values[0]
    assert 0 < np.abs(read_network(weights).value(options) - shipped_network().value(options)).mean() < 1
    assert run_here(capsys, *command, SHIPPED).status == 0
    assert run_here(capsys, *command, weights).refused_with("is of a run from other weights")
    resumed, fresh = Run.resumed((tmp_path / train.CHECKPOINT).read_bytes()), Run(6000, seed=1)
    resumed.deals = fresh.deals = 3000
    assert resumed._rate_factor("value") == 0.4 * fresh._rate_factor("value")


def test_only_a_checkpoint_written_for_these_networks_is_resumed(torch, monkeypatch):
    from gintui.bots.training import run

    whole = run.Run(100, seed=1).checkpoint()
    assert run.Run.resumed(whole).goal == 100
    edited = BytesIO()
    torch.save(torch.load(BytesIO(whole)) | {"goal": 0}, edited)
    with monkeypatch.context() as patch:
        patch.setattr(run, "INPUTS", "deadwood")
        of_other_inputs = run.Run(100, seed=1).checkpoint()
    for checkpoint in (edited.getvalue(), of_other_inputs):
        with pytest.raises(GinError, match="damaged, or is of another network"):
            run.Run.resumed(checkpoint)
