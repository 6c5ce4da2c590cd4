"""Which keys a private server admits: those in its list, its members', and any with the operator's code."""

from functools import partial

import asyncssh

from gintui.engine.errors import GinError
from gintui.server.accounts.codes import GuessLimiter
from gintui.server.accounts.model import PublicKey
from gintui.server.config import Config
from gintui.server.db import accounts, codes
from gintui.server.db.database import Transaction
from gintui.server.log import failed_logins, quoted
from gintui.server.services import Services
from gintui.server.sockets import network_of
from gintui.server.ssh.authorized_keys import NOT_LISTED, read_authorized_keys, why_refused
from gintui.server.ssh.keys import public_key


class PrivateAccess:
    """For one connection."""

    def __init__(self, config: Config, services: Services) -> None:
        self._config, self._services = config, services
        self._wrong_codes: set[str] = set()

    async def why_refused(self, key: asyncssh.SSHKey, address: str, code: str | None) -> str | None:
        """None if it is admitted. Raises a reason that the client should be told."""
        reason, read = self._by_list(key, address), self._services.database.read
        if reason != NOT_LISTED:
            return reason
        if await read(self._is_known, public_key(key)):
            return None
        # ssh offers each of its keys with the same code, which is one guess.
        if code is None or code in self._wrong_codes:
            return reason
        self._wrong_codes.add(code)
        guesses = GuessLimiter.of_address(self._services.wrong_guesses, address, network_of(address))
        await guesses.guess(partial(read, _operators_code, code))
        self._wrong_codes.remove(code)
        return None

    async def admits_browser(self, key: PublicKey, address: str, code: str) -> bool:
        """Raises a reason if the code is wrong. With no list of keys, a member's own link code will do."""
        read = self._services.database.read
        if await read(self._is_known, key):
            return True
        if code:
            guesses = GuessLimiter.of_address(self._services.wrong_guesses, address, network_of(address))
            await guesses.guess(
                partial(read, codes.find if self._config.is_private else _operators_code, code)
            )
        return bool(code)

    def _by_list(self, key: asyncssh.SSHKey, address: str) -> str | None:
        if self._config.authorized_keys is None:
            return NOT_LISTED
        try:
            # Read each time, so that an edit needs no restart.
            return why_refused(key, address, read_authorized_keys(self._config.authorized_keys))
        except GinError as error:
            failed_logins.error("nobody can log in: %s", quoted(error))
            return "the list of keys cannot be read"

    def _is_known(self, tx: Transaction, key: PublicKey) -> bool:
        return (
            accounts.by_key(tx, key) is not None if self._config.is_private else accounts.is_invited(tx, key)
        )


def _operators_code(tx: Transaction, typed: str) -> codes.Code | None:
    code = codes.find(tx, typed)
    return code if code and code.is_from_operator else None
