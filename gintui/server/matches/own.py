"""Stores the matches that a player's own process referees: against a bot, at one keyboard, or imported."""

from hashlib import sha256
from time import time

from gintui.engine.errors import GinError
from gintui.server.db import accounts, matches, seats
from gintui.server.db.database import Transaction
from gintui.server.db.seats import SeatRow
from gintui.server.matches.quota import NOT_YOURS, check_quota, set_deleted
from gintui.server.packed_match import PackedMatch
from gintui.storage.saved_match import check_size

_ID_LENGTH = 12


def add_own(tx: Transaction, account: int, origin: bytes, packed: PackedMatch, quota: int) -> str:
    """Returns its id. The same `origin` gives the same match, so a file imported twice is kept once."""
    check_size(len(packed.save))
    owner = accounts.active(tx, account)
    match_id = sha256(f"{account} {owner.created}".encode() + origin).hexdigest()[:_ID_LENGTH]
    if matches.is_taken(tx, match_id):
        set_deleted(tx, account, match_id, False, quota)
    else:
        check_quota(tx, account, quota)
        matches.add(tx, match_id, packed, [SeatRow(0, account, owner.name)], time())
    return match_id


def load_own(tx: Transaction, account: int, match_id: str) -> bytes:
    """Never a refereed match, whose save has the other player's cards."""
    stored = matches.load(tx, match_id) if seats.find(tx, account, match_id) else None
    if not stored or stored.is_refereed:
        raise GinError(NOT_YOURS)
    return stored.save
