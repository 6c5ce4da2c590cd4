"""Simple tests on cards: pairs, melds, and the effect of taking the upcard."""

from itertools import combinations

from gintui.engine.cards import Card, Cards
from gintui.engine.melds import extends
from gintui.engine.solver import best_discard, deadwood


def near(card: Card, others: Cards) -> bool:
    """Whether it makes a pair, or two in a row, with one of the others."""
    return any(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
        for other in others
    )


def melding_pairs(card: Card, others: Cards) -> list[Cards]:
    """Every two of the others that make a meld with it."""
    related = [
        other
        for other in others
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) <= 2)
    ]
    return [pair for pair in combinations(related, 2) if extends(pair, card)]


def deadwood_after_take(upcard: Card, hand: Cards) -> int:
    """After the best discard."""
    return min(deadwood((*kept, upcard)) for kept in combinations(hand, len(hand) - 1))


def melds_once_taken(upcard: Card, hand: Cards) -> bool:
    """Whether it is in a meld after the best discard."""
    # Most cards fail this first test, which is far quicker than arranging the hand.
    if not melding_pairs(upcard, hand):
        return False
    _, after = best_discard((*hand, upcard), keep=upcard)
    return upcard not in after.loose
