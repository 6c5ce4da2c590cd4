from collections import Counter
from random import Random

import pytest

from gintui.engine.sheet import EndReason
from gintui.play.club.tournaments import Status, Tournament
from gintui.server.db.tournaments import Entry, PairingResult, PairingRow
from gintui.server.tournaments.pairing import pair
from gintui.server.tournaments.scoring import points_of_round
from gintui.server.tournaments.standings import standings
from tests.support.club_life import plan


@pytest.mark.parametrize(("players", "rounds"), [(3, 3), (4, 3), (9, 5), (33, 7), (200, 3)])
def test_everyone_plays_once_a_round_near_their_points_and_nobody_meets_twice(players, rounds):
    chance, points, earlier = Random(players), dict.fromkeys(range(players), 0), []
    for _ in range(rounds):
        pairs = pair(dict(sorted(points.items(), key=lambda each: -each[1])), earlier)
        assert sorted(player for each in pairs for player in each if player is not None) == [*range(players)]
        gaps = [abs(points[first] - points[second]) for first, second in pairs if second is not None]
        assert players < 33 or sum(gaps) <= len(set(points.values()))
        earlier += pairs
        for first, second in pairs:
            points[first if second is None else chance.choice((first, second))] += 1
    assert max(Counter(map(frozenset, earlier)).values()) == 1


def test_the_upper_half_meets_the_lower_and_the_last_has_the_bye():
    assert pair(dict.fromkeys(range(8), 0), []) == [(0, 4), (5, 1), (2, 6), (7, 3)]
    assert pair(dict.fromkeys(range(5), 0), [])[-1] == (4, None)


def test_when_all_have_met_they_meet_again():
    assert pair({1: 1, 2: 0}, [(1, 2)]) == [(1, 2)]


def played(*deal_points):
    return PairingResult(EndReason.PLAYED_OUT, None, deal_points)


def test_a_duplicate_player_is_ranked_only_against_those_who_held_the_same_cards():
    outcomes = played(40, -10), played(40, -30), played(5, 0), PairingResult(EndReason.RESIGNED, 1, (60,))
    rows = [PairingRow(1, 2 * table, 2 * table + 1, "id", each) for table, each in enumerate(outcomes)]
    assert points_of_round([*rows, PairingRow(1, 8)], 2) == [
        pytest.approx(each) for each in ((0.5, 0.5), (0.25, 0.75), (0.5, 0.5), (0.5, 0.3), (0.6, 0))
    ]
    assert points_of_round([*rows, PairingRow(1, 8, 9, "in play")], 2) == [None] * 5
    assert points_of_round(rows[2:3], 2) == [(0.75, 0.25)]


def test_equal_points_are_parted_by_whom_each_beat_and_then_by_whom_each_met():
    wins = {1: ((1, 2), (3, 4), (5, 6)), 2: ((1, 3), (2, 5), (4, 6)), 3: ((5, 1), (3, 2), (6, None))}
    rows = [
        PairingRow(number, first, second, "id", second and PairingResult(EndReason.PLAYED_OUT, 0))
        for number, games in wins.items()
        for first, second in games
    ]
    entries = [Entry(number, number, None, True, True, f"p{number}") for number in range(1, 7)]
    table = standings(Tournament(1, plan(), None, Status.FINISHED, 3, None, 6), entries, rows).values()
    assert [(each.rank, each.name, each.points, *each.tie_breaks) for each in table] == [
        *((1, "p1", 2, 3, 5), (2, "p5", 2, 3, 4), (3, "p3", 2, 2, 4)),
        *((4, "p2", 1, 2, 6), (5, "p4", 1, 1, 3), (6, "p6", 1, 0, 3)),
    ]
