"""All the randomness of a match, derived from its secret seed.

Only SHAKE-256 and integer arithmetic are used, so no Python upgrade can change a coming card.
Saved matches depend on each byte of this: docs/save-format.md gives the algorithm.
"""

from hashlib import shake_256
from itertools import count

from gintui.engine.cards import DECK, Card, Cards
from gintui.engine.scoring import Pair

SEED_BYTES = 32


def seed_from_number(number: int) -> bytes:
    return shake_256(f"gintui seed {number}".encode()).digest(SEED_BYTES)


def shuffled_deck(seed: bytes, deal_number: int) -> Cards:
    return _shuffle(_derive(seed, f"deal {deal_number}"))


def cut_for_deal(seed: bytes) -> Pair[Card]:
    """The card that each seat cuts, cutting again while the ranks are equal."""
    cuts = (_shuffle(_derive(seed, f"cut {attempt}")) for attempt in count(1))
    return next((deck[0], deck[1]) for deck in cuts if deck[0].rank != deck[1].rank)


def first_dealer(cut: Pair[Card]) -> int:
    return 0 if cut[0].rank > cut[1].rank else 1


def bot_seed(seed: bytes, deal_number: int, move_number: int) -> int:
    """A bot's randomness for one move. The hash is one-way, so it tells nothing of the deck."""
    return _derive(seed, f"bot {deal_number} {move_number}")


def _derive(seed: bytes, purpose: str) -> int:
    return int.from_bytes(shake_256(seed + purpose.encode()).digest(64), "big")


def _shuffle(number: int) -> Cards:
    # 52! is below 2**226, so 512 bits leave a bias below 2**-286.
    remaining, deck = list(DECK), []
    while remaining:
        number, index = divmod(number, len(remaining))
        deck.append(remaining.pop(index))
    return tuple(deck)
