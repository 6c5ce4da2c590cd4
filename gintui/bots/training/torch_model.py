"""The networks in torch. A test checks that they compute what `Network` does."""

from collections.abc import Sequence

import torch
from torch import Tensor

from gintui.bots.network.belief import SUIT_INPUTS
from gintui.bots.network.weights import GUESS_COLUMN, GUESS_WEIGHT, VALUE_SCALE, Matrix

Layers = Sequence[Sequence[Tensor]]


def fastest_precision() -> torch.dtype:
    """bfloat16 is four times as fast as float32 where the processor has it, and far slower elsewhere."""
    capabilities = torch.cpu.get_capabilities()
    is_native = any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
    return torch.bfloat16 if is_native else torch.float32


def belief_logits(layers: Layers, histories: Tensor, precision: torch.dtype) -> Tensor:
    suits = histories.to(precision).view(len(histories), 4, SUIT_INPUTS)
    for layer, weights in enumerate(layers):
        own, mean, bias = (weight.to(precision) for weight in weights)
        suits = suits.relu_() if layer else suits
        suits = (suits @ own).add_(torch.addmm(bias, suits.mean(1), mean)[:, None])
    return suits.flatten(1).float()


def values(layers: Layers, options: Tensor, precision: torch.dtype) -> Tensor:
    rows = options.to(precision)
    for own, bias in layers[:-1]:
        rows = torch.addmm(bias.to(precision), rows, own.to(precision)).relu_()
    # Rounded to bfloat16, two options a tenth of a point apart would tie.
    own, bias = layers[-1]
    return VALUE_SCALE * torch.addmm(bias, rows.float(), own) + GUESS_WEIGHT * options[:, GUESS_COLUMN, None]


class FastNetwork:
    """A copy of the weights with the interface of `Network`, for large batches."""

    def __init__(self, belief: Layers, value: Layers, precision: torch.dtype) -> None:
        def copied(layers: Layers, dtype: torch.dtype) -> list[list[Tensor]]:
            return [[weight.to(dtype, copy=True) for weight in layer] for layer in layers]

        self._belief, self._precision = copied(belief, precision), precision
        self._value = copied(value[:-1], precision) + copied(value[-1:], torch.float32)

    def predict_belief(self, histories: Matrix) -> Matrix:
        logits = belief_logits(self._belief, torch.from_numpy(histories), self._precision)
        chances: Matrix = logits.sigmoid_().numpy()
        return chances

    def value(self, options: Matrix) -> Matrix:
        payoffs: Matrix = values(self._value, torch.from_numpy(options), self._precision).numpy()
        return payoffs
