"""Admits or refuses each login, and keeps one session for each account among all the nodes."""

import asyncio
import secrets
from dataclasses import dataclass, field
from functools import partial
from math import ceil

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import Notice, Welcome
from gintui.server import admission
from gintui.server.accounts.codes import GuessLimiter
from gintui.server.accounts.model import Account, Login
from gintui.server.background import or_catch_up_later
from gintui.server.config import Config
from gintui.server.db import accounts, codes, events, sessions
from gintui.server.log import log, log_fault, quoted
from gintui.server.rpc.handlers import RpcHandler
from gintui.server.rpc.protocol import SessionInfo
from gintui.server.services import Services
from gintui.server.sessions.forkserver_client import ForkServer
from gintui.server.sessions.player_process import FAULT, run_player
from gintui.server.terminal.base import ServerStopping, Terminal
from gintui.server.terminal.commands import Command
from gintui.text.phrases import Reason

_CONNECTED_ELSEWHERE = N_("You connected from somewhere else, and the game has gone there")
_LINKED_ELSEWHERE = N_("Your other computer is linked, and the game has gone there")
_LINKED_HERE = N_("This key is linked: you are {name} here too")
_KNOWN_HERE = N_("You are {name} in this browser")
_STOPPING_SOON = N_("The server stops in {seconds} seconds")


