"""A slow referee that shares no code with the solver: it tries everything."""

from itertools import combinations


def is_meld(cards):
    ranks = sorted(card.rank for card in cards)
    is_set = len(set(ranks)) == 1
    is_run = len({card.suit for card in cards}) == 1 and ranks == list(range(ranks[0], ranks[0] + len(cards)))
    return len(cards) >= 3 and (is_set or is_run)


def least_deadwood(hand):
    # A longer run splits into melds of three to five.
    melds = [frozenset(cards) for size in (3, 4, 5) for cards in combinations(hand, size) if is_meld(cards)]

    def best(cards):
        loose = sum(min(card.rank, 10) for card in cards)
        return min([loose, *(best(cards - meld) for meld in melds if meld <= cards)])

    return best(frozenset(hand))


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
