"""The server's settings. Quick to import, because every command's parser shows these defaults."""

from pathlib import Path

from msgspec import Struct, field

from gintui.storage.settings import Settings

MATCH_PREFIX = "duel-"
"""Begins the id of every match between two people. It is part of stored names."""


class Limits(Struct, frozen=True, kw_only=True):
    max_connections: int = 500
    max_per_address: int = 50
    login_seconds: float = 120
    """As in sshd. It includes ssh's own prompts, for the host's fingerprint and a passphrase."""
    idle_minutes: float = 30
    max_new_accounts: int = 60
    """In any hour."""
    max_matches: int = 1000
    max_memory: int = 256
    """In megabytes, for each player's process."""
    rollout_workers: int = 1
    rollout_minutes: float = 10
    """Of processor time, for each player in a day."""
    max_window: tuple[int, int] = (250, 80)


class Config(Struct, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: int = 2222
    web_port: int | None = None
    trusts_proxy: bool = False
    """Whether the web port is behind one, whose forwarded address and scheme are to be believed."""
    database: str | None = None
    """PostgreSQL's URL. Without one, SQLite."""
    name: str = ""
    welcome: str = ""
    authorized_keys: Path | None = None
    is_private: bool = False
    stop_seconds: float = 5
    limits: Limits = field(default_factory=Limits)
    defaults: Settings = field(default_factory=Settings)
    """The settings of a player who has chosen none."""
    player_module: str = "gintui.server.client.main"
    """The module that the fork server runs. The benchmark substitutes an empty app."""

    @property
    def admits_anyone(self) -> bool:
        return not (self.is_private or self.authorized_keys)
