"""The value network's inputs about the cards around the discard, which decide what it gives and tells."""

from math import sqrt

from gintui.bots.masks import ALL_CARDS, NO_CARD, RANK_COUNT, beside, count, outs, places, same_ranks
from gintui.bots.network.belief import IS_GIN_CARD, IS_HELD, IS_LOOSE, IS_WANTED
from gintui.bots.network.rows import Features, Row, flag, put
from gintui.bots.network.seen import Seen
from gintui.engine.cards import LANE_WIDTH


class Discard(Features):
    root_gives_gin: float
    root_wanted: float
    gin_times_deadwood: float
    is_my_out: float
    extends_my_meld: float
    i_took_it: float
    is_at_an_end: float
    is_a_court_card: float


class Neighbours(Features):
    kept: float
    buried: float
    taken: float
    turned_down: float
    held: float
    loose: float
    wanted: float


_GROUPS = ("two_below", "one_below", "one_above", "two_above", "same_rank", "next_ranks")
NEIGHBOUR_NAMES = (
    *(f"discard.{name}" for name in Discard.names()),
    *(f"{group}.{name}" for group in _GROUPS for name in Neighbours.names()),
)
_WIDTH = len(NEIGHBOUR_NAMES)


def describe_neighbours(
    seen: Seen, odds: Row, hand: int, discard: int, meld_ends: int, deadwood: int, row: Row, start: int
) -> int:
    """All zeros with no discard. Returns the next column."""
    if discard == NO_CARD:
        for column in range(start, start + _WIDTH):
            row[column] = 0.0
        return start + _WIDTH
    card, rank, gin = 1 << discard, discard % LANE_WIDTH, 1.0 * odds[IS_GIN_CARD + discard]
    own = Discard(
        root_gives_gin=2 * sqrt(gin),
        root_wanted=sqrt(1.0 * odds[IS_WANTED + discard]),
        gin_times_deadwood=gin * deadwood / 3,
        is_my_out=flag(outs(hand) & card),
        extends_my_meld=flag(meld_ends & card),
        i_took_it=flag(seen.my_takes & card),
        is_at_an_end=flag(rank == 0 or rank == RANK_COUNT - 1),
        is_a_court_card=flag(rank >= 10),
    )
    column, others = put(row, start, own), same_ranks(card) ^ card
    for cards in (card >> 2, card >> 1, card << 1, card << 2, others):
        column = put(row, column, _neighbours(seen, odds, hand, cards & ALL_CARDS, 1.0))
    return put(row, column, _neighbours(seen, odds, hand, beside(others), 0.5))


def _neighbours(seen: Seen, odds: Row, hand: int, cards: int, scale: float) -> Neighbours:
    held = loose = wanted = 0.0
    for card in places(cards & ~(seen.pile | seen.their_takes)):
        held += odds[IS_HELD + card]
        loose += odds[IS_LOOSE + card]
        wanted += odds[IS_WANTED + card]
    return Neighbours(
        kept=scale * count(cards & hand),
        buried=scale * count(cards & seen.pile & ~hand),
        taken=scale * count(cards & seen.their_takes),
        turned_down=scale * count(cards & (seen.their_discards | seen.their_refusals)),
        held=1.5 * scale * held,
        loose=2 * scale * loose,
        wanted=2 * scale * wanted,
    )
