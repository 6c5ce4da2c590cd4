"""The rules and scores under which training deals are played."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from random import Random
from typing import Any

from gintui.bots.network.stakes import Stakes, ending_points, points_to_go, stakes_of, usual_endings
from gintui.bots.simulation.records import records
from gintui.engine.rules import PRESETS, Rules
from gintui.engine.scoring import SEATS, Outcome, Pair, Result
from gintui.engine.sheet import Sheet

_STANDARD_SHARE, _PRESET_SHARE = 0.6, 0.25
# These deals ignore the score, which gives the coach its values in plain points.
_FOR_POINTS_SHARE = 0.15
_BONUSES = (0, 5, 10, 20, 20, 25, 25, 25, 30, 40, 50, 100, 300)


def sample_scenarios(count: int, rng: Random) -> Any:
    """Records of `Stakes`, by scenario and seat."""
    return as_records(list(islice(_scenarios(rng), count)))


def as_records(scenarios: list[Pair[Stakes]]) -> Any:
    array = records(Stakes, len(scenarios), len(SEATS))
    for field in fields(Stakes):
        array[field.name] = [[getattr(stakes, field.name) for stakes in pair] for pair in scenarios]
    return array


def _scenarios(rng: Random) -> Iterator[Pair[Stakes]]:
    while True:
        # Only some deals of a long match, or its rules would crowd out the others.
        deals = list(deals_of_a_match(_sample_rules(rng), rng, _FOR_POINTS_SHARE))
        yield from rng.sample(deals, min(len(deals), 10))


def deals_of_a_match(rules: Rules, rng: Random, for_points_share: float) -> Iterator[Pair[Stakes]]:
    """The stakes of each deal of a made-up match between equal players."""
    sheet = Sheet.blank(rules)
    while sheet.winner is None:
        limit = rules.knock_limit
        if rules.oklahoma:
            limit = rng.choice((0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10))
        doubled = rules.spades_double and rng.random() < 0.25
        for_points = rng.random() < for_points_share
        first, second = (
            stakes_of(rules, limit, doubled, () if for_points else points_to_go(sheet, seat))
            for seat in SEATS
        )
        yield first, second
        (points,) = rng.choices(ending_points(rules, doubled).tolist(), usual_endings(limit).tolist())
        sheet = sheet.enter(Result(0, Outcome.KNOCK, rng.choice(SEATS), abs(points)))


def _sample_rules(rng: Random) -> Rules:
    kind = rng.random()
    if kind < _STANDARD_SHARE:
        return Rules()
    if kind < _STANDARD_SHARE + _PRESET_SHARE:
        return Rules(rng.choice(list(PRESETS)))
    return Rules(
        target=rng.choice((1, 25, 50, 100, 100, 150, 250, 500)),
        knock_limit=rng.choice((*range(11), 10, 10, 10, 10)),
        gin_bonus=rng.choice(_BONUSES),
        undercut_bonus=rng.choice(_BONUSES),
        undercut_on_tie=rng.random() < 0.6,
        big_gin_bonus=rng.choice((None, None, 31, 50, rng.choice(_BONUSES))),
        spades_double=rng.random() < 0.2,
        fiftieth_card=rng.random() < 0.6,
    )
