"""A brute-force solver to check the real one against. They share no code."""

from itertools import combinations

from gintui.engine.cards import DECK


def is_meld(cards):
    ranks = sorted(card.rank for card in cards)
    is_set = len(set(ranks)) == 1
    is_run = len({card.suit for card in cards}) == 1 and ranks == list(range(ranks[0], ranks[0] + len(cards)))
    return len(cards) >= 3 and (is_set or is_run)


def _melds_among(groups):
    # A longer run splits into melds of three to five.
    choices = (cards for group in groups for size in (3, 4, 5) for cards in combinations(group, size))
    return [frozenset(cards) for cards in choices if is_meld(cards)]


MELDS = _melds_among(
    [[card for card in DECK if card.rank == rank] for rank in range(1, 14)]
    + [[card for card in DECK if card.suit == suit] for suit in "SHDC"]
)


def least_deadwood(hand):
    def best(cards, melds):
        melds = [meld for meld in melds if meld <= cards]
        loose = sum(min(card.rank, 10) for card in cards)
        return min([loose, *(best(cards - meld, melds[at + 1 :]) for at, meld in enumerate(melds))])

    return best(frozenset(hand), MELDS)


def least_defence(hand, melds):
    seen = {}

    def lay(cards, table):
        if (cards, table) not in seen:
            onward = [
                lay(cards - {card}, table - {meld} | {meld | {card}})
                for card in cards
                for meld in table
                if is_meld(meld | {card})
            ]
            seen[cards, table] = min([least_deadwood(cards), *onward])
        return seen[cards, table]

    if sum(map(len, melds)) == 10:
        return least_deadwood(hand)
    return lay(frozenset(hand), frozenset(map(frozenset, melds)))
