"""The points of a round, in a Swiss and in a duplicate tournament."""

from collections.abc import Sequence
from statistics import fmean

from gintui.engine.scoring import SEATS, Pair, by_seat
from gintui.engine.sheet import EndReason
from gintui.server.db.tournaments import PairingResult, PairingRow

# As in bridge: for a deal that a player could not play, through no fault of their own.
_ABOVE_AVERAGE = 0.6


def points_of_round(rows: Sequence[PairingRow], duplicate_deals: int | None) -> list[Pair[float] | None]:
    """For each pairing, None until it is decided. A duplicate round is decided all at once."""
    if not duplicate_deals:
        return [_swiss(row.outcome) if row.outcome else (1, 0) if row.is_decided else None for row in rows]
    if not all(row.is_decided for row in rows):
        return [None] * len(rows)
    field = [row.outcome for row in rows if row.outcome]
    return [
        _duplicate(row.outcome, field, duplicate_deals) if row.outcome else (_ABOVE_AVERAGE, 0)
        for row in rows
    ]


def _swiss(outcome: PairingResult) -> Pair[float]:
    if outcome.winner is not None:
        return by_seat(outcome.winner, 1, 0)
    return (0, 0) if outcome.reason is EndReason.ABORTED else (0.5, 0.5)


def _duplicate(outcome: PairingResult, field: Sequence[PairingResult], deals: int) -> Pair[float]:
    first, second = (fmean(_share(outcome, field, deal, seat) for deal in range(deals)) for seat in SEATS)
    return first, second


def _share(outcome: PairingResult, field: Sequence[PairingResult], deal: int, seat: int) -> float:
    """The share of the rivals with the same cards who did worse. One who did as well counts a half."""
    if deal >= len(outcome.deal_points):
        return {1: _ABOVE_AVERAGE, 0: 0, 0.5: 0.5}[_swiss(outcome)[seat]]
    played = (each for each in field if each is not outcome and deal < len(each.deal_points))
    # With no rival, the deal is simply won or lost.
    rivals = [each.deal_points[deal] for each in played] or [0]
    own = outcome.deal_points[deal]
    share = fmean(0.5 if own == rival else own > rival for rival in rivals)
    return 1 - share if seat else share
