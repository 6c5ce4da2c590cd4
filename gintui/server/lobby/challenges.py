"""Opening, closing and joining a challenge: a table for anyone, for a code's holder, or for one player."""

from typing import NamedTuple

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.play.club.terms import Terms
from gintui.play.lobby import Notice, TableChoice
from gintui.server.accounts.codes import new_code
from gintui.server.db import accounts, challenges, chat, documents, seats, sessions
from gintui.server.db.challenges import ChallengeRow
from gintui.server.db.database import Database, Transaction
from gintui.server.db.events import Tell
from gintui.server.db.json_columns import from_json_with_rules, to_json
from gintui.server.documents import LAST_TABLE
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.log import log, quoted
from gintui.server.matches.creation import call_to_table, checked_rules, create_match, why_busy
from gintui.server.matches.quota import check_quota
from gintui.server.matches.service import MatchService
from gintui.text.phrases import Reason

_MAX_OPEN = 5
_OWN_TABLE = N_("That is your own table")
_RATED_IS_FOR_MEMBERS = N_("A guest has no rating, so cannot play a rated match")


class _Offer(NamedTuple):
    rules: Rules
    terms: Terms
    is_rematch: bool = False


class ChallengeService:
    def __init__(self, database: Database, matches: MatchService, quota: int) -> None:
        self._database, self._matches, self._quota = database, matches, quota

    async def open(self, host: ConnectedPlayer, choice: TableChoice, invited: str | None) -> None:
        choice = replace(choice, rules=checked_rules(choice.rules))
        if account := await self._database.write(self._open, host, choice, invited):
            host.already_invited.add(account)

    async def close(self, player: ConnectedPlayer, number: int) -> None:
        """Its host closes it, or the invited player declines."""
        await self._database.write(_close, player.account, number)

    async def join(self, player: ConnectedPlayer, number: int, has_code: bool = False) -> str:
        return _begun(player, *await self._database.write(self._join, player.account, number, has_code))

    async def rematch(self, player: ConnectedPlayer, match_id: str, seat: int) -> str | None:
        referee = await self._matches.open(match_id)
        offer = _Offer(referee.saved.match.rules, self._matches.table_of(referee).terms, is_rematch=True)
        opponent, against = await self._database.read(_history, player.account, match_id, seat)
        # The offer may have been accepted while its maker was on another screen.
        for latest in {*against[-1:]} - {match_id}:
            referee = await self._matches.open(latest)
            if referee.saved.match.rules == offer.rules and not referee.is_over:
                return latest
        if joined := await self._database.write(self._accept_or_offer, player, offer, opponent):
            return _begun(player, *joined)
        player.already_invited.add(opponent)
        return None

    def _open(
        self, tx: Transaction, host: ConnectedPlayer, choice: TableChoice, name: str | None
    ) -> int | None:
        offer, invited = _Offer(choice.rules, choice.terms), accounts.named(tx, name).id if name else None
        if invited:
            self._invite(tx, host, offer, invited)
        else:
            self._add(tx, host.account, offer, new_code(3) if choice.with_code else None)
        documents.write(tx, host.account, LAST_TABLE, to_json(choice).encode())
        return invited

    def _accept_or_offer(
        self, tx: Transaction, player: ConnectedPlayer, offer: _Offer, opponent: int
    ) -> tuple[str, list[str]] | None:
        theirs = challenges.offer_between(tx, opponent, player.account)
        if theirs and (theirs.challenge.rules, theirs.challenge.terms) == (offer.rules, offer.terms):
            return self._join(tx, player.account, theirs.challenge.number, has_code=False)
        self._invite(tx, player, offer, opponent)
        return None

    def _invite(self, tx: Transaction, host: ConnectedPlayer, offer: _Offer, invited: int) -> None:
        if invited == host.account:
            raise GinError(_OWN_TABLE)
        _check_pair(tx, host.account, invited, offer.terms)
        self._add(tx, host.account, offer, None, invited)
        if invited not in host.already_invited:
            words = N_("{name} offers a rematch") if offer.is_rematch else N_("{name} invites you to a match")
            name = accounts.active(tx, host.account).name
            tx.announce(Tell(invited, Notice(Reason(words, {"name": name}), host=name)))

    def _add(
        self, tx: Transaction, host: int, offer: _Offer, code: str | None, invited: int | None = None
    ) -> None:
        """One without a code replaces the host's earlier challenge to the same player, or to anyone."""
        check_quota(tx, accounts.active(tx, host).id, self._quota)
        if offer.terms.is_rated:
            accounts.member(tx, host, _RATED_IS_FOR_MEMBERS)
        if not code:
            challenges.withdraw(tx, host, invited)
        if challenges.count(tx, host) >= _MAX_OPEN:
            raise GinError(N_("You have {count} tables open: close one first"), count=_MAX_OPEN)
        challenges.add(tx, host, offer.rules, offer.terms, code, invited, offer.is_rematch)

    def _join(self, tx: Transaction, account: int, number: int, has_code: bool) -> tuple[str, list[str]]:
        row = joinable(tx, account, number, has_code)
        table = row.challenge
        check_quota(tx, account, self._quota)
        if seats.count(tx, row.host) >= self._quota:
            raise GinError(N_("{name} has no room for another match"), name=table.host)
        _check_pair(tx, account, row.host, table.terms)
        if table.terms.is_live:
            if refusal := why_busy(tx, account):
                raise refusal
            if not sessions.of_account(tx, row.host) or why_busy(tx, row.host):
                raise GinError(
                    N_("This table has a running clock, so it waits until {name} is on and free"),
                    name=table.host,
                )
        players = accounts.active(tx, row.host), accounts.active(tx, account)
        challenges.close(tx, row)
        challenges.withdraw(tx, account)
        match_id = create_match(tx, players, table.rules, table.terms)
        words = (
            N_("{name} is ready to play")
            if table.terms.is_live
            else N_("{name} has joined your table: the match is on the home screen")
        )
        call_to_table(tx, match_id, players, table.terms, words, seats=(0,))
        return match_id, [player.name for player in players]


