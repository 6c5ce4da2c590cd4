"""What a person sees in cards at a glance."""

from itertools import combinations

from gintui.engine.cards import Card, Cards
from gintui.engine.melds import extends


def near(card: Card, others: Cards) -> bool:
    """Whether it makes a pair, or two in a row, with one of the others."""
    return any(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
        for other in others
    )


def melds_with_two(card: Card, others: Cards) -> bool:
    related = [
        other
        for other in others
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) <= 2)
    ]
    return any(extends(pair, card) for pair in combinations(related, 2))
