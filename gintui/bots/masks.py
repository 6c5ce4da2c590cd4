"""Hands as bit masks, for looking ahead at thousands of them.

A mask is `sum(cards)`, and a card's place is the position of its bit. A *cost* is a hand's deadwood with its
number of loose cards in the four bits below, so that of two equal deadwoods the fewer cards cost less.

Training compiles these functions, so they keep to the Python that numba understands.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from gintui.engine.cards import ACES, DECK, LANE_WIDTH
from gintui.engine.solver import in_runs

RANK_COUNT = 13
LANE = (1 << RANK_COUNT) - 1
HEARTS, DIAMONDS, CLUBS = LANE_WIDTH, 2 * LANE_WIDTH, 3 * LANE_WIDTH
ALL_CARDS = LANE * ACES
PLACES = 64
NO_CARD = -1
COUNT_BITS = 4
COUNT_MASK = (1 << COUNT_BITS) - 1

POINTS = [DECK[min(place % LANE_WIDTH, RANK_COUNT - 1)].points for place in range(PLACES)]
LOOSE_COST = [points << COUNT_BITS | 1 for points in POINTS]
_IMPOSSIBLE = 1 << 14


def lowest(cards: int) -> int:
    """The place of the lowest card."""
    return int(cards & -cards).bit_length() - 1


def each_place(cards: int) -> Iterator[int]:
    while cards:
        yield lowest(cards)
        cards &= cards - 1


@lru_cache(maxsize=1024)
def places(cards: int) -> tuple[int, ...]:
    """From the lowest. The options of a turn go through the same cards many times."""
    s, h, d, c = cards & LANE, cards & LANE << HEARTS, cards & LANE << DIAMONDS, cards & LANE << CLUBS
    return _in_suit(s) + _in_suit(h) + _in_suit(d) + _in_suit(c)


@cache
def _in_suit(cards: int) -> tuple[int, ...]:
    return tuple(each_place(cards))


def count(cards: int) -> int:
    return cards.bit_count()


def _suit_costs() -> list[int]:
    """What each holding of one suit costs, with runs alone."""
    totals = [0]
    for cost in LOOSE_COST[:RANK_COUNT]:
        totals += [total + cost for total in totals]
    return [totals[lane ^ in_runs(lane)] for lane in range(LANE + 1)]


_SUIT_COST = _suit_costs()
# Negated once, so that the table below shares these numbers, which saves a quarter of a megabyte.
_SAVING = [-cost for cost in LOOSE_COST]


def _change_with_a_discard(lane: int) -> int:
    if loose := lane ^ in_runs(lane):
        return _SAVING[loose.bit_length() - 1]
    return min((_SUIT_COST[lane ^ 1 << card] for card in each_place(lane)), default=_IMPOSSIBLE)


_DISCARD_CHANGE = list(map(_change_with_a_discard, range(LANE + 1)))


def _cost_with_runs(cards: int, discards: int) -> int:
    s, h, d, c = cards & LANE, cards >> HEARTS & LANE, cards >> DIAMONDS & LANE, cards >> CLUBS
    cost = _SUIT_COST[s] + _SUIT_COST[h] + _SUIT_COST[d] + _SUIT_COST[c]
    if discards:
        cost += min(_DISCARD_CHANGE[s], _DISCARD_CHANGE[h], _DISCARD_CHANGE[d], _DISCARD_CHANGE[c])
    return cost


@lru_cache(maxsize=4096)
def solve(cards: int, discards: int) -> tuple[int, int]:
    """The least cost with no discard or after the best one, and the cards that it puts in sets.

    Cached, as a hand changes by one card a turn.
    """
    s, h, d, c = cards & LANE, cards >> HEARTS & LANE, cards >> DIAMONDS & LANE, cards >> CLUBS
    possible = s & h & (d | c) | d & c & (s | h)
    if not possible:
        return _cost_with_runs(cards, discards), 0
    # A set is sure unless one of its cards may be wanted for a run, or as the only thing to discard.
    sets, wanted = cards & possible * ACES, in_runs(cards)
    if discards and sets | wanted == cards:
        wanted = cards
    if not sets & wanted:
        return _cost_with_runs(cards ^ sets, discards), sets
    least, best_sets = _cost_with_runs(cards, discards), 0
    ranks, sure = possible, possible & ~same_ranks(wanted)
    while ranks:
        whole = cards & ranks * ACES
        # Each four of a kind may spare one card.
        spared = fours = whole & wanted & (s & h & d & c) * ACES
        while True:
            if not spared & spared - 1 or not _paired_ranks(spared):
                cost = _cost_with_runs(cards ^ whole ^ spared, discards)
                if cost < least:
                    least, best_sets = cost, whole ^ spared
            if not spared:
                break
            spared = (spared - 1) & fours
        ranks = 0 if ranks == sure else ((ranks ^ sure) - 1) & possible | sure
    return least, best_sets


def least_deadwood(cards: int, discards: int) -> int:
    return solve(cards, discards)[0] >> COUNT_BITS


def same_ranks(cards: int) -> int:
    """All four suits of every rank among these cards."""
    return ((cards | cards >> HEARTS | cards >> DIAMONDS | cards >> CLUBS) & LANE) * ACES


def beside(cards: int) -> int:
    return (cards << 1 | cards >> 1) & ALL_CARDS


def related(cards: int) -> int:
    return beside(cards) | same_ranks(cards)


def outs(cards: int) -> int:
    """The other cards that would make a meld with two of these."""
    runs = cards << 1 & cards << 2 | cards << 1 & cards >> 1 | cards >> 1 & cards >> 2
    return (runs | _paired_ranks(cards) * ACES) & ALL_CARDS & ~cards


def _paired_ranks(cards: int) -> int:
    s, h, d, c = cards & LANE, cards >> HEARTS & LANE, cards >> DIAMONDS & LANE, cards >> CLUBS
    return s & h | d & c | (s | h) & (d | c)
