"""Logging in. A connection gets one session, and asyncssh refuses whatever is not allowed here."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import asyncssh

from gintui.engine.errors import N_, GinError
from gintui.server.db.accounts import Caller, PublicKey
from gintui.server.ssh.keys import authorized_keys
from gintui.server.config import Setup
from gintui.server.log import log, quoted
from gintui.server.ssh.transport import is_authorized, network_of
from gintui.server.ssh.session import Relay
from gintui.text.phrases import explain, plain

_MOST_KEYS_TRIED = 40

SSH_OPTIONS = {
    "server_version": "gintui",
    "config": None,
    "encoding": None,
    "line_editor": False,
    "agent_forwarding": False,
    "x11_forwarding": False,
    "gss_host": None,
    "host_based_auth": False,
    "password_auth": False,
    "x509_trusted_certs": None,
    # These curves, with ML-KEM where OpenSSL has it. The others cost the server far more than the client.
    "kex_algs": "*25519-sha256*,*nistp*",
    "compression_algs": ["zlib@openssh.com", "none"],
    "window": 1 << 16,
    "keepalive_interval": 15,
    "keepalive_count_max": 3,
    # The door has a timer of its own, which runs until the game starts, and so ends `ssh -N` too.
    "login_timeout": 0,
}


class Door(asyncssh.SSHServer):
    def __init__(self, setup: Setup, welcome: Callable[[Caller, Relay], None]) -> None:
        self._setup, self._welcome = setup, welcome
        self._last_tried: PublicKey | None = None
        self._keys_tried = 0
        self._caller: Caller | None = None
        self._relay: Relay | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]
        self._timer = asyncio.get_running_loop().call_later(self._setup.limits.login_seconds, self._too_slow)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if not self._caller:
            log.info("%s left without logging in", self._address)

    def begin_auth(self, username: str) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Asked before the signature is checked, and for keys that will never sign: this proves nothing."""
        self._last_tried = PublicKey(key.get_fingerprint(), key.get_algorithm())
        self._keys_tried += 1
        listed = self._setup.authorized_keys
        return self._keys_tried <= _MOST_KEYS_TRIED and (listed is None or self._is_listed(key, listed))

    def kbdint_auth_supported(self) -> bool:
        return self._setup.authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest's way in, with no question asked. Any key tried before this has failed."""
        self._last_tried = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        """The method that succeeded is the one tried last."""
        user_name = self._connection.get_extra_info("username")
        self._caller = Caller(user_name, self._last_tried, self._address, network_of(self._address))

    def session_requested(self) -> Relay | bool:
        if self._relay or not self._caller:
            return False
        self._relay = Relay(self._setup, self._start)
        return self._relay

    def _start(self, relay: Relay) -> None:
        assert self._caller
        self._timer.cancel()
        self._welcome(self._caller, relay)

    def _is_listed(self, key: asyncssh.SSHKey, file: Path) -> bool:
        """Read each time, so that an edit needs no restart."""
        try:
            return is_authorized(key, self._address, authorized_keys(file))
        except GinError as error:
            log.error("nobody can log in: %s", quoted(error))
            return False

    def _too_slow(self) -> None:
        seconds = f"{self._setup.limits.login_seconds:g}"
        refusal = GinError(N_("No game was started within {seconds} seconds"), seconds=seconds)
        log.info("%s refused: %s", self._address, refusal)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, plain(explain(refusal)))
