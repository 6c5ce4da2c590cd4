"""The networks' weights: their file, and the forward pass in numpy."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from gintui.bots.errors import WeightsError
from gintui.bots.network import belief, features
from gintui.engine.errors import N_

Matrix: TypeAlias = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("weights.npz")

# The value network's outputs are in units of VALUE_SCALE, and correct a guess made from one feature.
VALUE_SCALE = 25.0
GUESS_COLUMN, GUESS_WEIGHT = features.INPUT_NAMES.index("expected_deadwood"), -10.0
BELIEF_SIZES = (belief.SUIT_INPUTS, 256, 256, belief.SUIT_OUTPUTS)
VALUE_SIZES = (features.WIDTH, 160, 64, 32, features.HEADS)
INPUTS = " ".join((*belief.INPUT_NAMES, *features.INPUT_NAMES))


def shapes() -> dict[str, tuple[int, ...]]:
    """Every array of a network. A belief layer also has weights for the mean of the four suits."""
    found: dict[str, tuple[int, ...]] = {}
    for name, sizes, matrices in (
        ("belief", BELIEF_SIZES, ("own", "mean")),
        ("value", VALUE_SIZES, ("own",)),
    ):
        for layer in range(len(sizes) - 1):
            found |= {f"{name}.{layer}.{matrix}": sizes[layer : layer + 2] for matrix in matrices}
            found[f"{name}.{layer}.bias"] = (sizes[layer + 1],)
    return found


def layer_names(network: str) -> list[list[str]]:
    """The names of each layer's arrays, in the order of `shapes`."""
    layers: dict[str, list[str]] = {}
    for name in shapes():
        if name.startswith(network):
            layers.setdefault(name.rpartition(".")[0], []).append(name)
    return list(layers.values())


class Network:
    def __init__(self, arrays: Mapping[str, Matrix]) -> None:
        self._arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._belief, self._value = (
            [[self._arrays[name] for name in layer] for layer in layer_names(network)]
            for network in ("belief", "value")
        )

    def predict_belief(self, histories: Matrix) -> Matrix:
        """A row of chances for each row of `describe_history`."""
        suits = histories.reshape(-1, belief.SUIT_INPUTS)
        for layer, (own, mean, bias) in enumerate(self._belief):
            if layer:
                np.maximum(suits, 0, out=suits)
            shared = suits.reshape(len(histories), 4, -1).sum(axis=1) / 4 @ mean + bias
            suits = suits @ own
            suits.reshape(len(histories), 4, -1)[:] += shared[:, None]
        return np.asarray(0.5 + 0.5 * np.tanh(0.5 * suits)).reshape(len(histories), -1)

    def value(self, options: Matrix) -> Matrix:
        """A payoff for each head, for each row of `describe_option`."""
        rows = options
        for layer, (own, bias) in enumerate(self._value):
            if layer:
                np.maximum(rows, 0, out=rows)
            rows = rows @ own
            rows += bias
        return np.asarray(VALUE_SCALE * rows + GUESS_WEIGHT * options[:, GUESS_COLUMN, None])

    def encode(self) -> bytes:
        """The file also names the inputs, so that weights for other features are refused."""
        file = BytesIO()
        halved = {name: array.astype(np.float16) for name, array in self._arrays.items()}
        np.savez_compressed(file, allow_pickle=False, inputs=np.bytes_(INPUTS), **halved)
        return file.getvalue()


def read_network(path: Path) -> Network:
    try:
        return Network(_decode(path.read_bytes()))
    except FileNotFoundError:
        raise WeightsError(
            N_("The weights of the expert and master levels are missing: reinstall gintui to restore {file}"),
            file=str(path),
        ) from None
    # For bad bytes, zipfile, its decompressors and numpy's header parser raise a dozen unrelated errors.
    except Exception as error:
        raise WeightsError(
            N_("The weights of the expert and master levels are damaged: reinstall gintui to restore {file}"),
            file=str(path),
        ) from error


def _decode(data: bytes) -> dict[str, Matrix]:
    with np.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False) as file:
        inputs, arrays = file["inputs"].item(), {name: file[name] for name in shapes()}
    if inputs != INPUTS.encode():
        raise ValueError("made for other inputs")
    for name, shape in shapes().items():
        if arrays[name].shape != shape or arrays[name].dtype != np.float16:
            raise ValueError(f"{name} has another shape or type")
        if not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} is not finite")
    return arrays


@cache
def shipped_network() -> Network:
    # The matrices are small: waiting for a thread on a busy core takes far longer than multiplying them.
    threadpool_limits(1, "blas")
    return read_network(SHIPPED)
