"""Begins a match between two people, and calls them to its table."""

import secrets
from time import time

from gintui.engine.errors import N_, GinError
from gintui.engine.match import Match
from gintui.engine.rules import Rules, rule_values
from gintui.engine.scoring import SEATS, Pair
from gintui.engine.sheet import Sheet
from gintui.play import transitions
from gintui.play.clock import MINUTE, Clock, now
from gintui.play.club.terms import Terms
from gintui.play.lobby import Notice
from gintui.server.accounts.model import Account
from gintui.server.config import MATCH_PREFIX
from gintui.server.db import challenges, matches, sessions, tournaments
from gintui.server.db import terms as term_rows
from gintui.server.db.database import Transaction
from gintui.server.db.events import Tell
from gintui.server.db.seats import SeatRow
from gintui.server.packed_match import Packer
from gintui.storage.saved_match import Details, Player, SavedMatch
from gintui.text.phrases import Reason

_SECONDS_FOR_A_MATCH = 15 * MINUTE


def checked_rules(rules: Rules) -> Rules:
    """Rules that came in a message have not been checked by their constructor."""
    return Rules(rules.preset, **rule_values(rules))


def create_match(
    tx: Transaction,
    accounts: Pair[Account],
    rules: Rules,
    terms: Terms,
    duplicate: tuple[int, bytes] | None = None,
) -> str:
    """`duplicate` is the number of deals, and the seed that every table of the round shares."""
    match_id, (deals, seed) = MATCH_PREFIX + secrets.token_hex(6), duplicate or (None, None)
    players, details = (Player(accounts[0].name), Player(accounts[1].name)), Details(id=match_id, seed=seed)
    saved = transitions.ready_to_play(SavedMatch(Match(Sheet.blank(rules, deals)), players, details=details))
    rows = [SeatRow(0, accounts[0].id, accounts[0].name), SeatRow(1, accounts[1].id, accounts[1].name)]
    matches.add(tx, match_id, Packer(match_id).pack(transitions.stamped(saved)), rows, time())
    first, second = (sessions.of_account(tx, account.id) is None for account in accounts)
    clock = Clock.start(terms.clock, saved.match, (first, second))
    term_rows.add(tx, match_id, terms, clock, is_closed=terms.is_rated or duplicate is not None)
    for account in accounts if terms.is_live else ():
        sessions.set_seeking(tx, account.id, False)
        challenges.withdraw(tx, account.id)
    return match_id


def call_to_table(
    tx: Transaction,
    match_id: str,
    accounts: Pair[Account],
    terms: Terms,
    template: str,
    seats: tuple[int, ...] = SEATS,
    **values: str,
) -> None:
    """`template` is also given the opponent's name."""
    for seat in seats:
        words = Reason(template, {"name": accounts[1 - seat].name, **values})
        tx.announce(
            Tell(accounts[seat].id, Notice(words, begun=match_id, is_urgent=terms.is_live, match_id=match_id))
        )


def why_busy(tx: Transaction, account: int) -> GinError | None:
    """Why the player cannot begin a match with a running clock."""
    if term_rows.running(tx, account):
        return GinError(N_("Your clock is running in another match: finish that first"))
    for each in tournaments.still_open(tx):
        is_near = each.plan.clock.is_live and each.plan.starts < now() + _SECONDS_FOR_A_MATCH
        if is_near and account in tournaments.active_accounts(tx, each.number):
            return GinError(
                N_("{tournament} will soon call you to a table: withdraw from it first"),
                tournament=each.plan.name,
            )
    return None
