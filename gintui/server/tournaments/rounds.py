"""Pairs a tournament's next round when it is due."""

import asyncio
import secrets
from typing import NamedTuple

from gintui.engine.errors import N_
from gintui.engine.shuffle import SEED_BYTES
from gintui.play.clock import MINUTE, now
from gintui.play.club.terms import Terms
from gintui.play.club.tournaments import MIN_PLAYERS, Status, Tournament
from gintui.server.db import accounts, sessions, tournaments
from gintui.server.db.database import Database, Transaction
from gintui.server.db.tournaments import Entry, PairingRow
from gintui.server.log import log
from gintui.server.matches.creation import call_to_table, create_match
from gintui.server.tournaments.pairing import pair
from gintui.server.tournaments.results import cancel, finish, tell
from gintui.server.tournaments.standings import standings

MINUTES_TO_WAIT_FOR_PLAYERS = 15
_CALL = N_("{tournament}, round {round}: you play {name}")


class _State(NamedTuple):
    tournament: Tournament
    entries: list[Entry]
    rows: list[PairingRow]

    @property
    def active(self) -> dict[int, int]:
        """The account of each entry that is to be paired."""
        return {each.number: each.account for each in self.entries if each.is_active and each.account}


def is_due(tournament: Tournament) -> bool:
    return not tournament.is_over and tournament.next_round is not None and tournament.next_round <= now()


async def begin_round(database: Database, number: int) -> None:
    """The pairing is found with no lock held, and stored only if nothing has changed meanwhile.

    So of two nodes that try at once, one stores nothing.
    """
    state = await database.read(_state_of, number)
    tournament, active = state.tournament, state.active
    if not is_due(tournament):
        return
    pairs = []
    if len(active) >= (2 if tournament.round else MIN_PLAYERS):
        points = {entry: each.points for entry, each in standings(*state).items() if entry in active}
        pairs = await asyncio.to_thread(pair, points, [(row.first, row.second) for row in state.rows])
    elif not tournament.round and now() < (tournament.next_round or 0) + MINUTES_TO_WAIT_FOR_PLAYERS * MINUTE:
        return
    if await database.write(_store, state, pairs) and pairs:
        log.info("tournament %d: round %d is paired", number, tournament.round + 1)


def _state_of(tx: Transaction, number: int) -> _State:
    return _State(
        tournaments.get(tx, number), tournaments.entries_of(tx, number), tournaments.pairings_of(tx, number)
    )


def _store(tx: Transaction, state: _State, pairs: list[tuple[int, int | None]]) -> bool:
    tournament = state.tournament
    if _state_of(tx, tournament.number) != state or sessions.is_after_an_outage(tx):
        return False
    if pairs:
        _seat(tx, tournament, state.active, pairs)
    elif tournament.round:
        finish(tx, tournament)
    else:
        cancel(tx, tournament, N_("{tournament} is cancelled: too few players came"))
    return True


def _seat(
    tx: Transaction, tournament: Tournament, active: dict[int, int], pairs: list[tuple[int, int | None]]
) -> None:
    plan, number = tournament.plan, tournament.round + 1
    tournaments.change(tx, tournament.number, status=Status.RUNNING, round=number, next_round=None)
    duplicate = (plan.duplicate_deals, secrets.token_bytes(SEED_BYTES)) if plan.duplicate_deals else None
    terms = Terms(plan.clock, plan.is_rated, is_public=not duplicate)
    for first, second in pairs:
        match_id = None
        if second is None:
            tell(
                tx,
                active[first],
                tournament,
                N_("{tournament}, round {round}: you have a bye"),
                round=str(number),
            )
        else:
            players = accounts.active(tx, active[first]), accounts.active(tx, active[second])
            match_id = create_match(tx, players, plan.rules, terms, duplicate)
            call_to_table(tx, match_id, players, terms, _CALL, tournament=plan.name, round=str(number))
        tournaments.add_pairing(tx, tournament.number, PairingRow(number, first, second, match_id))
