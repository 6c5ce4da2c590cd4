"""Changes both players' ratings for a result."""

from gintui.server.accounts.skill import Skill, after_a_match
from gintui.server.db import ratings, seats
from gintui.server.db.database import Transaction


def rate(tx: Transaction, match_id: str, winner: int) -> None:
    by_seat: dict[int, int | None] = {row.seat: row.account for row in seats.of_match(tx, match_id)}
    won, lost = by_seat.get(winner), by_seat.get(1 - winner)
    if won is None or lost is None or ratings.changes_by(tx, match_id):
        return
    before = [ratings.skill_of(tx, account) or Skill() for account in (won, lost)]
    for account, old, new in zip((won, lost), before, after_a_match(*before), strict=True):
        ratings.record(tx, account, match_id, old, new)
