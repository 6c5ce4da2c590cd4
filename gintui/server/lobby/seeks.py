"""Pairs the players who have asked to play someone, by rating."""

from gintui.engine.errors import N_
from gintui.engine.rules import Rules
from gintui.play.clock import USUAL, now
from gintui.play.club.terms import Terms
from gintui.server.accounts.model import State
from gintui.server.accounts.skill import Skill
from gintui.server.db import accounts, chat, sessions
from gintui.server.db.database import Transaction
from gintui.server.db.sessions import Session
from gintui.server.matches.creation import call_to_table, create_match, why_busy
from gintui.server.matches.quota import check_quota

# The gap in rating that a player accepts grows as they wait.
_FIRST_GAP, _GAP_A_SECOND = 100, 10


def seek(tx: Transaction, account: int, is_seeking: bool, quota: int) -> None:
    if is_seeking:
        check_quota(tx, account, quota)
        if refusal := why_busy(tx, account):
            raise refusal
    sessions.set_seeking(tx, account, is_seeking)
    pair_seekers(tx)


def pair_seekers(tx: Transaction) -> None:
    """Whoever has waited longest gets the nearest rating."""
    for each in sessions.seeking(tx):
        if not accounts.if_active(tx, each.account) or why_busy(tx, each.account):
            sessions.set_seeking(tx, each.account, False)
    waiting = sessions.seeking(tx)
    while waiting:
        first = waiting.pop(0)
        widest = _FIRST_GAP + _GAP_A_SECOND * (now() - (first.seeking_since or 0))
        for second in sorted(waiting, key=lambda other: _gap(first, other)):
            if _gap(first, second) <= widest and not chat.has_a_block(tx, first.account, second.account):
                waiting.remove(second)
                _seat(tx, first, second)
                break


def _gap(first: Session, second: Session) -> float:
    return abs((first.skill or Skill()).value - (second.skill or Skill()).value)


def _seat(tx: Transaction, first: Session, second: Session) -> None:
    players = accounts.active(tx, first.account), accounts.active(tx, second.account)
    terms = Terms(USUAL, is_rated=all(player.state is State.MEMBER for player in players))
    call_to_table(
        tx, create_match(tx, players, Rules(), terms), players, terms, N_("{name} is ready to play")
    )
