import io
import zipfile
from random import Random

import numpy as np
import pytest

from gintui.bots.errors import WeightsError
from gintui.bots.levels import LEVELS
from gintui.bots.network import belief, features, grid, weights
from tests.support.commands import run_here

SHIPPED = weights.SHIPPED.read_bytes()


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Where the levels look for their weights during this test."""
    monkeypatch.setattr(weights, "SHIPPED", tmp_path / "weights.npz")
    weights.shipped_network.cache_clear()
    yield weights.SHIPPED
    weights.shipped_network.cache_clear()


def changed(**arrays):
    output = io.BytesIO()
    np.savez(output, **dict(np.load(io.BytesIO(SHIPPED))) | arrays)
    return output.getvalue()


def with_bias(value, dtype=np.float16):
    return changed(**{"value.0.bias": np.full(weights.VALUE_SIZES[1], value, dtype)})


def with_inputs_as(data):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("inputs.npy", data)
    return output.getvalue()


def header(text):
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text


def test_the_shipped_weights_are_small_and_survive_a_rewrite(file):
    assert len(SHIPPED) < 2_000_000
    file.write_bytes(SHIPPED)
    rewritten = np.load(io.BytesIO(weights.encode(weights.shipped_network().arrays, weights.INPUTS)))
    assert all(np.array_equal(rewritten[name], array) for name, array in np.load(file).items())


def test_every_feature_has_a_name_of_its_own():
    for names in (belief.INPUT_NAMES, grid.CARD_NAMES, grid.DEAL_NAMES, features.INPUT_NAMES):
        assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    "command", ["bot master", "arena casual expert --jobs 1", "arena master casual --jobs 2"]
)
def test_missing_weights_stop_only_the_levels_that_need_them(file, capsys, command):
    LEVELS["casual"].prepare()
    assert run_here(capsys, *command.split()).refused_with(f"missing: reinstall gintui to restore {file}")


DAMAGED = {
    "empty": lambda: b"",
    "cut off": lambda: SHIPPED[:-100],
    "text": lambda: b"version https://git-lfs.github.com/spec/v1\n",
    "other features": lambda: changed(inputs=np.bytes_("deadwood")),
    "other shape": lambda: changed(**{"value.0.bias": np.zeros(3, np.float16)}),
    "not numbers": lambda: with_bias(np.nan),
    "too large": lambda: with_bias(1e300, float),
    "complex": lambda: with_bias(1j, complex),
    "pickled": lambda: with_bias(None, object),
    "not an array": lambda: with_inputs_as(b"deadwood"),
    "open header": lambda: with_inputs_as(header(b"{'shape': (\n")),
    "vast": lambda: with_inputs_as(header(b"{'descr':'<f2','fortran_order':False,'shape':(%d,)}" % 10**16)),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_damaged_weights_are_refused_until_they_are_restored(file, damage):
    file.write_bytes(DAMAGED[damage]())
    with pytest.raises(WeightsError, match="damaged: reinstall"):
        LEVELS["expert"].prepare()
    file.write_bytes(SHIPPED)
    LEVELS["expert"].prepare()


def test_a_changed_byte_is_refused_or_changes_nothing(file):
    rng, refused = Random(1), 0
    options = np.ones((1, features.WIDTH), np.float32)
    file.write_bytes(SHIPPED)
    usual = weights.read_network(file).value(options)
    # The archive's headers are at its two ends.
    for place in (*range(0, 60, 3), *range(-300, 0, 7), *rng.sample(range(len(SHIPPED)), 10)):
        data = bytearray(SHIPPED)
        data[place] ^= rng.randrange(1, 256)
        file.write_bytes(data)
        try:
            assert np.array_equal(weights.read_network(file).value(options), usual)
        except WeightsError:
            refused += 1
    assert refused > 10
