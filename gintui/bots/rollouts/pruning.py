"""The networks without the hidden units that training left all but silent. They run twice as fast.

A rare input may wake such a unit, so play and the quick review keep the whole networks.
"""

from collections.abc import Mapping
from functools import cache

from gintui.bots.network.weights import Network, digest_of, shipped_network

# Both from `python -m tools.active_units`. A layer has a bit for each of its units.
_DIGEST = "1c1ca136d6b50df4"
_ACTIVE = {
    ("belief", 0): 0x6F080D83AE5F25443A74D91C6AC504C9ED9C6917469CCF5B,  # 94 of 192
    ("belief", 1): 0x5D7CBFCFFBB4BFEB9E17FFB977355DFFFFE2FFBBE7D7AFEF,  # 143 of 192
    ("value", 0): 0xBE43E239045134F635283CA93C336FE21028EED265C74EEC7B985A3665AC4941,  # 123 of 256
    ("value", 1): 0xF5FA421FBC4DA421F0396243,  # 47 of 96
    ("value", 2): 0x704CE9CD,  # 16 of 32
}


@cache
def pruned_network() -> Network:
    """Other weights than those that were measured are left whole."""
    whole = shipped_network()
    return pruned(whole, _ACTIVE) if digest_of(whole) == _DIGEST else whole


def pruned(network: Network, active: Mapping[tuple[str, int], int]) -> Network:
    arrays = dict(network.arrays)
    for (part, layer), bits in active.items():
        units = [unit for unit in range(bits.bit_length()) if bits >> unit & 1]
        for name, array in arrays.items():
            if name.startswith(f"{part}.{layer}."):
                arrays[name] = array.take(units, axis=-1)
            elif name.startswith(f"{part}.{layer + 1}.") and array.ndim == 2:
                arrays[name] = array.take(units, axis=0)
    return Network(arrays)
