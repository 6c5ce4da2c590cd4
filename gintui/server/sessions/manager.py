"""The visits in progress: who is let in, one process for each account, and what is left when it ends."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from gintui.engine.errors import N_, GinError
from gintui.server.accounts import removal as estate
from gintui.server.db.accounts import Account, Caller, State
from gintui.server.sessions.player_process import FAULT, attend
from gintui.server.accounts.codes import LinkCodes, WrongGuesses
from gintui.server.data_folder import ServerData
from gintui.server.rpc.handlers import Desk
from gintui.server.matches.store import CANNOT_SAVE
from gintui.server.lobby.challenges import Hall
from gintui.server.db.database import Ledger
from gintui.server.config import Setup
from gintui.server.log import log, log_fault, quoted
from gintui.server.rpc.protocol import Admission
from gintui.server.sessions.forkserver_client import Processes
from gintui.server.ssh.session import Relay
from gintui.storage.atomic import make_folder
from gintui.storage.errors import SaveError, from_system
from gintui.text.phrases import Reason

_BANNED = N_("The operator has closed this account")
_CONNECTED_ELSEWHERE = N_("You connected from somewhere else, and the game has gone there")
_LINKED_ELSEWHERE = N_("Your other computer is linked, and the game has gone there")
_LINKED_HERE = N_("This key is linked: you are {name} here too")


@dataclass(slots=True)
class _Visit:
    caller: Caller
    relay: Relay
    name: str | None = None
    """Of the account, once admitted. Anyone can ask for any user name, so the log never goes by that."""
    has_linked: bool = False
    over: asyncio.Event = field(default_factory=asyncio.Event)


class House:
    def __init__(self, setup: Setup, data: ServerData, ledger: Ledger, processes: Processes) -> None:
        self._setup, self._limits = setup, setup.limits
        self._data, self._ledger, self._processes = data, ledger, processes
        self._hall = Hall(data, ledger, setup.limits.max_matches)
        self._accounts = self._hall.accounts
        self._codes, self._wrong_guesses = LinkCodes(), WrongGuesses()
        self._visits: dict[int, _Visit] = {}
        self._tasks: dict[asyncio.Task[None], _Visit] = {}
        self._is_closing = False

    async def open(self) -> None:
        """Clear up after the last run, however it ended."""
        with suppress(GinError):
            self._hall.tables.withdraw_all_for_anyone()
            await self.tidy()
            self._hall.duels.remove_unwanted()

    async def tidy(self) -> None:
        """Act on the operator's bans and deletions, and clear away the guests who have gone."""
        deleted = self._accounts.ids_in_state(State.DELETED)
        for account in (*self._accounts.ids_in_state(State.BANNED), *deleted):
            if visit := self._visits.get(account):
                visit.relay.stop(GinError(_BANNED))
        failure = None
        for account in (*deleted, *self._accounts.ids_in_state(State.GUEST)):
            try:
                if account not in self._visits:
                    self._accounts.set_state(account, State.DELETED)
                    await estate.clear_away(self._data, self._hall, account)
                    self._hall.changed()
            except GinError as error:
                # One that cannot be cleared away must not hold up the rest.
                failure = error
        if failure:
            raise failure

    def welcome(self, caller: Caller, relay: Relay) -> None:
        task = asyncio.create_task(self._serve(visit := _Visit(caller, relay)))
        self._tasks[task] = visit
        task.add_done_callback(self._tasks.pop)

    async def close(self) -> None:
        self._is_closing = True
        for visit in self._tasks.values():
            visit.relay.stop(_stopping(visit.caller))
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _serve(self, visit: _Visit) -> None:
        caller, refusal = visit.caller, None
        try:
            visit.relay.check_request()
            while await self._stay(visit, self._admit(caller)):
                pass
        except GinError as error:
            refusal = error
        except Exception as error:  # noqa: BLE001 (one visit's fault must not leave its client waiting)
            log_fault("a visit", error)
            refusal = GinError(FAULT)
        if visit.name:
            log.info("%s %s left%s", caller.address, quoted(visit.name), f": {refusal}" if refusal else "")
        else:
            log.info("%s refused: %s", caller.address, refusal)
        await visit.relay.hang_up(refusal)

    def _admit(self, caller: Caller) -> Account:
        account = self._accounts.by_key(caller.key) if caller.key else None
        if self._is_closing:
            raise _stopping(caller)
        if account and account.state is not State.MEMBER:
            raise GinError(_BANNED)
        # The visit that this one would take over does not count against it.
        others = [
            visit.caller for number, visit in self._visits.items() if not account or number != account.id
        ]
        if len(others) >= self._limits.max_connections:
            raise GinError(N_("Sorry, the server is full. Please try again later"))
        if (
            caller.network
            and sum(other.network == caller.network for other in others) >= self._limits.max_per_address
        ):
            raise GinError(
                N_("Sorry, this server takes {count} players at a time from one address"),
                count=self._limits.max_per_address,
            )
        if not caller.key:
            return self._accounts.create_guest(caller.user_name)
        if not account and self._accounts.made_in_the_last_hour() >= self._limits.max_new_accounts:
            raise GinError(
                N_("Sorry, the server has made all the new accounts it may in an hour. Please try later")
            )
        return account or self._accounts.create(caller.user_name, caller.key)

    async def _stay(self, visit: _Visit, account: Account) -> bool:
        """True if the player's key has joined another account, and goes on as that."""
        while earlier := self._visits.get(account.id):
            earlier.relay.stop(GinError(_LINKED_ELSEWHERE if visit.has_linked else _CONNECTED_ELSEWHERE))
            await earlier.over.wait()
        self._visits[account.id], visit.name, key = visit, account.name, visit.caller.key
        proof = key.fingerprint if key else "with no key"
        log.info("%s %s is on, %s", visit.caller.address, quoted(account.name), proof)
        try:
            heir = await self._play(visit, account)
            if heir and key:
                estate.link_key(self._data, self._ledger, self._hall, key, account.id, heir)
                log.info("%s is linked to account %d", key.fingerprint, heir)
                visit.has_linked = True
            return bool(heir)
        finally:
            del self._visits[account.id]
            visit.over.set()
            visit.over = asyncio.Event()

    async def _play(self, visit: _Visit, account: Account) -> int | None:
        folder = self._data.folders_of(account.id).data
        try:
            make_folder(folder)
        except OSError as error:
            raise SaveError(CANNOT_SAVE, cause=from_system(error)) from None
        admission = Admission(
            name=account.name,
            is_guest=account.state is State.GUEST,
            folder=str(folder),
            environment=visit.relay.environment,
            defaults=self._setup.defaults,
            max_memory=self._limits.max_memory,
        )
        desk_for = partial(Desk, self._hall, self._codes, self._wrong_guesses, visit.caller, account)
        greeting = Reason(_LINKED_HERE, {"name": account.name}) if visit.has_linked else None
        return await attend(self._processes, visit.relay, admission, greeting, desk_for)


def _stopping(caller: Caller) -> GinError:
    if not caller.key:
        return GinError(N_("Sorry, the server is stopping"))
    return GinError(N_("The server is stopping. Every move is saved: connect again later"))
