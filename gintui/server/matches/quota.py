"""How many matches a player may keep, and deleting one to make room."""

from gintui.engine.errors import N_, GinError
from gintui.server.db import seats
from gintui.server.db.database import Transaction
from gintui.server.db.seats import SeatState

NOT_YOURS = N_("That is not a match of yours")
# Deleted matches do not count against the quota, so they need a limit of their own.
LEAST_ROOM_IN_TRASH = 1000


def check_quota(tx: Transaction, account: int, quota: int, more: int = 1) -> None:
    if seats.count(tx, account) + more > quota:
        raise GinError(
            N_("This server keeps {count} matches for each player: delete one to make room"), count=quota
        )


def set_deleted(tx: Transaction, account: int, match_id: str, is_deleted: bool, quota: int) -> None:
    seat, room = seats.find(tx, account, match_id), max(quota, LEAST_ROOM_IN_TRASH)
    if seat is None:
        raise GinError(NOT_YOURS)
    if is_deleted and seats.count(tx, account, SeatState.IN_TRASH) >= room:
        raise GinError(
            N_("{count} deleted matches are kept for undo: connect again to delete more"), count=room
        )
    if not is_deleted and seat.state is SeatState.IN_TRASH:
        check_quota(tx, account, quota)
    seats.change(tx, match_id, seat.seat, state=SeatState.IN_TRASH if is_deleted else SeatState.LISTED)
