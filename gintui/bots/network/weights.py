"""The networks' weights: their file, and the forward pass in numpy."""

from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from struct import pack
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from gintui.bots.errors import WeightsError
from gintui.bots.masks import RANK_COUNT
from gintui.bots.network import belief, features, grid
from gintui.bots.network.heads import HEADS
from gintui.engine.errors import N_

Matrix: TypeAlias = NDArray[np.float32]
Shapes: TypeAlias = dict[str, tuple[int, ...]]
Array = TypeVar("Array")

SHIPPED = Path(__file__).with_name("weights.npz")

# The value network's outputs are in units of VALUE_SCALE, and correct a guess made from one feature.
VALUE_SCALE = 25.0
GUESS_COLUMN, GUESS_WEIGHT = features.INPUT_NAMES.index("expected_deadwood"), -10.0
BELIEF_SIZES = (belief.SUIT_INPUTS, 192, 192, belief.SUIT_OUTPUTS)
VALUE_SIZES = (features.WIDTH, 256, 96, 32, HEADS)
# The belief's second stage has residual blocks over CHANNELS numbers for each card.
BLOCKS, CHANNELS, HIDDEN, RANKS_SEEN = 4, 32, 64, 5
INPUTS = " ".join((*belief.INPUT_NAMES, *grid.CARD_NAMES, *grid.DEAL_NAMES, *features.INPUT_NAMES))
LEAST_CHANCE = 1e-6


def dense_shapes(network: str, sizes: Sequence[int], matrices: Sequence[str] = ("own",)) -> Shapes:
    found: Shapes = {}
    for layer, (inputs, outputs) in enumerate(pairwise(sizes)):
        found |= {f"{network}.{layer}.{matrix}": (inputs, outputs) for matrix in matrices}
        found[f"{network}.{layer}.bias"] = (outputs,)
    return found


def _grid_shapes() -> Shapes:
    layers: list[Shapes] = [
        {"card": (grid.CARD_INPUTS, CHANNELS), "deal": (grid.DEAL_INPUTS, CHANNELS), "bias": (CHANNELS,)}
    ]
    layers += BLOCKS * [
        {
            "suit": (RANKS_SEEN * CHANNELS, HIDDEN),
            "rank": (CHANNELS, HIDDEN),
            "deck": (CHANNELS, HIDDEN),
            "bias": (HIDDEN,),
            "back": (HIDDEN, CHANNELS),
        }
    ]
    layers += [
        {"deck": (CHANNELS, HIDDEN), "deal": (grid.DEAL_INPUTS, HIDDEN), "bias": (HIDDEN,)},
        {"card": (CHANNELS, belief.CARD_FACTS), "hand": (HIDDEN, belief.HAND_FACTS)},
    ]
    return {
        f"grid.{index}.{name}": shape for index, each in enumerate(layers) for name, shape in each.items()
    }


def shapes() -> Shapes:
    """Every array. A layer of the belief's first stage also has weights for the mean of the four suits."""
    first_stage = dense_shapes("belief", BELIEF_SIZES, ("own", "mean"))
    return first_stage | _grid_shapes() | dense_shapes("value", VALUE_SIZES)


def layers_of(network: str, arrays: Mapping[str, Array]) -> list[list[Array]]:
    """One network's arrays by layer, in the order given."""
    layers: dict[str, list[Array]] = {}
    for name, array in arrays.items():
        if name.startswith(network):
            layers.setdefault(name.rpartition(".")[0], []).append(array)
    return list(layers.values())


def matrix_of(rows: Sequence[Sequence[float]]) -> Matrix:
    """Read-only. It is three times as fast as `np.array`, which inspects every number."""
    layout = f"{len(rows[0])}f"
    return np.frombuffer(b"".join([pack(layout, *row) for row in rows]), np.float32).reshape(len(rows), -1)


def dense(layers: Sequence[Sequence[Matrix]], rows: Matrix) -> Matrix:
    for layer, (own, bias) in enumerate(layers):
        if layer:
            np.maximum(rows, 0, out=rows)
        rows = rows @ own
        rows += bias
    return rows


def _sigmoid(logits: Matrix) -> Matrix:
    """Overwrites the logits. With tanh, no large one overflows."""
    logits *= 0.5
    np.tanh(logits, out=logits)
    logits += 1
    logits *= 0.5
    return logits


