"""What happens when a clock runs out."""

from contextlib import suppress

from gintui.engine.errors import GinError
from gintui.engine.scoring import SEATS
from gintui.engine.sheet import EndReason
from gintui.play.clock import Clock, Stage
from gintui.play.seat import GoOn, Play
from gintui.server.db import matches, seats, sessions, terms, tournaments
from gintui.server.db.database import Transaction
from gintui.server.match_end import stop_match
from gintui.server.matches.result_log import log_result
from gintui.server.packed_match import is_readable
from gintui.server.services import Services
from gintui.storage.errors import SaveError
from gintui.storage.summaries import Summary

_PLAYS_ITSELF = (Stage.DEFENCE, Stage.SHOWDOWN)


async def enforce(services: Services, match_id: str) -> None:
    """Any node may. Each change checks the clock or the revision again, so two nodes do it once."""
    database = services.database
    _terms, clock, _is_closed = await database.read(terms.of_match, match_id)
    if clock and clock.stage in _PLAYS_ITSELF:
        with suppress(SaveError):
            await _play_on(services, match_id)
            return
    if (summary := await database.write(_forfeit, match_id, database.node)) and summary.end_reason:
        log_result(match_id, summary, summary.end_reason)


async def _play_on(services: Services, match_id: str) -> None:
    """The best defence is played, or the next deal dealt. Raises `SaveError` if the match cannot be read."""
    await (referee := await services.matches.open(match_id)).reload()
    clock = services.matches.table_of(referee).clock
    if not (clock and clock.stage in _PLAYS_ITSELF and clock.is_overdue):
        return
    for seat, update in [(seat, referee.update_for(seat)) for seat in SEATS]:
        # A player, or another node, may be quicker.
        with suppress(GinError):
            if clock.stage is Stage.DEFENCE and update.view.decision:
                await referee.handle(seat, Play(update.revision, update.view.decision.best_defence()))
            elif clock.stage is Stage.SHOWDOWN and update.view.result:
                await referee.handle(seat, GoOn(update.revision))


def _forfeit(tx: Transaction, match_id: str, node: str) -> Summary | None:
    save, _summary = matches.lock(tx, match_id)
    clock = terms.of_match(tx, match_id)[1]
    if not (clock and matches.is_in_play(tx, match_id)):
        terms.clear_deadline(tx, match_id)
        return None
    if not clock.is_overdue or sessions.is_after_an_outage(tx):
        return None
    if clock.stage in _PLAYS_ITSELF or clock.seat is None:
        return None if is_readable(save) else stop_match(tx, match_id, EndReason.SETTLED, None)
    late = next((row.account for row in seats.of_match(tx, match_id) if row.seat == clock.seat), None)
    # Left to that node. If it has died, the player is about to be given the time back.
    if (session := sessions.of_account(tx, late) if late else None) and session.node != node:
        return None
    if clock.stage is not Stage.FIRST_MOVE:
        reason = EndReason.ABANDONED if clock.away[clock.seat] else EndReason.OUT_OF_TIME
        return stop_match(tx, match_id, reason, clock.seat)
    has_come = session is not None and session.match == match_id
    absent = _no_show(clock, clock.seat, has_come) if tournaments.of_match(tx, match_id) else None
    return stop_match(tx, match_id, EndReason.ABORTED if absent is None else EndReason.ABANDONED, absent)


def _no_show(clock: Clock, late: int, has_come: bool) -> int | None:
    """In a tournament, a player who came wins. None if neither did."""
    if clock.is_opening and clock.away[1 - late]:
        return 1 - late if has_come else None
    return late
