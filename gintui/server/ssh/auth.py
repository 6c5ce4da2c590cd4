"""Logging in, by key or as a guest. A connection gets one session, and asyncssh refuses all else."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import asyncssh

from gintui.engine.errors import N_, GinError
from gintui.server.accounts.model import Login, PublicKey
from gintui.server.config import Config
from gintui.server.log import log, quoted
from gintui.server.ssh.keys import authorized_keys
from gintui.server.ssh.session import SshSession
from gintui.server.ssh.transport import is_authorized, network_of
from gintui.text.phrases import explain, plain

_MAX_KEYS_TRIED = 40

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
    # `Authenticator` has its own timer, which runs until the game starts, and so ends `ssh -N` too.
    "login_timeout": 0,
}


class Authenticator(asyncssh.SSHServer):
    def __init__(self, config: Config, on_session: Callable[[Login, SshSession], None]) -> None:
        self._config, self._on_session = config, on_session
        self._last_tried: PublicKey | None = None
        self._keys_tried = 0
        self._login: Login | None = None
        self._ssh: SshSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]
        self._timer = asyncio.get_running_loop().call_later(self._config.limits.login_seconds, self._time_out)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if not self._login:
            log.info("%s left without logging in", self._address)

    def begin_auth(self, username: str) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before the signature is checked, so the client may not own this key."""
        self._last_tried = PublicKey(key.get_fingerprint(), key.get_algorithm())
        self._keys_tried += 1
        listed = self._config.authorized_keys
        return self._keys_tried <= _MAX_KEYS_TRIED and (listed is None or self._is_listed(key, listed))

    def kbdint_auth_supported(self) -> bool:
        return self._config.authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admits a guest with no prompt. Any key tried before this has failed."""
        self._last_tried = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        """The method that succeeded is the one tried last."""
        user_name = self._connection.get_extra_info("username")
        self._login = Login(user_name, self._last_tried, self._address, network_of(self._address))

    def session_requested(self) -> SshSession | bool:
        if self._ssh or not self._login:
            return False
        self._ssh = SshSession(self._config, self._start)
        return self._ssh

    def _start(self, ssh: SshSession) -> None:
        assert self._login
        self._timer.cancel()
        self._on_session(self._login, ssh)

    def _is_listed(self, key: asyncssh.SSHKey, file: Path) -> bool:
        """Read each time, so that an edit needs no restart."""
        try:
            return is_authorized(key, self._address, authorized_keys(file))
        except GinError as error:
            log.error("nobody can log in: %s", quoted(error))
            return False

    def _time_out(self) -> None:
        seconds = f"{self._config.limits.login_seconds:g}"
        refusal = GinError(N_("No game was started within {seconds} seconds"), seconds=seconds)
        log.info("%s refused: %s", self._address, refusal)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, plain(explain(refusal)))