@dataclass(slots=True)
class _Visit:
    login: Login
    terminal: Terminal
    is_counted: bool = False
    """Against the limits on players."""
    name: str | None = None
    """The account's name, once admitted. The log never uses the ssh user name, which anyone can claim."""
    session: tuple[int, str] | None = None
    """The account and the token, while it plays."""
    has_linked: bool = False
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class SessionManager:
    def __init__(self, config: Config, services: Services, forkserver: ForkServer) -> None:
        self._config, self._limits = config, config.limits
        self._services, self._database, self._forkserver = services, services.database, forkserver
        self._visits: dict[asyncio.Task[None], _Visit] = {}
        self._is_closing = False
        services.listeners.append(self._handle_event)
        services.presence.listeners.append(lambda account, _before, _after: self._stop_if_replaced(account))

    def start(self, login: Login, terminal: Terminal) -> None:
        task = asyncio.create_task(self._serve(visit := _Visit(login, terminal)))
        self._visits[task] = visit
        task.add_done_callback(self._visits.pop)

    async def warn_of_stop(self, seconds: float) -> None:
        """Returns when the time is up, or everyone has left."""
        self._is_closing = True
        if self._visits and seconds:
            log.info("stopping in %g seconds", seconds)
            notice = Notice(Reason(_STOPPING_SOON, {"seconds": str(ceil(seconds))}))
            self._services.presence.deliver(events.Tell(None, notice))
            await asyncio.wait(self._visits, timeout=seconds)

    async def aclose(self) -> None:
        self._is_closing = True
        await or_catch_up_later(
            partial(self._database.write, sessions.hold_clocks_of_node, self._database.node)
        )
        for visit in self._visits.values():
            visit.terminal.stop(_stopping(visit.login))
        while self._visits:
            await asyncio.wait(self._visits)

    async def _serve(self, visit: _Visit) -> None:
        login, refusal, command = visit.login, None, None
        try:
            command = visit.terminal.check_request()
            await self._check_code(visit)
            if command:
                await self._run_command(visit, command)
            while not command and await self._play(visit):
                visit.has_linked = True
        except GinError as error:
            refusal = error
        except Exception as error:  # noqa: BLE001 (one session's fault must not leave its client waiting)
            log_fault("a visit", error)
            refusal = GinError(FAULT)
        visit.is_counted = False
        if visit.name:
            # A command's failure may quote a player's file.
            said = f": {refusal.template if command else refusal}" if refusal else ""
            log.info("%s %s left%s", login.address, quoted(visit.name), said)
        else:
            log.info("%s refused: %s", login.address, refusal)
        await visit.terminal.disconnect(refusal)

    async def _check_code(self, visit: _Visit) -> None:
        """A used code stays in the shell's history, so a known key goes on without it."""
        login, wrong = visit.login, self._services.wrong_guesses
        if not (login.code and login.key):
            return
        find = partial(self._database.read, codes.find, login.code)
        if account := await self._database.read(accounts.by_key, login.key):
            try:
                await GuessLimiter(wrong, [account.id], account.name).guess(find)
            except GinError:
                visit.login = replace(login, code=None)
        else:
            await GuessLimiter.of_address(wrong, login.address, login.network).guess(find)

    async def _run_command(self, visit: _Visit, command: Command) -> None:
        self._count(visit, [])
        account = await self._database.write(admission.account_for_command, visit.login, self._limits)
        visit.name = account.name
        log.info("%s %s runs %s", visit.login.address, quoted(account.name), command.name)
        if command.name == "import":
            command = replace(command, input=await visit.terminal.read_input())
        await self._run_process(visit, account, Welcome(), command)

    async def _play(self, visit: _Visit) -> bool:
        """Replaces any earlier session. True if the key was linked to another account meanwhile."""
        if visit.login.cookie:
            visit.login = await self._database.read(admission.with_known_cookie, visit.login, self._config)
        login, presence, token = visit.login, self._services.presence, secrets.token_hex(8)
        known = await self._database.read(accounts.by_key, login.key) if login.key else None
        if login.cookie and not known:
            known = await self._database.read(accounts.guest_from, login.cookie.fingerprint)
        earlier = self._playing(known.id) if known else []
        self._count(visit, earlier)
        for each in earlier if visit.has_linked else ():
            each.terminal.stop(GinError(_LINKED_ELSEWHERE))
        presence.tokens.add(token)
        has_quit = False
        try:
            account, welcome = await self._database.write(
                admission.begin_session, login, self._config, token, self._database.node
            )
            earlier, visit.name, visit.session = self._playing(account.id), account.name, (account.id, token)
            self._stop_if_replaced(account.id)
            for ended in [each.ended for each in earlier]:
                await ended.wait()
            proof = login.key.fingerprint if login.key else "with no key"
            log.info("%s %s is on, %s", login.address, quoted(account.name), proof)
            has_linked = await self._run_process(visit, account, welcome)
            # A code is for one login.
            visit.login = replace(login, code=None)
            has_quit = not visit.terminal.stopped.done()
            return has_linked
        finally:
            presence.tokens.remove(token)
            if session := visit.session:
                ending = partial(self._database.write, admission.end_session, *session, has_quit)
                await or_catch_up_later(ending)
            visit.ended.set()
            visit.session, visit.ended = None, asyncio.Event()

    def _count(self, visit: _Visit, replaced: list[_Visit]) -> None:
        """The session that this one would replace does not count against it."""
        if self._is_closing:
            raise _stopping(visit.login)
        counted = (each for each in self._visits.values() if each.is_counted and each is not visit)
        networks = [each.login.network for each in counted if not any(each is gone for gone in replaced)]
        if len(networks) >= self._limits.max_connections:
            raise GinError(N_("Sorry, the server is full. Please try again later"))
        if visit.login.network and networks.count(visit.login.network) >= self._limits.max_per_address:
            raise GinError(
                N_("Sorry, this server takes {count} players at a time from one address"),
                count=self._limits.max_per_address,
            )
        visit.is_counted = True

    async def _run_process(
        self, visit: _Visit, account: Account, welcome: Welcome, command: Command | None = None
    ) -> bool:
        info = SessionInfo(
            name=account.name,
            welcome=welcome,
            cache_folder=str(self._services.data.cache_of(account.id)),
            environment=visit.terminal.environment,
            defaults=self._config.defaults,
            max_memory=self._limits.max_memory,
            command=command,
            link=visit.terminal.link,
        )
        token = visit.session[1] if visit.session else None
        handler_for = partial(RpcHandler, self._services, visit.login, account, token)
        words = _KNOWN_HERE if visit.login.cookie else _LINKED_HERE
        greeting = Reason(words, {"name": account.name}) if visit.has_linked else None
        try:
            return await run_player(self._forkserver, visit.terminal, info, greeting, handler_for)
        finally:
            # Another node may be the one to purge the account.
            if welcome.is_guest:
                await asyncio.to_thread(self._services.data.remove_cache_of, account.id)

    def _playing(self, account: int) -> list[_Visit]:
        return [visit for visit in self._visits.values() if visit.session and visit.session[0] == account]

    def _stop_if_replaced(self, account: int) -> None:
        if current := self._services.presence.online.get(account):
            for visit in self._playing(account):
                if visit.session != (account, current.token):
                    visit.terminal.stop(GinError(_CONNECTED_ELSEWHERE))

    def _handle_event(self, event: events.Event) -> None:
        if isinstance(event, events.Disconnect):
            for visit in self._playing(event.account):
                visit.terminal.stop(event.reason.as_error())


def _stopping(login: Login) -> GinError:
    if not login.key:
        return ServerStopping(N_("Sorry, the server is stopping"))
    return ServerStopping(N_("The server is stopping. Every move is saved: connect again later"))
