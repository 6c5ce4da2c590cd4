"""Enters a match's result in its tournament, and ends the round with the last of them."""

from gintui.engine.errors import N_
from gintui.engine.sheet import EndReason
from gintui.play.clock import now
from gintui.play.club.tournaments import Status, Tournament
from gintui.play.lobby import Notice
from gintui.server.db import terms, tournaments
from gintui.server.db.database import Transaction
from gintui.server.db.events import Tell
from gintui.server.db.tournaments import PairingResult
from gintui.server.tournaments.standings import standings
from gintui.text.phrases import Reason

SECONDS_BETWEEN_ROUNDS = 30
_WITHDRAWN = N_("You missed your match, so you are out of {tournament} until you rejoin")


def record_outcome(tx: Transaction, match_id: str, outcome: PairingResult) -> None:
    if not ((place := tournaments.of_match(tx, match_id)) and tournaments.set_outcome(tx, match_id, outcome)):
        return
    tournament = tournaments.get(tx, place.number)
    rows = [row for row in tournaments.pairings_of(tx, place.number) if row.round == place.round]
    if outcome.reason in (EndReason.ABANDONED, EndReason.ABORTED) and not tournament.is_over:
        (seated,) = ((row.first, row.second) for row in rows if row.match_id == match_id)
        _withdraw(tx, tournament, [entry for seat, entry in enumerate(seated) if seat != outcome.winner])
    if not all(row.is_decided for row in rows):
        return
    for row in rows:
        if row.match_id and tournament.plan.duplicate_deals:
            terms.open_deals(tx, row.match_id, is_public=True)
    if tournament.is_over:
        return
    if tournament.round < tournament.plan.rounds:
        tournaments.change(tx, place.number, next_round=now() + SECONDS_BETWEEN_ROUNDS)
    else:
        finish(tx, tournament)


def finish(tx: Transaction, tournament: Tournament) -> None:
    number = tournament.number
    tournaments.change(tx, number, status=Status.FINISHED, next_round=None)
    entries = tournaments.entries_of(tx, number)
    ranked = standings(tournament, entries, tournaments.pairings_of(tx, number))
    for entry in entries:
        values = {"rank": str(ranked[entry.number].rank), "count": str(len(entries))}
        tell(
            tx,
            entry.account,
            tournament,
            N_("{tournament} is over: your place is {rank} of {count}"),
            **values,
        )


def cancel(tx: Transaction, tournament: Tournament, template: str) -> None:
    """Any matches in play go on."""
    tournaments.change(tx, tournament.number, status=Status.CANCELLED, next_round=None)
    for entry in tournaments.entries_of(tx, tournament.number):
        tell(tx, entry.account, tournament, template)


def tell(tx: Transaction, account: int | None, tournament: Tournament, template: str, **values: str) -> None:
    if account is not None:
        tx.announce(Tell(account, Notice(Reason(template, {"tournament": tournament.plan.name, **values}))))


def _withdraw(tx: Transaction, tournament: Tournament, numbers: list[int | None]) -> None:
    for entry in tournaments.entries_of(tx, tournament.number):
        if entry.number in numbers and entry.is_active:
            tournaments.set_active(tx, tournament.number, entry.number, False)
            tell(tx, entry.account, tournament, _WITHDRAWN)
