"""Opening, closing and joining a challenge: a table for anyone, for a code's holder, or for one player."""

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules, rule_values
from gintui.play.lobby import Notice
from gintui.server.accounts.codes import new_code
from gintui.server.db import accounts, challenges, seats
from gintui.server.db.database import Database, Transaction
from gintui.server.db.events import Tell
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.log import log, quoted
from gintui.server.matches.quota import check_quota
from gintui.server.matches.service import MatchService, create_match
from gintui.text.phrases import Reason

_MAX_OPEN = 5
_OWN_TABLE = N_("That is your own table")


class ChallengeService:
    def __init__(self, database: Database, matches: MatchService, quota: int) -> None:
        self._database, self._matches, self._quota = database, matches, quota

    async def open(self, host: ConnectedPlayer, rules: Rules, with_code: bool) -> None:
        await self._database.write(self._add, host.account, rules, new_code(3) if with_code else None)

    async def invite(self, host: ConnectedPlayer, rules: Rules, name: str) -> None:
        invited = await self._database.read(accounts.named, name)
        await self._database.write(self._invite, host, rules, invited.id, is_rematch=False)
        host.already_invited.add(invited.id)

    async def close(self, player: ConnectedPlayer, number: int) -> None:
        """Its host closes it, or the invited player declines."""
        await self._database.write(_close, player.account, number)

    async def join(self, player: ConnectedPlayer, number: int, has_code: bool = False) -> str:
        return _begun(player, *await self._database.write(self._join, player.account, number, has_code))

    async def rematch(self, player: ConnectedPlayer, match_id: str, seat: int) -> str | None:
        rules = (await self._matches.open(match_id)).saved.match.rules
        opponent, against = await self._database.read(_history, player.account, match_id, seat)
        # The offer may have been accepted while its maker was on another screen.
        for latest in {*against[-1:]} - {match_id}:
            referee = await self._matches.open(latest)
            if referee.saved.match.rules == rules and not referee.is_over:
                return latest
        if joined := await self._database.write(self._accept_or_offer, player, rules, opponent):
            return _begun(player, *joined)
        player.already_invited.add(opponent)
        return None

    def _accept_or_offer(
        self, tx: Transaction, player: ConnectedPlayer, rules: Rules, opponent: int
    ) -> tuple[str, list[str]] | None:
        offer = challenges.offer_between(tx, opponent, player.account)
        if offer and offer.challenge.rules == rules:
            return self._join(tx, player.account, offer.challenge.number, has_code=False)
        self._invite(tx, player, rules, opponent, is_rematch=True)
        return None

    def _invite(
        self, tx: Transaction, host: ConnectedPlayer, rules: Rules, invited: int, is_rematch: bool
    ) -> None:
        if invited == host.account:
            raise GinError(_OWN_TABLE)
        self._add(tx, host.account, rules, None, accounts.active(tx, invited).id, is_rematch)
        if invited not in host.already_invited:
            invitation = N_("{name} invites you to a table in the lobby")
            words = N_("{name} offers a rematch") if is_rematch else invitation
            tx.announce(
                Tell(invited, Notice(Reason(words, {"name": accounts.active(tx, host.account).name})))
            )

    def _add(
        self,
        tx: Transaction,
        host: int,
        rules: Rules,
        code: str | None,
        invited: int | None = None,
        is_rematch: bool = False,
    ) -> None:
        """One without a code replaces the host's earlier challenge to the same player, or to anyone."""
        check_quota(tx, accounts.active(tx, host).id, self._quota)
        # Rules that came in a message have not been checked by their constructor.
        rules = Rules(rules.preset, **rule_values(rules))
        if not code:
            challenges.withdraw(tx, host, invited)
        if challenges.count(tx, host) >= _MAX_OPEN:
            raise GinError(N_("You have {count} tables open: close one first"), count=_MAX_OPEN)
        challenges.add(tx, host, rules, code, invited, is_rematch)

    def _join(self, tx: Transaction, account: int, number: int, has_code: bool) -> tuple[str, list[str]]:
        row = challenges.find(tx, number)
        if not (row and (has_code or row.is_open_to(account))):
            raise GinError(N_("That table is no longer open"))
        if row.host == account:
            raise GinError(_OWN_TABLE)
        check_quota(tx, account, self._quota)
        if seats.count(tx, row.host) >= self._quota:
            raise GinError(N_("{name} has no room for another match"), name=row.challenge.host)
        host, guest = accounts.active(tx, row.host), accounts.active(tx, account)
        match_id = create_match(tx, (host, guest), row.challenge.rules)
        challenges.close(tx, row)
        challenges.withdraw(tx, account)
        words = N_("{name} has joined your table: the match is on the home screen")
        tx.announce(Tell(row.host, Notice(Reason(words, {"name": guest.name}), begun=match_id)))
        return match_id, [host.name, guest.name]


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
