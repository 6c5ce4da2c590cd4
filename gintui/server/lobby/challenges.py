"""Opening, closing and joining a challenge: a table for anyone, for a code's holder, or for one player."""

import asyncio
from contextlib import suppress

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules, rule_values
from gintui.play.lobby import Notice
from gintui.server.accounts.codes import as_code, new_code
from gintui.server.db.accounts import Accounts
from gintui.server.db.challenges import ChallengeRow, Challenges
from gintui.server.lobby.presence import ConnectedPlayer, Presence
from gintui.server.log import log, quoted
from gintui.server.matches.service import MatchService
from gintui.storage.errors import SaveError
from gintui.text.phrases import Reason

_MAX_OPEN = 5


class ChallengeService:
    def __init__(self, rows: Challenges, accounts: Accounts, matches: MatchService, presence: Presence):
        self.rows, self._accounts, self._matches, self._presence = rows, accounts, matches, presence
        self._joining = asyncio.Lock()

    def open(self, host: ConnectedPlayer, rules: Rules, with_code: bool) -> None:
        self._matches.check_quota(host.account)
        self._add(host.account, rules, new_code(3) if with_code else None, None)
        self._presence.changed(host)

    def invite(self, host: ConnectedPlayer, rules: Rules, invited: int, is_rematch: bool = False) -> None:
        self._matches.check_quota(host.account)
        if invited == host.account:
            raise GinError(N_("That is your own table"))
        self._add(host.account, rules, None, self._accounts.active(invited).id)
        (host.rematch_offers.add if is_rematch else host.rematch_offers.discard)(invited)
        if invited not in host.already_invited:
            host.already_invited.add(invited)
            invitation = N_("{name} invites you to a table in the lobby")
            words = N_("{name} offers a rematch") if is_rematch else invitation
            self._presence.notify(invited, Notice(Reason(words, {"name": host.name})))
        self._presence.changed(host)

    def close(self, player: ConnectedPlayer, number: int) -> None:
        """Its host closes it, or the invited player declines."""
        row = self.rows.find(number)
        if row and player.account in (row.host, row.invited):
            self.rows.delete(row)
            if player.account != row.host:
                words = Reason(N_("{name} has declined"), {"name": player.name})
                self._presence.notify(row.host, Notice(words, rings=False))
        self._presence.changed(player)

    def number_for(self, typed_code: str) -> int | None:
        return self.rows.number_for(as_code(typed_code))

    async def join(self, player: ConnectedPlayer, number: int, has_code: bool = False) -> str:
        async with self._joining:
            row = self.rows.find(number)
            if not (row and (has_code or row.is_open_to(player.account))):
                raise GinError(N_("That table is no longer open"))
            match_id = await self._start_match(player, row)
        words = N_("{name} has joined your table: the match is on the home screen")
        self._presence.notify(row.host, Notice(Reason(words, {"name": player.name}), begun=match_id))
        self._presence.changed()
        return match_id

    async def rematch(self, player: ConnectedPlayer, match_id: str, seat: int) -> str | None:
        matches = self._matches
        opponent = self._accounts.active(matches.rows.account_in(match_id, 1 - seat)).id
        rules = (await matches.open(match_id)).saved.match.rules
        # The offer may have been accepted while its maker was on another screen.
        for latest in {*matches.rows.listed_against(player.account, opponent)[-1:]} - {match_id}:
            referee = await matches.open(latest)
            if referee.saved.match.rules == rules and not referee.is_over:
                return latest
        offer = self.rows.offer_between(opponent, player.account)
        if offer and offer.challenge.rules == rules:
            return await self.join(player, offer.challenge.number)
        self.invite(player, rules, opponent, is_rematch=True)
        return None

    def _add(self, host: int, rules: Rules, code: str | None, invited: int | None) -> None:
        """One without a code replaces the host's earlier challenge to the same player, or to anyone."""
        # Rules that came in a message have not been checked by their constructor.
        rules = Rules(rules.preset, **rule_values(rules))
        if not code:
            self.rows.withdraw(host, invited)
        if self.rows.count(host) >= _MAX_OPEN:
            raise GinError(N_("You have {count} tables open: close one first"), count=_MAX_OPEN)
        self.rows.add(host, rules, code, invited)

    async def _start_match(self, player: ConnectedPlayer, row: ChallengeRow) -> str:
        if row.host == player.account:
            raise GinError(N_("That is your own table"))
        self._matches.check_quota(player.account)
        if self._matches.count(row.host) >= self._matches.quota:
            raise GinError(N_("{name} has no room for another match"), name=row.challenge.host)
        accounts = self._accounts.active(row.host), self._accounts.active(player.account)
        match_id = await self._matches.create(accounts, row.challenge.rules)
        log.info("%s begun: %s and %s", match_id, *(quoted(account.name) for account in accounts))
        with suppress(SaveError):
            self.rows.delete(row)
            self.rows.withdraw(player.account)
        for account in accounts:
            if connected := self._presence.online.get(account.id):
                connected.already_invited.clear()
        return match_id
