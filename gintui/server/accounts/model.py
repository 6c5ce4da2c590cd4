"""An account, its public keys, and the identity of a connection."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

ANONYMOUS = "(deleted)"
"""In place of a deleted account's name."""


class State(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    UNDECIDED = "undecided"
    """A new key with a member's name, until its player links it or starts anew."""
    BANNED = "banned"
    DELETED = "deleted"
    """Its matches have yet to be purged."""


class Account(Struct, frozen=True):
    id: int
    name: str
    state: State
    created: datetime
    seen: datetime


class PublicKey(Struct, frozen=True):
    fingerprint: str
    kind: str


class Login(Struct, frozen=True):
    """Who has logged in on a connection. Only the key is verified."""

    user_name: str
    key: PublicKey | None
    address: str
    network: str | None
    """The address as the per-address limits count it. None on loopback."""
    code: str | None = None
    """A one-time code that came in the user name."""
    has_offered_key: bool = False
    cookie: PublicKey | None = None
    """In a browser. It is also `key` once it has an account."""
