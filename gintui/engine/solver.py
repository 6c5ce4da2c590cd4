"""The exact solver: best melds, best discard, best defence.

Once the sets are chosen, the suits are independent, and a suit's best runs are its sequences of
three or more. So a table gives each suit's deadwood, and only the few choices of sets are tried.
"""

from collections.abc import Collection, Iterator
from itertools import chain, combinations, groupby

from gintui.engine.cards import (
    ACES,
    DECK,
    HAND_SIZE,
    LANE_WIDTH,
    Card,
    Cards,
    by_rank,
    check_distinct,
    without,
)
from gintui.engine.errors import N_, NotationError
from gintui.engine.melds import Arrangement, Melds, arrange, check_meld, extends, layable

# One more than a hand ever holds, for the coach to try. The work grows sixfold with each set of four.
MAX_CARDS = 12

_LANE = (1 << 13) - 1
_HEARTS, _DIAMONDS, _CLUBS = LANE_WIDTH, 2 * LANE_WIDTH, 3 * LANE_WIDTH
_HALF = (1 << _DIAMONDS) - 1
# The deadwood of each holding of one suit, with runs alone. It is filled on first use, for a fast start.
# Calling a cached function for it would slow `deadwood`.
_SUIT_TABLE: list[int] = []


def in_runs(mask: int) -> int:
    """The cards of a mask that are in a sequence of three or more."""
    middles = mask & mask << 1 & mask >> 1
    return middles | middles << 1 | middles >> 1


def _filled_suit_table() -> list[int]:
    lane_points = [0]
    for card in DECK[:13]:
        lane_points += [total + card.points for total in lane_points]
    _SUIT_TABLE[:] = [lane_points[lane ^ in_runs(lane)] for lane in range(_LANE + 1)]
    return _SUIT_TABLE


def deadwood(cards: Collection[Card]) -> int:
    """The least deadwood that these cards can be arranged to leave."""
    mask = sum(cards)
    if not mask.bit_count() == len(cards) <= MAX_CARDS:
        _check_hand(cards)
    # Halved first, because CPython is quickest on ints of up to 30 bits.
    low, high = mask & _HALF, mask >> _DIAMONDS
    s, h, d, c = low & _LANE, low >> LANE_WIDTH, high & _LANE, high >> LANE_WIDTH
    table = _SUIT_TABLE or _filled_suit_table()
    least = table[s] + table[h] + table[d] + table[c]
    in_sets = ranks = s & h & (d | c) | d & c & (s | h)
    if not ranks:
        return least
    if s & h & d & c:
        return min(_deadwood_with_runs(mask ^ sets) for sets in _set_choices(mask))
    # With no four of a kind, a choice of sets is just a subset of the ranks held three times.
    while in_sets:
        rest = _LANE ^ in_sets
        left = table[s & rest] + table[h & rest] + table[d & rest] + table[c & rest]
        if left < least:
            least = left
        in_sets = (in_sets - 1) & ranks
    return least


def best_melds(cards: Collection[Card]) -> Arrangement:
    """An arrangement with the least deadwood; among equals, the one that allows the fewest layoffs."""
    return _fewest_layoffs(tuple(cards), held=cards)


def best_discard(cards: Collection[Card], keep: Card | None = None) -> tuple[Card, Arrangement]:
    """The discard, other than `keep`, that leaves the least deadwood, and the arrangement it leaves."""
    hand = by_rank(cards)
    _check_hand(hand)
    left = {card: deadwood(without(hand, card)) for card in reversed(hand) if card != keep}
    if not left:
        raise NotationError(N_("There is no card to discard"))
    least = min(left.values())
    options = [(card, after_discard(hand, card)) for card in left if left[card] == least]
    if len(options) == 1:
        return options[0]
    return min(options, key=lambda option: _layoff_count(option[1].melds, hand))


def after_discard(hand: Cards, discard: Card) -> Arrangement:
    """As `best_melds` of the rest, knowing that nobody can lay off the discard."""
    return _fewest_layoffs(without(hand, discard), held=hand)


def best_defence(cards: Collection[Card], against: Collection[Cards]) -> Arrangement:
    """The melds and layoffs, chosen together, that leave the least deadwood against a knocker's melds."""
    hand, melds = tuple(cards), tuple(map(tuple, against))
    _check_hand(hand)
    check_distinct(chain(hand, *melds))
    for meld in melds:
        check_meld(meld)
    is_gin = sum(map(len, melds)) >= HAND_SIZE
    return best_layoffs(hand, () if is_gin else melds)


def best_layoffs(hand: Cards, melds: Melds) -> Arrangement:
    """As `best_defence`, where the rules let cards be laid off on these melds."""
    candidates = layable(melds, hand)
    choices = (
        laid_off
        for count in range(len(candidates) + 1)
        for laid_off in combinations(candidates, count)
        if len(layable(melds, laid_off)) == count
    )
    best = min(choices, key=lambda laid_off: deadwood(without(hand, *laid_off)))
    return arrange(hand, best_melds(without(hand, *best)).melds, best)


def _check_hand(cards: Collection[Card]) -> None:
    check_distinct(cards)
    if len(cards) > MAX_CARDS:
        raise NotationError(
            N_("The solver takes {most} cards at most, not {count}"), most=MAX_CARDS, count=len(cards)
        )


def _deadwood_with_runs(mask: int) -> int:
    table = _SUIT_TABLE or _filled_suit_table()
    s, h, d, c = mask & _LANE, mask >> _HEARTS & _LANE, mask >> _DIAMONDS & _LANE, mask >> _CLUBS
    return table[s] + table[h] + table[d] + table[c]


def _set_choices(mask: int) -> list[int]:
    """Every way to put some of the hand into sets, as masks, beginning with no set at all."""
    s, h, d, c = mask & _LANE, mask >> _HEARTS & _LANE, mask >> _DIAMONDS & _LANE, mask >> _CLUBS
    ranks = s & h & (d | c) | d & c & (s | h)
    choices = [0]
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        held = mask & rank * ACES
        ways = [held]
        if held == rank * ACES:
            ways += [held ^ rank << suit for suit in (0, _HEARTS, _DIAMONDS, _CLUBS)]
        choices += [chosen | way for chosen in choices for way in ways]
    return choices


def _fewest_layoffs(hand: Cards, held: Collection[Card]) -> Arrangement:
    options = list(_best_meld_choices(hand))
    melds = min(options, key=lambda melds: _layoff_count(melds, held)) if options[1:] else options[0]
    return arrange(hand, melds)


def _best_meld_choices(hand: Cards) -> Iterator[Melds]:
    mask, least = sum(hand), deadwood(hand)
    for in_sets in _set_choices(mask):
        if _deadwood_with_runs(mask ^ in_sets) == least:
            sets = groupby(by_rank(card for card in hand if card & in_sets), key=lambda card: card.rank)
            run_mask = in_runs(mask ^ in_sets)
            numbered = enumerate(sorted(card for card in hand if card & run_mask))
            runs = groupby(numbered, key=lambda item: item[1].bit_length() - item[0])
            melds = [tuple(cards) for _, cards in sets] + [tuple(card for _, card in run) for _, run in runs]
            yield tuple(sorted(melds, key=lambda meld: (meld[0].rank, meld[0])))


def _layoff_count(melds: Melds, held: Collection[Card]) -> tuple[int, int]:
    """How many unseen cards could be laid off: directly, and then one on another."""
    unseen = without(DECK, *held)
    reachable = layable(melds, unseen)
    return sum(any(extends(meld, card) for meld in melds) for card in reachable), len(reachable)