def joinable(tx: Transaction, account: int, number: int, has_code: bool) -> ChallengeRow:
    row = challenges.find(tx, number)
    if not (row and (has_code or row.is_open_to(account))):
        raise GinError(N_("That table is no longer open"))
    if row.host == account:
        raise GinError(_OWN_TABLE)
    return row


def last_table(tx: Transaction, account: int) -> TableChoice | None:
    stored = documents.read(tx, account, LAST_TABLE) or b""
    return from_json_with_rules(stored.decode(errors="replace"), TableChoice)


def _check_pair(tx: Transaction, account: int, other: int, terms: Terms) -> None:
    name = accounts.active(tx, other).name
    if chat.has_a_block(tx, account, other):
        raise GinError(N_("You cannot play {name}: one of you has blocked the other"), name=name)
    for each in (account, other) if terms.is_rated else ():
        accounts.member(tx, each, _RATED_IS_FOR_MEMBERS)


def _begun(player: ConnectedPlayer, match_id: str, names: list[str]) -> str:
    log.info("%s begun: %s and %s", match_id, *map(quoted, names))
    player.already_invited.clear()
    return match_id


def _history(tx: Transaction, account: int, match_id: str, seat: int) -> tuple[int, list[str]]:
    """The opponent in this match, and all the account's matches against them."""
    other = next((row.account for row in seats.of_match(tx, match_id) if row.seat != seat), None)
    opponent = accounts.active(tx, other).id
    return opponent, seats.listed_against(tx, account, opponent)


def _close(tx: Transaction, account: int, number: int) -> None:
    row = challenges.find(tx, number)
    if row and account in (row.host, row.invited):
        challenges.close(tx, row)
        if account != row.host:
            words = Reason(N_("{name} has declined"), {"name": row.challenge.invited or ""})
            tx.announce(Tell(row.host, Notice(words, rings=False)))
