"""Scheduling and cancelling a tournament, and entering or leaving one."""

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.play.club import tournaments as limits
from gintui.play.club.tournaments import ONLY_MEMBERS, Plan, Status
from gintui.server.chat.service import check_may_write
from gintui.server.db import accounts, ratings, tournaments
from gintui.server.db.database import Transaction
from gintui.server.matches.creation import checked_rules
from gintui.server.tournaments.results import cancel

_MAX_FOR_EACH_ORGANISER = 3


def schedule(tx: Transaction, plan: Plan, organiser: int | None) -> int:
    """The operator is None."""
    if organiser is not None:
        accounts.member(tx, organiser, ONLY_MEMBERS)
        check_may_write(tx, organiser)
        if len(tournaments.still_open(tx, organiser)) >= _MAX_FOR_EACH_ORGANISER:
            raise GinError(
                N_("You have {count} tournaments to come: cancel one first"), count=_MAX_FOR_EACH_ORGANISER
            )
    number = tournaments.add(tx, _checked(plan), organiser)
    if organiser is not None:
        set_entered(tx, number, organiser, True)
    return number


def call_off(tx: Transaction, number: int, by: int | None) -> None:
    tournament = tournaments.get(tx, number)
    if tournament.is_over:
        raise GinError(N_("That tournament is over"))
    if by is not None:
        is_own = any(each.number == number for each in tournaments.still_open(tx, by))
        if not (is_own and tournament.status is Status.SCHEDULED):
            raise GinError(N_("Only its organiser can cancel a tournament, and only before it starts"))
    cancel(tx, tournament, N_("{tournament} is cancelled"))


def set_entered(tx: Transaction, number: int, account: int, is_entered: bool) -> None:
    """A player who left may always come back. It takes effect from the next round."""
    tournament, entries = tournaments.get(tx, number), tournaments.entries_of(tx, number)
    accounts.member(tx, account, ONLY_MEMBERS)
    if tournament.is_over:
        raise GinError(N_("That tournament is over"))
    if own := next((entry for entry in entries if entry.account == account), None):
        tournaments.set_active(tx, number, own.number, is_entered)
    elif is_entered:
        if not tournament.takes_entries:
            raise GinError(N_("That tournament is past halfway, so it takes no more players"))
        if len(entries) >= limits.MAX_PLAYERS:
            raise GinError(N_("That tournament is full, with {count} players"), count=limits.MAX_PLAYERS)
        skill, last = ratings.skill_of(tx, account), max((entry.number for entry in entries), default=0)
        tournaments.add_entry(tx, number, last + 1, account, skill.rating if skill else None)


def _checked(plan: Plan) -> Plan:
    name, starts = limits.checked_name(plan.name), limits.checked_start(plan.starts)
    rules = checked_rules(plan.rules)
    if not 1 <= plan.rounds <= limits.MAX_ROUNDS:
        raise GinError(N_("A tournament has 1 to {count} rounds"), count=limits.MAX_ROUNDS)
    if plan.duplicate_deals is not None:
        if not 1 <= plan.duplicate_deals <= limits.MAX_DEALS:
            raise GinError(N_("A duplicate round has 1 to {count} deals"), count=limits.MAX_DEALS)
        if rules.hollywood:
            raise GinError(N_("Duplicate scores each deal alone, so it cannot go with Hollywood"))
        if plan.is_rated:
            raise GinError(N_("A duplicate tournament cannot be rated"))
    return replace(plan, name=name, starts=starts, rules=rules)
