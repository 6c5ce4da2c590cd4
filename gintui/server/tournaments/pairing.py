"""Swiss pairing, as a matching of least cost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, groupby, zip_longest

_BYE = -1
# Each cost outweighs all of those below it.
_REPEAT, _POINTS_APART = 10**12, 10**5
# Only near neighbours are tried at first, because matching 200 players with all their pairs takes seconds.
_NEIGHBOURS = 8


def pair(
    points: Mapping[int, float], earlier: Sequence[tuple[int, int | None]]
) -> list[tuple[int, int | None]]:
    """`points` has the players in order of rank. A bye has None for its second player, and comes last.

    Nobody meets an opponent again, or has a second bye, unless there is no other way.
    """
    met = Counter(frozenset((first, _BYE if second is None else second)) for first, second in earlier)
    order, reach = _in_pairing_order(points), _NEIGHBOURS
    while True:
        pairs = _matching(order, points, met, reach)
        if reach >= len(order) or not any(met[frozenset(each)] for each in pairs):
            break
        reach *= 3
    place = {player: index for index, player in enumerate((*order, _BYE))}
    tables = sorted(
        (sorted(each, key=place.__getitem__) for each in pairs),
        key=lambda each: (each[1] == _BYE, place[each[0]]),
    )
    # The seats alternate, so that in a duplicate round neither hand goes to all the stronger players.
    return [
        (first, None) if second == _BYE else (second, first) if index % 2 else (first, second)
        for index, (first, second) in enumerate(tables)
    ]


def _in_pairing_order(points: Mapping[int, float]) -> list[int]:
    """Among equal points, the first of the upper half stands beside the first of the lower, and so on."""
    order: list[int | None] = []
    for _points, players in groupby(points, key=points.__getitem__):
        half = (len(group := list(players)) + 1) // 2
        order += chain(*zip_longest(group[:half], group[half:]))
    return [player for player in order if player is not None]


def _matching(
    order: Sequence[int], points: Mapping[int, float], met: Counter[frozenset[int]], reach: int
) -> set[tuple[int, int]]:
    import networkx

    graph, lowest = networkx.Graph(), min(points.values())
    below = {player: index for index, player in enumerate(reversed(list(points)))}

    def add(first: int, second: int, apart: float, distance: int) -> None:
        cost = _REPEAT * met[frozenset((first, second))] + round(_POINTS_APART * apart**2) + distance
        graph.add_edge(first, second, weight=cost)

    for index, first in enumerate(order):
        for distance, second in enumerate(order[index + 1 : index + 1 + reach]):
            add(first, second, points[first] - points[second], distance)
        if len(order) % 2:
            add(first, _BYE, 2 * (points[first] - lowest), len(order) * below[first])
    pairs: set[tuple[int, int]] = networkx.min_weight_matching(graph)
    return pairs
