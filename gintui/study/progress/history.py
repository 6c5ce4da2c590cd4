"""Caches the totals and the faults of each of a player's deals, because a review takes a while."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from gintui._version import __version__
from gintui.engine.moves import Move, Verb
from gintui.play.seat import Archive
from gintui.review.coach import deals_to_review, in_the_background
from gintui.review.results import METHOD, Grade, Totals, Verdict
from gintui.storage.cache import read_cache, write_cache
from gintui.storage.summaries import Summary
from gintui.study.notation import spell_position
from gintui.study.positions import Recorded
from gintui.study.progress.leaks import Leak, leak_of


class Fault(Struct, frozen=True, array_like=True):
    position: str
    moves: int
    """How many of the deal came before it."""
    played: str
    best: str
    loss: float
    grade: Grade
    leak: Leak
    can_be_drilled: bool
    """A drill asks for a move, and not for melds."""


class _Deal(Struct, frozen=True, array_like=True):
    totals: Totals = Totals()
    faults: tuple[Fault, ...] = ()


class FoundFault(NamedTuple):
    match: Summary
    deal: int
    fault: Fault


class History:
    """Of the player's own seat. It leaves out the deals that a match shares with another copy."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "reviews.cache"
        self._version = f"{__version__} {METHOD} by deal"
        self._known = read_cache(self._path, self._version, dict[str, _Deal]) or {}

    def has(self, match: Summary) -> bool:
        return all(key in self._known for key in _keys(match).values())

    def totals(self, match: Summary) -> Totals:
        """Of the deals that are reviewed."""
        return Totals.of(self._known[key].totals for key in _keys(match).values() if key in self._known)

    def faults(self, matches: Iterable[Summary]) -> Iterator[FoundFault]:
        """A position that is in several matches counts once."""
        seen = set()
        for match in matches:
            for number, key in _keys(match).items():
                for fault in self._known.get(key, _Deal()).faults:
                    if fault.position not in seen:
                        seen.add(fault.position)
                        yield FoundFault(match, number, fault)

    async def review(self, match: Summary, archive: Archive, among: Iterable[Summary]) -> None:
        """Also drops the deals of matches that are not in `among`."""
        for number, key in _keys(match).items():
            if key not in self._known:
                self._known[key] = await in_the_background(
                    partial(_reviewed, archive, number, match.own_seat)
                )
        wanted = {key for each in among for key in _keys(each).values()}
        kept = {key: deal for key, deal in self._known.items() if key in wanted}
        await in_the_background(partial(write_cache, self._path, self._version, kept))


def _keys(match: Summary) -> dict[int, str]:
    """By deal number."""
    deals = list(enumerate(match.results, 1))[match.shared_deals :]
    return {number: ascii((match.id, match.own_seat, deal.fingerprint)) for number, deal in deals}


def _reviewed(archive: Archive, number: int, seat: int) -> _Deal:
    from gintui.review.deal_review import review_deal

    if number not in deals_to_review(archive.match, archive.practice):
        return _Deal()
    review = review_deal(archive.match, number, archive.practice)
    return _Deal(review.totals(seat), tuple(_fault(each) for each in review.of_seat(seat) if each.grade))


def _fault(verdict: Verdict) -> Fault:
    advice, played = verdict.advice, verdict.played.move
    is_in_the_move = played.verb is not Verb.DEFEND and advice.option(Move(played.verb, played.card)).grade
    return Fault(
        spell_position(Recorded.of(advice.view)),
        verdict.move - 1,
        str(played),
        str(advice.best),
        verdict.loss,
        verdict.grade,
        leak_of(verdict),
        bool(is_in_the_move),
    )
