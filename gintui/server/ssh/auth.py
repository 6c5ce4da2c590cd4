"""Logging in, by key or as a guest. A connection gets one session, and asyncssh refuses all else."""

import asyncio
from collections.abc import Callable

import asyncssh

from gintui.engine.errors import N_, GinError
from gintui.server.accounts.codes import split_user_name
from gintui.server.accounts.model import Login, PublicKey
from gintui.server.config import Config
from gintui.server.log import failed_logins, quoted
from gintui.server.services import Services
from gintui.server.sockets import network_of
from gintui.server.ssh.keys import public_key
from gintui.server.ssh.private_access import PrivateAccess
from gintui.server.ssh.session import SshSession
from gintui.text.phrases import explain, plain

_MAX_KEYS_TRIED, _MAX_KEYS_LOGGED = 40, 6
# Room for both sides' lists of algorithms.
_MAX_CAUSE_LENGTH = 500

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
    # The client's order decides. Dropbear sends its first packet on the guess that ours begins as its own.
    "kex_algs": "curve25519-sha256,*25519-sha256*,*nistp*",
    "compression_algs": ["zlib@openssh.com", "none"],
    "window": 1 << 16,
    "keepalive_interval": 15,
    "keepalive_count_max": 3,
    # `Authenticator` has its own timer, which runs until the game starts, and so ends `ssh -N` too.
    "login_timeout": 0,
}


class Authenticator(asyncssh.SSHServer):
    def __init__(self, config: Config, services: Services, on_session: Callable[[Login, SshSession], None]):
        self._config, self._on_session = config, on_session
        self._access = PrivateAccess(config, services)
        self._last_tried: PublicKey | None = None
        self._keys_tried = 0
        self._refused_keys: list[str] = []
        self._has_explained = False
        self._login: Login | None = None
        self._ssh: SshSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]
        self._timer = asyncio.get_running_loop().call_later(self._config.limits.login_seconds, self._time_out)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._login:
            return
        # Only now, because a member's ssh may offer other keys before the listed one.
        for refusal in self._refused_keys:
            failed_logins.info("%s %s", self._address, refusal)
        client = self._connection.get_extra_info("client_version")
        failed_logins.info(
            "%s left without logging in%s%s",
            self._address,
            f", using {quoted(client)}" if client else "",
            f": {quoted(exc, _MAX_CAUSE_LENGTH)}" if exc else "",
        )

    def begin_auth(self, username: str) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called before the signature is checked, so the client may not own this key."""
        self._last_tried = public_key(key)
        self._keys_tried += 1
        reason = await self._why_refused(username, key)
        if reason and len(self._refused_keys) < _MAX_KEYS_LOGGED:
            name = quoted(split_user_name(username)[0])
            self._refused_keys.append(f"as {name}: {key.get_fingerprint()} is refused: {reason}")
        return reason is None

    def kbdint_auth_supported(self) -> bool:
        return self._config.admits_anyone

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admits a guest with no prompt. Any key tried before this has failed."""
        self._last_tried = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        """The method that succeeded is the one tried last."""
        name, code = split_user_name(self._connection.get_extra_info("username"))
        network = network_of(self._address)
        self._login = Login(name, self._last_tried, self._address, network, code, self._keys_tried > 0)

    def session_requested(self) -> SshSession | bool:
        if self._ssh or not self._login:
            return False
        self._ssh = SshSession(self._config, self._start)
        return self._ssh

    def _start(self, ssh: SshSession) -> None:
        assert self._login
        self._timer.cancel()
        self._on_session(self._login, ssh)

    async def _why_refused(self, user_name: str, key: asyncssh.SSHKey) -> str | None:
        if self._keys_tried > _MAX_KEYS_TRIED:
            return "too many keys were tried"
        if self._config.admits_anyone:
            return None
        try:
            return await self._access.why_refused(key, self._address, split_user_name(user_name)[1])
        except GinError as error:
            # ssh itself says only "Permission denied".
            if not self._has_explained:
                self._connection.send_auth_banner(f"gintui: {plain(explain(error))}\n")
            self._has_explained = True
            return str(error)

    def _time_out(self) -> None:
        seconds = f"{self._config.limits.login_seconds:g}"
        refusal = GinError(N_("No game was started within {seconds} seconds"), seconds=seconds)
        failed_logins.info("%s refused: %s", self._address, refusal)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, plain(explain(refusal)))
