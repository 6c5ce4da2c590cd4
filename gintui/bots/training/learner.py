"""Gradient descent on the two networks."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from gintui.bots.network.belief import HAND_START, SUIT_OUTPUTS
from gintui.bots.network.weights import VALUE_SCALE, Matrix, layer_names, shapes
from gintui.bots.training.self_play import Examples
from gintui.bots.training.torch_model import Layers, belief_logits, values

Step = Callable[[Layers, Tensor, Tensor, torch.dtype], float]

_AVERAGE_STEPS = 400
# All four suits predict the facts of the whole hand, so each counts for less.
_LABEL_WEIGHTS = torch.tensor([1.0] * HAND_START + [0.35] * (SUIT_OUTPUTS - HAND_START)).repeat(4)


def _belief_step(layers: Layers, histories: Tensor, labels: Tensor, precision: torch.dtype) -> float:
    logits = belief_logits(layers, histories, precision)
    # The gradient of the cross-entropy, given directly because the loss itself is never needed.
    error = (logits.detach().sigmoid() - labels).nan_to_num_()
    torch.autograd.backward(logits, error * (_LABEL_WEIGHTS / len(labels)))
    return float(error.square().sum()) / len(labels)


def _value_step(layers: Layers, options: Tensor, payoffs: Tensor, precision: torch.dtype) -> float:
    predictions = values(layers, options, precision)
    error = (predictions.detach() - payoffs).nan_to_num_()
    torch.autograd.backward(predictions, error / (len(payoffs) * VALUE_SCALE**2))
    return float(error.square().sum()) / len(payoffs)


class Learner:
    """One network, its optimiser, and the running average of its weights, which self-play uses."""

    def __init__(self, network: str, step: Step, batch: int, rate: float, seed: int) -> None:
        self._rng = torch.Generator().manual_seed(seed)
        self._step, self._batch, self._rate = step, batch, rate
        names = layer_names(network)
        self._weights = {
            name: self._initial(name, layer is names[-1]).requires_grad_()
            for layer in names
            for name in layer
        }
        self._layers = [[self._weights[name] for name in layer] for layer in names]
        self._average = {name: weight.detach().clone() for name, weight in self._weights.items()}
        self.average_layers = [[self._average[name] for name in layer] for layer in names]
        self._optimiser = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.99), weight_decay=0.02, fused=True
        )
        self._steps = 0

    @classmethod
    def of_beliefs(cls, seed: int) -> "Learner":
        return cls("belief", _belief_step, batch=256, rate=5e-3, seed=seed)

    @classmethod
    def of_values(cls, seed: int) -> "Learner":
        return cls("value", _value_step, batch=1024, rate=2e-3, seed=seed)

    def learn(self, examples: Sequence[Examples], rate_factor: float, precision: torch.dtype) -> float:
        """One pass, at this share of the full learning rate. Returns the mean squared error."""
        self._optimiser.param_groups[0]["lr"] = rate_factor * self._rate
        errors = []
        for inputs, targets in examples:
            given, wanted = torch.from_numpy(inputs), torch.from_numpy(targets)
            order = torch.randperm(len(given), generator=self._rng)
            # Whole batches only: torch is slow to prepare a kernel for each new shape.
            for rows in order[len(order) % self._batch :].view(-1, self._batch):
                batch = given.index_select(0, rows), wanted.index_select(0, rows)
                errors.append(self._step(self._layers, *batch, precision))
                self._update()
        return sum(errors) / max(1, len(errors))

    def arrays(self) -> dict[str, Matrix]:
        return {name: weight.numpy() for name, weight in self._average.items()}

    def state(self) -> dict[str, Any]:
        return {
            "weights": self._weights,
            "average": self._average,
            "optimiser": self._optimiser.state_dict(),
            "chance": self._rng.get_state(),
            "steps": self._steps,
        }

    def restore(self, state: dict[str, Any]) -> None:
        for name, weight in self._weights.items():
            weight.detach().copy_(state["weights"][name])
            self._average[name].copy_(state["average"][name])
        self._optimiser.load_state_dict(state["optimiser"])
        self._rng.set_state(state["chance"])
        self._steps = state["steps"]

    def _update(self) -> None:
        self._optimiser.step()
        self._optimiser.zero_grad()
        self._steps += 1
        share = max(1 / _AVERAGE_STEPS, 10 / (10 + self._steps))
        for name, weight in self._weights.items():
            self._average[name].lerp_(weight.detach(), share)

    def _initial(self, name: str, is_last: bool) -> Tensor:
        shape = shapes()[name]
        if len(shape) == 1:
            # Most beliefs are small chances.
            return torch.full(shape, -2.0 if is_last and name.startswith("belief") else 0.0)
        spread: float = shape[0] ** -0.5 * (0.05 if is_last else 1.0)
        return torch.randn(shape, generator=self._rng) * spread
