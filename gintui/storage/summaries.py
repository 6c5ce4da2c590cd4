"""The summary of a save, used by the list of matches and the statistics."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from hashlib import blake2b

import msgspec

from gintui.engine.cards import spell
from gintui.engine.match import Match
from gintui.engine.rules import house_rules
from gintui.engine.scoring import Outcome, Pair
from gintui.engine.sheet import EndReason
from gintui.storage.saved_match import SavedMatch, names_of
from gintui.text.phrases import Reason


class Tally(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One player's deals in one match."""

    deals_won: int
    points: int
    gins: int
    undercuts: int


class FinishedDeal(msgspec.Struct, frozen=True, array_like=True, gc=False):
    fingerprint: int
    """A hash of the cards and moves of this deal and all before it, to recognise copies of a match."""
    outcome: Outcome
    winner: int | None
    points: int


class Summary(msgspec.Struct, frozen=True, array_like=True, tag=True):
    id: str
    updated: datetime
    title: str
    names: Pair[str]
    levels: Pair[str | None]
    preset: str
    house_rules: bool
    practice: bool
    aided: bool
    """Whether a hint was given."""
    scores: Pair[int]
    tallies: Pair[Tally]
    deals: int
    finished_deals: int
    winner: int | None
    resumable: bool
    games: tuple[Pair[int], ...]
    """The scores of Hollywood's three games, of which `scores` is the sum. Empty under other rules."""
    created: datetime | None
    written: datetime
    """When the file last changed on this machine, if known. `updated` is by the saving machine."""
    results: tuple[FinishedDeal, ...]
    end_reason: EndReason | None = None
    online_seat: int | None = None
    """The player's seat, in a match against another person on a server."""
    awaits_player: bool = False
    """Whether that match is waiting for this player."""
    online_opponent: str | None = None
    """The present name of the other player in that match."""
    is_closed: bool = False
    """The server does not give out its deals yet."""
    deadline: float | None = None
    """When its clock runs out."""
    shared_deals: int = 0
    """In the statistics: how many of the first deals are counted in another copy of the match."""

    @property
    def is_over(self) -> bool:
        return self.end_reason is not None

    @property
    def can_replay(self) -> bool:
        return self.finished_deals > 0 and not self.is_closed

    @property
    def own_seat(self) -> int:
        """The online seat, or else the first human's."""
        if self.online_seat is not None:
            return self.online_seat
        return 0 if self.levels[0] is None else 1


class Damaged(msgspec.Struct, frozen=True, array_like=True, tag=True):
    id: str
    updated: datetime
    cause: Reason

    @property
    def written(self) -> datetime:
        return self.updated


FIELDS = repr([kind.__struct_fields__ for kind in (Summary, Tally, FinishedDeal, Damaged, Reason)])
"""A stored summary is made again when this changes."""


def summarize(
    match_id: str,
    saved: SavedMatch,
    modified: datetime,
    written: datetime | None = None,
    results: tuple[FinishedDeal, ...] | None = None,
) -> Summary:
    """`results` saves working them out, if no deal has ended since an earlier summary."""
    match, details = saved.match, saved.details
    results = tuple(finished_deals(match)) if results is None else results
    return Summary(
        id=match_id,
        updated=details.updated or modified,
        title=details.title or "",
        names=names_of(saved.players),
        levels=(saved.players[0].level, saved.players[1].level),
        preset=match.rules.preset,
        house_rules=bool(house_rules(match.rules)),
        practice=details.practice is not None,
        aided=bool(details.hints),
        scores=match.scores,
        games=tuple(game.scores for game in match.sheet.games if match.rules.hollywood),
        tallies=tallies_of(results),
        deals=len(match.deals),
        finished_deals=len(match.sheet.results),
        winner=match.winner,
        resumable=not match.is_over or details.at_showdown,
        created=details.created,
        written=written or details.updated or modified,
        results=results,
        end_reason=match.sheet.end_reason,
    )


def tallies_of(results: Sequence[FinishedDeal]) -> Pair[Tally]:
    return _tally(results, 0), _tally(results, 1)


def finished_deals(match: Match) -> Iterator[FinishedDeal]:
    digest = blake2b(digest_size=7)
    for deal, result in zip(match.deals, match.sheet.results, strict=False):
        digest.update(" ".join([str(deal.dealer), spell(deal.deck), *map(str, deal.moves)]).encode())
        yield FinishedDeal(int.from_bytes(digest.digest()), result.outcome, result.winner, result.points)


def _tally(results: Sequence[FinishedDeal], seat: int) -> Tally:
    won = [result for result in results if result.winner == seat]
    return Tally(
        deals_won=len(won),
        points=sum(result.points for result in won),
        gins=sum(result.outcome in (Outcome.GIN, Outcome.BIG_GIN) for result in won),
        undercuts=sum(result.outcome is Outcome.UNDERCUT for result in won),
    )
