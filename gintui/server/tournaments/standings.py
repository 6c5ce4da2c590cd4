"""A tournament's standings and pairings, worked out from its rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from gintui.engine.scoring import Pair
from gintui.play.club.terms import Rating
from gintui.play.club.tournaments import Pairing, Report, Standing, Tournament
from gintui.server.accounts.model import ANONYMOUS
from gintui.server.accounts.skill import START
from gintui.server.db import tournaments
from gintui.server.db.database import Transaction
from gintui.server.db.tournaments import Entry, PairingRow
from gintui.server.tournaments.scoring import points_of_round

_DIGITS = 6


def report(tx: Transaction, number: int) -> Report:
    tournament = tournaments.get(tx, number)
    entries, rows = tournaments.entries_of(tx, number), tournaments.pairings_of(tx, number)
    names = defaultdict(lambda: ANONYMOUS, {each.number: each.name for each in entries if each.name})
    pairings = []
    for row, points in _scored(tournament, rows):
        is_hidden = row.second is None or (tournament.plan.duplicate_deals and not points)
        players = names[row.first], None if row.second is None else names[row.second]
        reason = row.outcome.reason if row.outcome else None
        pairings.append(
            Pairing(row.round, players, row.match_id, None if is_hidden else row.scores, points, reason)
        )
    return Report(tournament, tuple(standings(tournament, entries, rows).values()), tuple(pairings))


def standings(
    tournament: Tournament, entries: Sequence[Entry], rows: Sequence[PairingRow]
) -> dict[int, Standing]:
    """By the number of each entry, in order of rank."""
    rounds: dict[int, dict[int, tuple[float, int | None]]] = defaultdict(dict)
    for row, points in _scored(tournament, rows):
        if points:
            rounds[row.first][row.round] = points[0], row.second
        if points and row.second is not None:
            rounds[row.second][row.round] = points[1], row.first

    def total(player: int | None) -> float:
        return sum(points for points, _other in rounds[player].values()) if player is not None else 0

    def merit(entry: Entry) -> tuple[float, ...]:
        games = rounds[entry.number].values()
        sonneborn_berger = sum(points * total(other) for points, other in games)
        buchholz = sum(total(other) for _points, other in games)
        return tuple(round(figure, _DIGITS) for figure in (total(entry.number), sonneborn_berger, buchholz))

    merits = {entry.number: merit(entry) for entry in entries}
    ranks: dict[tuple[float, ...], int] = {}
    ranked = {}
    ordered = sorted(
        entries, key=lambda each: (merits[each.number], each.rating or START, -each.number), reverse=True
    )
    for place, entry in enumerate(ordered, 1):
        earned, first, second = merits[entry.number]
        played = rounds[entry.number]
        ranked[entry.number] = Standing(
            ranks.setdefault(merits[entry.number], place),
            entry.name or ANONYMOUS,
            None if entry.rating is None else Rating(entry.rating, entry.is_provisional),
            earned,
            (first, second),
            tuple(played[each][0] if each in played else None for each in range(1, tournament.round + 1)),
            entry.is_active,
        )
    return ranked


def _scored(
    tournament: Tournament, rows: Sequence[PairingRow]
) -> Iterator[tuple[PairingRow, Pair[float] | None]]:
    for _round, group in groupby(rows, key=lambda row: row.round):
        in_round = list(group)
        yield from zip(in_round, points_of_round(in_round, tournament.plan.duplicate_deals), strict=True)
