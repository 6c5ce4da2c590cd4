"""A training run: rounds of self-play and learning, and the checkpoint between any two."""

from concurrent.futures import Executor
from hashlib import sha256
from io import BytesIO
from random import Random

import torch
from threadpoolctl import threadpool_limits

from gintui.bots.network.weights import INPUTS, Network, shapes
from gintui.bots.training.batch import Exploration
from gintui.bots.training.compiler import compiled
from gintui.bots.training.learner import Learner
from gintui.bots.training.scenarios import sample_scenarios
from gintui.bots.training.self_play import Experience, SelfPlay
from gintui.bots.training.torch_model import FastNetwork, fastest_precision
from gintui.engine.errors import N_, GinError

SHIPPED_DEALS, SHIPPED_SEED = 4_000_000, 1

# Fixed, so that the weights do not depend on the number of threads.
_BATCHES, _SLOTS, _CYCLES_PER_ROUND = 2, 256, 16
_SCENARIOS = 6000
_WARM_UP_DEALS, _LAST_RATE_FACTOR = 5000, 0.02
# Raise it when the contents of a checkpoint change.
_FORMAT = 1
_CHECKSUM_BYTES = sha256().digest_size


class Run:
    def __init__(self, goal: int, seed: int) -> None:
        """`goal` is a number of deals."""
        # The pool runs whole tasks in parallel instead.
        torch.set_num_threads(1)
        threadpool_limits(1, "blas")
        self.goal, self.seed, self.deals = goal, seed, 0
        self.precision = fastest_precision()
        self.belief_error = self.value_error = 0.0
        self._beliefs, self._values = Learner.of_beliefs(seed), Learner.of_values(seed)
        self._players: list[SelfPlay] = []
        self._pending: list[Experience] = []

    @property
    def network(self) -> Network:
        return Network(self._beliefs.arrays() | self._values.arrays())

    def play_round(self, pool: Executor) -> None:
        """Plays new deals while the networks learn from the last round's."""
        if not self._players:
            scenarios = sample_scenarios(_SCENARIOS, Random(self.seed))
            self._players = [SelfPlay(_SLOTS, scenarios, Exploration(), compiled) for _ in range(_BATCHES)]
        network = FastNetwork(self._beliefs.average_layers, self._values.average_layers, self.precision)
        rng = Random(f"{self.seed} {self.deals}")
        playing = [
            pool.submit(each.play, network, _CYCLES_PER_ROUND, rng.getrandbits(32)) for each in self._players
        ]
        rate_factor = min(self.deals / _WARM_UP_DEALS, max(_LAST_RATE_FACTOR, 1 - self.deals / self.goal))
        pending, precision = self._pending, self.precision
        beliefs = pool.submit(self._beliefs.learn, [each.beliefs for each in pending], rate_factor, precision)
        values = pool.submit(self._values.learn, [each.values for each in pending], rate_factor, precision)
        self.belief_error, self.value_error = beliefs.result(), values.result()
        self._pending = [task.result() for task in playing]
        self.deals += sum(experience.deals for experience in self._pending)

    def checkpoint(self) -> bytes:
        file = BytesIO()
        learners = {"beliefs": self._beliefs.state(), "values": self._values.state()}
        torch.save({"goal": self.goal, "seed": self.seed, "deals": self.deals, **learners}, file)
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
        run.deals = state["deals"]
        run._beliefs.restore(state["beliefs"])
        run._values.restore(state["values"])
        return run


def _checksum(contents: bytes) -> bytes:
    """torch checks neither its own checksums nor that an optimiser's state fits the weights."""
    return sha256(f"{_FORMAT} {INPUTS} {shapes()}".encode() + contents).digest()
