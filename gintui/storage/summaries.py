"""What the list of matches and the statistics need to know of a save."""

from datetime import datetime

import msgspec

from gintui.engine.rules import house_rules
from gintui.engine.scoring import Outcome, Pair, Result
from gintui.storage.record import SavedMatch, names_of
from gintui.text.phrases import Reason


class Tally(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One player's deals in one match."""

    deals_won: int
    points: int
    gins: int
    undercuts: int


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
    duel_seat: int | None = None
    """The player's seat, in a match against another person on a server."""
    awaits_player: bool = False
    """Whether that match is waiting for this player."""

    @property
    def own_seat(self) -> int:
        """Outside a duel, the first seat that a person holds."""
        if self.duel_seat is not None:
            return self.duel_seat
        return 0 if self.levels[0] is None else 1


class Damaged(msgspec.Struct, frozen=True, array_like=True, tag=True):
    id: str
    updated: datetime
    cause: Reason


def summarize(match_id: str, saved: SavedMatch, modified: datetime) -> Summary:
    match, details = saved.match, saved.details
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
        tallies=(_tally(match.sheet.results, 0), _tally(match.sheet.results, 1)),
        deals=len(match.deals),
        finished_deals=len(match.sheet.results),
        winner=match.winner,
        resumable=match.winner is None or details.at_showdown,
    )


def _tally(results: tuple[Result, ...], seat: int) -> Tally:
    won = [result for result in results if result.winner == seat]
    return Tally(
        deals_won=len(won),
        points=sum(result.points for result in won),
        gins=sum(result.outcome in (Outcome.GIN, Outcome.BIG_GIN) for result in won),
        undercuts=sum(result.outcome is Outcome.UNDERCUT for result in won),
    )
