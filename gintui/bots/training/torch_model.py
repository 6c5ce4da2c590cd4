"""The networks in torch. A test checks that they compute what `Network` does."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn.functional import conv2d

from gintui.bots.masks import RANK_COUNT
from gintui.bots.network.belief import SUIT_INPUTS
from gintui.bots.network.grid import CARD_INPUTS, DEAL_START
from gintui.bots.network.weights import (
    CHANNELS,
    GUESS_COLUMN,
    GUESS_WEIGHT,
    HIDDEN,
    LEAST_CHANCE,
    RANKS_SEEN,
    VALUE_SCALE,
    Matrix,
    layers_of,
)

Layers = Sequence[Sequence[Tensor]]

# torch prepares a kernel for each shape that it meets, so batches are padded to few sizes.
_SIZE_STEP = 32
# More grids than this at once fall out of the processor's cache.
_GRIDS_AT_ONCE = 64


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


def refined_logits(layers: Layers, grids: Tensor, chances: Tensor, precision: torch.dtype) -> Tensor:
    first, *blocks, whole, last = ([weight.to(precision) for weight in layer] for layer in layers)
    (card, deal, bias), (deck_to_hand, deal_to_hand, hand_bias), (to_card, to_hand) = first, whole, last
    size, deals = len(grids), grids[:, DEAL_START:].to(precision)
    state = grids[:, :DEAL_START].to(precision).reshape(size, 4, RANK_COUNT, CARD_INPUTS) @ card
    state = state.add_(torch.addmm(bias, deals, deal)[:, None, None])
    for suit, rank, deck, bias, back in blocks:
        ranks = (state[:, 0] + state[:, 1] + state[:, 2] + state[:, 3]) / 2
        shared = ranks @ rank + torch.addmm(bias, ranks.mean(1), deck)[:, None]
        kernel = suit.view(1, RANKS_SEEN, CHANNELS, HIDDEN).permute(3, 2, 0, 1)
        hidden = conv2d(state.permute(0, 3, 1, 2), kernel, padding=(0, RANKS_SEEN // 2)).permute(0, 2, 3, 1)
        hidden = hidden.add_(shared[:, None]).relu_().reshape(-1, HIDDEN)
        state = torch.addmm(state.view(-1, CHANNELS), hidden, back).view(state.shape)
    hand = torch.addmm(hand_bias, deals, deal_to_hand) + state.flatten(1, 2).mean(1) @ deck_to_hand
    changes = (state @ to_card).flatten(2), (hand.relu_() @ to_hand)[:, None].expand(-1, 4, -1)
    return chances.logit(LEAST_CHANCE).add_(torch.cat(changes, 2).flatten(1))


def dense(layers: Layers, rows: Tensor, precision: torch.dtype) -> Tensor:
    rows = rows.to(precision)
    for own, bias in layers[:-1]:
        rows = torch.addmm(bias.to(precision), rows, own.to(precision)).relu_()
    # Rounded to bfloat16, two options a tenth of a point apart would tie.
    own, bias = layers[-1]
    return torch.addmm(bias, rows.float(), own)


def values(layers: Layers, options: Tensor, precision: torch.dtype) -> Tensor:
    return VALUE_SCALE * dense(layers, options, precision) + GUESS_WEIGHT * options[:, GUESS_COLUMN, None]


class FastNetwork:
    """A copy of the weights with the interface of `Network`, for large batches."""

    def __init__(self, arrays: Mapping[str, Matrix], precision: torch.dtype) -> None:
        tensors = {name: torch.tensor(array, dtype=precision) for name, array in arrays.items()}
        self._belief, self._grid = layers_of("belief", tensors), layers_of("grid", tensors)
        last = [torch.tensor(array, dtype=torch.float32) for array in layers_of("value", arrays)[-1]]
        self._value, self._precision = [*layers_of("value", tensors)[:-1], last], precision

    def predict_belief(self, histories: Matrix) -> Matrix:
        logits = belief_logits(self._belief, self._padded(histories), self._precision)
        chances: Matrix = logits[: len(histories)].sigmoid_().numpy()
        return chances

    def refine_belief(self, grids: Matrix, chances: Matrix) -> Matrix:
        parts = (self._padded(grids), self._padded(chances, torch.float32))
        logits = [
            refined_logits(self._grid, some, theirs, self._precision)
            for some, theirs in zip(*(part.split(_GRIDS_AT_ONCE) for part in parts), strict=True)
        ]
        refined: Matrix = torch.cat(logits)[: len(grids)].sigmoid_().numpy()
        return refined

    def value(self, options: Matrix) -> Matrix:
        outputs = dense(self._value, self._padded(options), self._precision)[: len(options)]
        payoffs: Matrix = VALUE_SCALE * outputs.numpy() + GUESS_WEIGHT * options[:, GUESS_COLUMN, None]
        return payoffs

    def _padded(self, rows: Matrix, dtype: torch.dtype | None = None) -> Tensor:
        padded = torch.empty(
            len(rows) + -len(rows) % _SIZE_STEP, rows.shape[1], dtype=dtype or self._precision
        )
        padded[: len(rows)], padded[len(rows) :] = torch.from_numpy(rows), 0
        return padded
