"""All that follows from the end of a match between two people. It is in the transaction that ends it."""

from contextlib import suppress
from time import time

from gintui.engine.errors import N_
from gintui.engine.match import Match
from gintui.engine.scoring import SEATS
from gintui.engine.sheet import EndReason
from gintui.play import transitions
from gintui.play.lobby import Notice
from gintui.server.db import accounts, matches, seats, terms
from gintui.server.db.database import Transaction
from gintui.server.db.events import PublicMatchesChanged, Tell
from gintui.server.db.tournaments import PairingResult
from gintui.server.matches.damage import mark_if_damaged
from gintui.server.packed_match import Packer, decode_refereed
from gintui.server.ratings.rating import rate
from gintui.server.tournaments.results import record_outcome
from gintui.storage.errors import SaveError
from gintui.storage.summaries import Summary
from gintui.text.phrases import Reason


def record_end(tx: Transaction, match_id: str, match: Match) -> None:
    reason, winner = match.sheet.end_reason, match.winner
    assert reason
    is_forfeit = reason in (EndReason.OUT_OF_TIME, EndReason.ABANDONED)
    is_earned = all(map(match.has_moved, SEATS)) if is_forfeit else reason is not EndReason.SETTLED
    if winner is not None and is_earned and terms.of_match(tx, match_id)[0].is_rated:
        rate(tx, match_id, winner)
    _record(
        tx, match_id, PairingResult(reason, winner, tuple(each.points_for(0) for each in match.sheet.results))
    )


def stop_match(tx: Transaction, match_id: str, reason: EndReason, loser: int | None) -> Summary | None:
    """Ends a match that is in play, with no referee. Returns its summary, if it ended and could be read."""
    save, _summary = matches.lock(tx, match_id)
    if not matches.is_in_play(tx, match_id):
        return None
    with suppress(SaveError):
        saved = decode_refereed(save)
        saved = (
            saved if saved.match.is_over else transitions.stamped(transitions.stopped(saved, reason, loser))
        )
        matches.rewrite(tx, match_id, packed := Packer(match_id).pack(saved))
        if clock := terms.of_match(tx, match_id)[1]:
            terms.set_clock(tx, match_id, clock.following(saved.match, (0, 0)))
        record_end(tx, match_id, saved.match)
        return packed.summary if isinstance(packed.summary, Summary) else None
    # Nobody could have played a damaged match. Its save stays as it is, and a tournament goes on without it.
    mark_if_damaged(tx, match_id)
    matches.change(tx, match_id, ended=time(), end_reason=EndReason.SETTLED.value, turn=None)
    _record(tx, match_id, PairingResult(EndReason.SETTLED, None))
    return None


def stop_all_of(tx: Transaction, account: int, reason: EndReason) -> list[Summary]:
    """The opponents win."""
    in_play = seats.refereed(tx, account, only_in_play=True)
    return list(filter(None, [stop_match(tx, match_id, reason, seat) for match_id, seat in in_play.items()]))


def _record(tx: Transaction, match_id: str, outcome: PairingResult) -> None:
    terms.clear_deadline(tx, match_id)
    agreed = terms.of_match(tx, match_id)[0]
    if agreed.is_rated:
        terms.open_deals(tx, match_id)
    if agreed.is_public:
        tx.announce(PublicMatchesChanged())
    rows = seats.of_match(tx, match_id)
    for own, other in zip(rows, reversed(rows), strict=True):
        has_resigned = outcome.reason is EndReason.RESIGNED and outcome.winner != own.seat
        if own.account is not None and not has_resigned:
            opponent = accounts.if_active(tx, other.account)
            words = Reason(N_("Your match against {name} is over"), {"name": (opponent or other).name})
            tx.announce(Tell(own.account, Notice(words, match_id=match_id)))
    # Last, so that a tournament's notice is the one left on the screen.
    record_outcome(tx, match_id, outcome)
