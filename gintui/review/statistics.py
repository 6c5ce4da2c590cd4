"""Computes a player's statistics from the summaries of their matches."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from gintui.storage.sort_matches import latest_first
from gintui.storage.summaries import Summary, tallies_of

FORM_WINDOW = 10


class Against(Struct, frozen=True):
    """An opponent and rules. A level of None is another person."""

    level: str | None
    preset: str
    house_rules: bool
    aided: bool = False
    name: str | None = None
    """Of another player on the server."""


class Record(Struct, frozen=True):
    against: Against | None
    """None for all matches together."""
    matches: tuple[tuple[datetime, bool], ...]
    """When each finished match ended and whether it was won, the earliest first."""
    deals: int
    deals_won: int
    deals_lost: int
    points_for: int
    points_against: int
    gins: int
    undercuts: int

    @property
    def matches_won(self) -> int:
        return sum(won for _, won in self.matches)

    def per_deal(self, amount: int) -> float:
        return amount / self.deals if self.deals else 0.0

    @property
    def streaks(self) -> list[int]:
        """The lengths of the runs of results, in order: positive for wins, negative for losses."""
        runs = groupby(won for _, won in self.matches)
        return [len(list(run)) * (1 if won else -1) for won, run in runs]

    @property
    def form(self) -> list[float]:
        """After each match, the share of the last ten that were won."""
        wins = [won for _, won in self.matches]
        windows = (wins[max(end - FORM_WINDOW, 0) : end] for end in range(1, len(wins) + 1))
        return [sum(window) / len(window) for window in windows]


def records(matches: Iterable[Summary]) -> list[Record]:
    """All matches together, then by opponent and rules, the most played first. Practice does not count."""
    counted = counted_once(matches)[::-1]
    groups: dict[Against, list[Summary]] = {}
    for match in counted:
        against = Against(
            match.levels[1 - match.own_seat],
            match.preset,
            match.house_rules,
            match.aided,
            match.online_opponent,
        )
        groups.setdefault(against, []).append(match)
    each = sorted((_record(*group) for group in groups.items()), key=lambda record: -record.deals)
    return [_record(None, counted), *each] if counted else []


def counted_once(matches: Iterable[Summary]) -> list[Summary]:
    """The matches in the statistics, the latest first, without deals or results counted in another copy.

    Copies have the same first deals and the same `created` time, so a seed played twice is two matches.
    A file without `created` uses `updated`, and also counts as a copy of any dated file with the same deals.
    """
    ordered = latest_first(filter(_counts, matches))
    seen: dict[datetime, set[object]] = {}
    seen_dated: set[object] = set()
    counted = {}
    # The longest copy keeps the deals, so an outdated copy adds nothing.
    for index, match in sorted(enumerate(ordered), key=lambda each: (not each[1].created, -each[1].deals)):
        deals = [result.fingerprint for result in match.results]
        ending = (*deals[-1:], match.winner)
        in_copies = seen.setdefault(match.created or match.updated, set())
        repeated = in_copies.intersection((*deals, ending))
        in_copies.update(deals, [ending])
        if match.created:
            seen_dated.update(deals, [ending])
        elif deals:
            repeated |= seen_dated.intersection((*deals, ending))
        shared, winner = len(repeated - {ending}), None if ending in repeated else match.winner
        if shared < len(deals) or winner is not None:
            tallies = tallies_of(match.results[shared:]) if shared else match.tallies
            counted[index] = replace(match, shared_deals=shared, tallies=tallies, winner=winner)
    return [counted[index] for index in sorted(counted)]


def _counts(match: Summary) -> bool:
    has_result = match.finished_deals > 0 or match.winner is not None
    return has_result and not match.practice and not all(match.levels)


def _record(against: Against | None, matches: Sequence[Summary]) -> Record:
    own = [match.tallies[match.own_seat] for match in matches]
    other = [match.tallies[1 - match.own_seat] for match in matches]
    finished = (match for match in matches if match.winner is not None)
    return Record(
        against,
        tuple((match.updated, match.winner == match.own_seat) for match in finished),
        deals=sum(match.finished_deals - match.shared_deals for match in matches),
        deals_won=sum(tally.deals_won for tally in own),
        deals_lost=sum(tally.deals_won for tally in other),
        points_for=sum(tally.points for tally in own),
        points_against=sum(tally.points for tally in other),
        gins=sum(tally.gins for tally in own),
        undercuts=sum(tally.undercuts for tally in own),
    )
