"""Admits or refuses each login, keeps one session for each account, and purges removed accounts."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from gintui.engine.errors import N_, GinError
from gintui.server import account_removal
from gintui.server.accounts.model import Account, Login, State
from gintui.server.config import Config
from gintui.server.log import log, log_fault, quoted
from gintui.server.matches.store import CANNOT_SAVE
from gintui.server.rpc.handlers import RpcHandler
from gintui.server.rpc.protocol import SessionInfo
from gintui.server.services import Services
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.server.sessions.player_process import FAULT, run_player
from gintui.server.ssh.session import SshSession
from gintui.storage.atomic_write import make_folder
from gintui.storage.errors import SaveError, from_system
from gintui.text.phrases import Reason

_BANNED = N_("The operator has closed this account")
_CONNECTED_ELSEWHERE = N_("You connected from somewhere else, and the game has gone there")
_LINKED_ELSEWHERE = N_("Your other computer is linked, and the game has gone there")
_LINKED_HERE = N_("This key is linked: you are {name} here too")


@dataclass(slots=True)
class _Session:
    login: Login
    ssh: SshSession
    name: str | None = None
    """The account's name, once admitted. The log never uses the ssh user name, which anyone can claim."""
    has_linked: bool = False
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class SessionManager:
    def __init__(self, config: Config, services: Services, forkserver: ForkServer) -> None:
        self._config, self._limits = config, config.limits
        self._services, self._accounts, self._forkserver = services, services.accounts, forkserver
        self._sessions: dict[int, _Session] = {}
        self._tasks: dict[asyncio.Task[None], _Session] = {}
        self._is_closing = False

    async def recover(self) -> None:
        """Clean up after the last run, however it ended."""
        with suppress(GinError):
            self._services.challenges.rows.withdraw_all_public()
            await self.clean_up()
            self._services.matches.remove_orphans()

    async def clean_up(self) -> None:
        """Apply the operator's bans and deletions, and purge the guests who have left."""
        deleted = self._accounts.ids_in_state(State.DELETED)
        for account in (*self._accounts.ids_in_state(State.BANNED), *deleted):
            if session := self._sessions.get(account):
                session.ssh.stop(GinError(_BANNED))
        failure = None
        for account in (*deleted, *self._accounts.ids_in_state(State.GUEST)):
            try:
                if account not in self._sessions:
                    self._accounts.set_state(account, State.DELETED)
                    await account_removal.purge(self._services, account)
                    self._services.presence.changed()
            except GinError as error:
                # One that cannot be purged must not block the rest.
                failure = error
        if failure:
            raise failure

    def start(self, login: Login, ssh: SshSession) -> None:
        task = asyncio.create_task(self._serve(session := _Session(login, ssh)))
        self._tasks[task] = session
        task.add_done_callback(self._tasks.pop)

    async def aclose(self) -> None:
        self._is_closing = True
        for session in self._tasks.values():
            session.ssh.stop(_stopping(session.login))
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _serve(self, session: _Session) -> None:
        login, refusal = session.login, None
        try:
            session.ssh.check_request()
            while await self._take_over(session, self._admit(login)):
                pass
        except GinError as error:
            refusal = error
        except Exception as error:  # noqa: BLE001 (one session's fault must not leave its client waiting)
            log_fault("a visit", error)
            refusal = GinError(FAULT)
        if session.name:
            log.info("%s %s left%s", login.address, quoted(session.name), f": {refusal}" if refusal else "")
        else:
            log.info("%s refused: %s", login.address, refusal)
        await session.ssh.disconnect(refusal)

    def _admit(self, login: Login) -> Account:
        account = self._accounts.by_key(login.key) if login.key else None
        if self._is_closing:
            raise _stopping(login)
        if account and account.state is not State.MEMBER:
            raise GinError(_BANNED)
        # The session that this one would replace does not count against it.
        others = [
            session.login for number, session in self._sessions.items() if not account or number != account.id
        ]
        if len(others) >= self._limits.max_connections:
            raise GinError(N_("Sorry, the server is full. Please try again later"))
        if (
            login.network
            and sum(other.network == login.network for other in others) >= self._limits.max_per_address
        ):
            raise GinError(
                N_("Sorry, this server takes {count} players at a time from one address"),
                count=self._limits.max_per_address,
            )
        if not login.key:
            return self._accounts.create_guest(login.user_name)
        if not account and self._accounts.created_in_last_hour() >= self._limits.max_new_accounts:
            raise GinError(
                N_("Sorry, the server has made all the new accounts it may in an hour. Please try later")
            )
        return account or self._accounts.create(login.user_name, login.key)

    async def _take_over(self, session: _Session, account: Account) -> bool:
        """Replace any earlier session, and play. True if the key was linked to another account meanwhile."""
        while earlier := self._sessions.get(account.id):
            earlier.ssh.stop(GinError(_LINKED_ELSEWHERE if session.has_linked else _CONNECTED_ELSEWHERE))
            await earlier.ended.wait()
        self._sessions[account.id], session.name, key = session, account.name, session.login.key
        proof = key.fingerprint if key else "with no key"
        log.info("%s %s is on, %s", session.login.address, quoted(account.name), proof)
        try:
            target = await self._play(session, account)
            if target and key:
                account_removal.link_key(self._services, key, account.id, target)
                log.info("%s is linked to account %d", key.fingerprint, target)
                session.has_linked = True
            return bool(target)
        finally:
            del self._sessions[account.id]
            session.ended.set()
            session.ended = asyncio.Event()

    async def _play(self, session: _Session, account: Account) -> int | None:
        folder = self._services.data.folders_of(account.id).data
        try:
            make_folder(folder)
        except OSError as error:
            raise SaveError(CANNOT_SAVE, cause=from_system(error)) from None
        info = SessionInfo(
            name=account.name,
            is_guest=account.state is State.GUEST,
            folder=str(folder),
            environment=session.ssh.environment,
            defaults=self._config.defaults,
            max_memory=self._limits.max_memory,
        )
        handler_for = partial(RpcHandler, self._services, session.login, account)
        greeting = Reason(_LINKED_HERE, {"name": account.name}) if session.has_linked else None
        return await run_player(self._forkserver, session.ssh, info, greeting, handler_for)


def _stopping(login: Login) -> GinError:
    if not login.key:
        return GinError(N_("Sorry, the server is stopping"))
    return GinError(N_("The server is stopping. Every move is saved: connect again later"))