class Network:
    def __init__(self, arrays: Mapping[str, Matrix]) -> None:
        self.arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._belief, self._grid, self._value = (
            layers_of(network, self.arrays) for network in ("belief", "grid", "value")
        )

    def predict_belief(self, histories: Matrix) -> Matrix:
        """The first stage: a row of chances for each row of `describe_history`."""
        suits = histories.reshape(-1, belief.SUIT_INPUTS)
        for layer, (own, mean, bias) in enumerate(self._belief):
            if layer:
                np.maximum(suits, 0, out=suits)
            shared = suits.reshape(len(histories), 4, -1).sum(axis=1) / 4 @ mean + bias
            suits = suits @ own
            suits.reshape(len(histories), 4, -1)[:] += shared[:, None]
        return _sigmoid(suits).reshape(len(histories), -1)

    def refine_belief(self, grids: Matrix, chances: Matrix) -> Matrix:
        """The second stage: corrects the first stage's chances, from the rows of `describe_grid`."""
        (card, deal, bias), *blocks, (deck_to_hand, deal_to_hand, hand_bias), (to_card, to_hand) = self._grid
        size, deals = len(grids), grids[:, grid.DEAL_START :]
        cards = grids[:, : grid.DEAL_START].reshape(-1, grid.CARD_INPUTS)
        padded = np.zeros((size, 4, RANK_COUNT + RANKS_SEEN - 1, CHANNELS), np.float32)
        state = padded[:, :, RANKS_SEEN // 2 : RANKS_SEEN // 2 + RANK_COUNT]
        state[:] = (cards @ card).reshape(state.shape) + (deals @ deal + bias)[:, None, None]
        # Each card's row runs on into those of the next ranks.
        windows: Matrix = np.ndarray(
            (size, 4, RANK_COUNT, RANKS_SEEN * CHANNELS), np.float32, padded.data, strides=padded.strides
        )
        for suit, rank, deck, bias, back in blocks:
            ranks = state.sum(axis=1) / 2
            hidden = windows.reshape(len(cards), -1) @ suit
            shared = ranks @ rank + (ranks.sum(axis=1) / RANK_COUNT @ deck + bias)[:, None]
            hidden.reshape(size, 4, RANK_COUNT, -1)[:] += shared[:, None]
            state += (np.maximum(hidden, 0, out=hidden) @ back).reshape(state.shape)
        whole = np.maximum(state.mean(axis=(1, 2)) @ deck_to_hand + deals @ deal_to_hand + hand_bias, 0)
        chances = chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE).reshape(size, 4, -1)
        logits = np.log(chances / (1 - chances))
        logits[..., : belief.HAND_START] += (state.reshape(len(cards), -1) @ to_card).reshape(size, 4, -1)
        logits[..., belief.HAND_START :] += (whole @ to_hand)[:, None]
        return _sigmoid(logits).reshape(size, -1)

    def value(self, options: Matrix) -> Matrix:
        """A payoff for each head, for each row of `describe_option`."""
        guess = GUESS_WEIGHT * options[:, GUESS_COLUMN, None]
        return np.asarray(VALUE_SCALE * dense(self._value, options) + guess)


def digest_of(network: Network) -> str:
    return sha256(b"".join(array.tobytes() for array in network.arrays.values())).hexdigest()[:16]


def encode(arrays: Mapping[str, Matrix], inputs: str) -> bytes:
    """The file also names the inputs, so that weights for other features are refused."""
    file = BytesIO()
    halved = {name: array.astype(np.float16) for name, array in arrays.items()}
    np.savez_compressed(file, allow_pickle=False, inputs=np.bytes_(inputs), **halved)
    return file.getvalue()


def read_network(path: Path) -> Network:
    return Network(read_arrays(path, shapes(), INPUTS))


def read_arrays(path: Path, expected: Shapes, inputs: str) -> dict[str, Matrix]:
    try:
        return _decode(path.read_bytes(), expected, inputs)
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


def _decode(data: bytes, expected: Shapes, inputs: str) -> dict[str, Matrix]:
    with np.lib.npyio.NpzFile(BytesIO(data), allow_pickle=False) as file:
        names, arrays = file["inputs"].item(), {name: file[name] for name in expected}
    if names != inputs.encode():
        raise ValueError("made for other inputs")
    for name, shape in expected.items():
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
