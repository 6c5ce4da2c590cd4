"""Gradient descent on each network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from gintui.bots.network.belief import HAND_FACTS, HAND_START
from gintui.bots.network.weights import VALUE_SCALE, Matrix, Shapes, layers_of, shapes
from gintui.bots.training.self_play import Examples
from gintui.bots.training.torch_model import Layers, belief_logits, refined_logits, values

_AVERAGE_STEPS = 400
# A card that gives gin is rare and costly, so it counts for more. All four suits predict the facts of the
# whole hand, so each counts for less.
_CARD_WEIGHTS = [1.0, 1.0, 1.0, 1.0, 1.0, 2.5]
_LABEL_WEIGHTS = torch.tensor(
    _CARD_WEIGHTS * (HAND_START // len(_CARD_WEIGHTS)) + [0.35] * HAND_FACTS
).repeat(4)


def _fit_labels(logits: Tensor, labels: Tensor) -> float:
    # The gradient of the cross-entropy, given directly because the loss itself is never needed.
    error = (logits.detach().sigmoid() - labels).nan_to_num_()
    torch.autograd.backward(logits, error * (_LABEL_WEIGHTS / len(labels)))
    return float(error.square().sum()) / len(labels)


def _belief_step(layers: Layers, examples: Sequence[Tensor], precision: torch.dtype) -> float:
    histories, labels = examples
    return _fit_labels(belief_logits(layers, histories, precision), labels)


def _grid_step(layers: Layers, examples: Sequence[Tensor], precision: torch.dtype) -> float:
    grids, chances, labels = examples
    return _fit_labels(refined_logits(layers, grids, chances, precision), labels)


def _value_step(layers: Layers, examples: Sequence[Tensor], precision: torch.dtype) -> float:
    options, payoffs = examples
    predictions = values(layers, options, precision)
    error = (predictions.detach() - payoffs).nan_to_num_()
    torch.autograd.backward(predictions, error / (len(payoffs) * VALUE_SCALE**2))
    return float(error.square().sum()) / len(payoffs)


class Recipe(NamedTuple):
    network: str
    shapes: Shapes
    step: Callable[[Layers, Sequence[Tensor], torch.dtype], float]
    """Finds the gradients for one batch, and returns its error."""
    batch: int
    rate: float


RECIPES = (
    Recipe("grid", shapes(), _grid_step, batch=128, rate=4e-3),
    Recipe("value", shapes(), _value_step, batch=1024, rate=2e-3),
    Recipe("belief", shapes(), _belief_step, batch=256, rate=5e-3),
)


class Learner:
    """One network, its optimiser, and the running average of its weights, which self-play uses."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._rng, self._recipe = torch.Generator().manual_seed(seed), recipe
        names = layers_of(recipe.network, {name: name for name in recipe.shapes})
        self._weights = {
            name: self._initial(name, layer is names[-1]).requires_grad_()
            for layer in names
            for name in layer
        }
        self._layers = layers_of(recipe.network, self._weights)
        self._average = {name: weight.detach().clone() for name, weight in self._weights.items()}
        self._optimiser = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.99), weight_decay=0.02, fused=True
        )
        self._steps = 0

    def learn(self, examples: Sequence[Examples], rate_factor: float, precision: torch.dtype) -> float:
        """One pass, at this share of the full learning rate. Returns the mean error."""
        if not examples:
            return 0.0
        self._optimiser.param_groups[0]["lr"] = rate_factor * self._recipe.rate
        columns = [torch.cat(list(map(torch.from_numpy, parts))) for parts in zip(*examples, strict=True)]
        order, errors = torch.randperm(len(columns[0]), generator=self._rng), []
        # Whole batches only: torch is slow to prepare a kernel for each new shape.
        for rows in order[len(order) % self._recipe.batch :].view(-1, self._recipe.batch):
            batch = [column.index_select(0, rows) for column in columns]
            errors.append(self._recipe.step(self._layers, batch, precision))
            self._update()
        return sum(errors) / max(1, len(errors))

    def start_from(self, arrays: Mapping[str, Matrix]) -> None:
        for name, weight in self._weights.items():
            self._average[name].copy_(weight.detach().copy_(torch.from_numpy(arrays[name])))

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
        with torch.no_grad():
            for name, weight in self._weights.items():
                self._average[name].lerp_(weight, share)

    def _initial(self, name: str, is_last: bool) -> Tensor:
        shape = self._recipe.shapes[name]
        if len(shape) == 1:
            # Most beliefs are small chances.
            return torch.full(shape, -2.0 if is_last and name.startswith("belief") else 0.0)
        # The outputs start near zero, and each residual block adds little to its input.
        spread: float = shape[0] ** -0.5 * (0.05 if is_last else 0.25 if name.endswith("back") else 1.0)
        return torch.randn(shape, generator=self._rng) * spread
