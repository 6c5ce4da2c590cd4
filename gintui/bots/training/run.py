"""A training run: rounds of self-play and learning, and the checkpoint between any two."""

from concurrent.futures import Executor
from hashlib import sha256
from io import BytesIO
from random import Random

import torch
from threadpoolctl import threadpool_limits

from gintui.bots.network.weights import INPUTS, Matrix, Network, digest_of, encode, shapes
from gintui.bots.simulation.compiler import compiled
from gintui.bots.simulation.turns import Refine
from gintui.bots.training.learner import RECIPES, Learner
from gintui.bots.training.opponents import Exploration, Mix
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.self_play import Experience, SelfPlay
from gintui.bots.training.torch_model import FastNetwork, fastest_precision
from gintui.engine.errors import N_, GinError

SHIPPED_DEALS, SHIPPED_SEED = 4_600_000, 1

# Fixed, so that the weights do not depend on the number of threads.
_BATCHES, _SLOTS, _CYCLES_PER_ROUND = 2, 256, 16
_SCENARIOS = 6000
_WARM_UP_DEALS, _LAST_RATE_FACTOR = 5000, 0.02
# The full learning rate would undo what trained weights have learned.
_CONTINUED_RATE_FACTOR = 0.4
# The belief's second stage doubles the cost of a deal, so it joins at these shares of the run.
_GRID_LEARNS_FROM, _GRID_PLAYS_FROM = 0.6, 0.75
# Raise it when the contents of a checkpoint change.
_FORMAT = 3
_CHECKSUM_BYTES = sha256().digest_size


class Run:
    def __init__(self, goal: int, seed: int) -> None:
        """`goal` is a number of deals."""
        # The pool runs whole tasks in parallel instead.
        torch.set_num_threads(1)
        threadpool_limits(1, "blas")
        self.goal, self.seed, self.deals = goal, seed, 0
        # The digest of the weights that it started from, or empty for random ones.
        self.start = ""
        self.precision = fastest_precision()
        self._learners = {recipe.network: Learner(recipe, seed) for recipe in RECIPES}
        self.errors = dict.fromkeys(self._learners, 0.0)
        self._players: list[SelfPlay] = []
        self._pending: list[Experience] = []

    def start_from(self, network: Network) -> None:
        self.start = digest_of(network)
        for learner in self._learners.values():
            learner.start_from(network.arrays)

    def arrays(self) -> dict[str, Matrix]:
        return {name: array for each in self._learners.values() for name, array in each.arrays().items()}

    def weights(self) -> bytes:
        return encode(self.arrays(), INPUTS)

    def play_round(self, pool: Executor) -> None:
        """Plays new deals while the networks learn from the last round's."""
        if not self._players:
            scenarios = sample_scenarios(_SCENARIOS, Random(self.seed))
            self._players = [
                SelfPlay(_SLOTS, scenarios, Mix(), Exploration(), compiled) for _ in range(_BATCHES)
            ]
        network, rng = FastNetwork(self.arrays(), self.precision), Random(f"{self.seed} {self.deals}")
        refine = Refine.ONCE_A_TURN if self.deals >= _GRID_PLAYS_FROM * self.goal else Refine.NEVER
        with_grids = self.deals >= _GRID_LEARNS_FROM * self.goal
        playing = [
            pool.submit(each.play, network, refine, with_grids, _CYCLES_PER_ROUND, rng.getrandbits(32))
            for each in self._players
        ]
        examples = {
            "grid": [part for each in self._pending for part in each.grids],
            "value": [each.values for each in self._pending],
            "belief": [each.beliefs for each in self._pending],
        }
        learning = {
            name: pool.submit(learner.learn, examples[name], self._rate_factor(name), self.precision)
            for name, learner in self._learners.items()
        }
        self.errors = {name: task.result() for name, task in learning.items()}
        self._pending = [task.result() for task in playing]
        self.deals += sum(experience.deals for experience in self._pending)

    def _rate_factor(self, network: str) -> float:
        """It rises at the network's start, and then falls to the end of the run."""
        start = _GRID_LEARNS_FROM * self.goal if network == "grid" else 0
        done = max(self.deals - start, 0)
        factor = min(done / _WARM_UP_DEALS, max(_LAST_RATE_FACTOR, 1 - done / (self.goal - start)))
        return factor * _CONTINUED_RATE_FACTOR if self.start else factor

    def checkpoint(self) -> bytes:
        file = BytesIO()
        learners = {name: learner.state() for name, learner in self._learners.items()}
        progress = {"goal": self.goal, "seed": self.seed, "deals": self.deals, "start": self.start}
        torch.save(progress | learners, file)
        return file.getvalue() + _checksum(file.getvalue())

    @classmethod
    def resumed(cls, checkpoint: bytes) -> "Run":
        """The deals that were being played are not kept."""
        contents, checksum = checkpoint[:-_CHECKSUM_BYTES], checkpoint[-_CHECKSUM_BYTES:]
        if checksum != _checksum(contents):
            raise GinError(
                N_("The checkpoint is damaged, or is of another network: delete it to start again")
            )
        state = torch.load(BytesIO(contents), weights_only=True)
        run = cls(state["goal"], state["seed"])
        run.deals, run.start = state["deals"], state["start"]
        for name, learner in run._learners.items():
            learner.restore(state[name])
        return run


def _checksum(contents: bytes) -> bytes:
    """torch checks neither its own checksums nor that an optimiser's state fits the weights."""
    return sha256(f"{_FORMAT} {INPUTS} {shapes()}".encode() + contents).digest()
