"""The rows of matches between two people: who has each seat, and the cached summary."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gintui.engine.scoring import Pair
from gintui.server.config import MATCH_PREFIX
from gintui.server.db.database import Database

_Seat = Literal[0, 1]
_MatchId = Annotated[str, Meta(pattern=rf"\A{MATCH_PREFIX}[0-9a-f]+\Z")]


class Matches:
    def __init__(self, database: Database) -> None:
        self._database, self._run = database, database.run

    def add(self, match_id: str, accounts: Pair[int]) -> None:
        with self._database.transaction():
            self._run("INSERT INTO duels (id) VALUES (?)", match_id)
            for seat, account in enumerate(accounts):
                self._run("INSERT INTO seats (duel, seat, account) VALUES (?, ?, ?)", match_id, seat, account)

    def delete(self, match_id: str) -> None:
        self._run("DELETE FROM duels WHERE id = ?", match_id)

    def seat_of(self, account: int, match_id: str) -> int | None:
        query = "SELECT seat FROM seats WHERE duel = ? AND account = ?"
        return next(iter(self._database.column(_Seat, query, match_id, account)), None)

    def account_in(self, match_id: str, seat: int) -> int | None:
        query = "SELECT account FROM seats WHERE duel = ? AND seat = ?"
        return next(iter(self._database.column(int, query, match_id, seat)), None)

    def seats_of(self, account: int) -> list[tuple[str, int]]:
        query = "SELECT duel, seat FROM seats WHERE account = ?"
        return self._database.rows(tuple[str, _Seat], query, account)

    def count(self, account: int) -> int:
        return len(self._run("SELECT 1 FROM seats WHERE account = ? AND NOT deleted", account))

    def listed(self, account: int) -> list[tuple[str, object, int, str, int]]:
        """Each match's id and cached summary, and the account's seat, title and acknowledged deals."""
        return self._database.rows(
            tuple[_MatchId, Any, _Seat, str, int],
            "SELECT duel, digest, seat, title, gone_on FROM seats JOIN duels ON id = duel"
            " WHERE account = ? AND NOT deleted",
            account,
        )

    def listed_against(self, account: int, opponent: int) -> list[str]:
        """Oldest first."""
        return self._database.column(
            _MatchId,
            "SELECT duel FROM seats own JOIN seats other USING (duel)"
            " WHERE own.account = ? AND other.account = ? AND NOT own.deleted ORDER BY own.rowid",
            account,
            opponent,
        )

    def orphans(self) -> list[str]:
        """The matches that are in nobody's list."""
        query = "SELECT id FROM duels WHERE id NOT IN (SELECT duel FROM seats WHERE NOT deleted)"
        return self._database.column(_MatchId, query)

    def acknowledged_deals(self, match_id: str) -> Pair[int]:
        query = "SELECT seat, gone_on FROM seats WHERE duel = ?"
        counts = dict(self._database.rows(tuple[_Seat, int], query, match_id))
        return counts.get(0, 0), counts.get(1, 0)

    def set_acknowledged_deals(self, match_id: str, seat: int, deals: int) -> None:
        self._run("UPDATE seats SET gone_on = ? WHERE duel = ? AND seat = ?", deals, match_id, seat)

    def set_title(self, match_id: str, seat: int, title: str) -> None:
        self._run("UPDATE seats SET title = ? WHERE duel = ? AND seat = ?", title, match_id, seat)

    def set_deleted(self, match_id: str, seat: int, deleted: bool) -> None:
        self._run("UPDATE seats SET deleted = ? WHERE duel = ? AND seat = ?", deleted, match_id, seat)

    def set_cached_summary(self, match_id: str, packed: bytes) -> None:
        self._run("UPDATE duels SET digest = ? WHERE id = ?", packed, match_id)

    def move_seats(self, account: int, target: int) -> None:
        """Except in the matches between these two accounts."""
        self._run(
            "UPDATE seats SET account = ?2 WHERE account = ?1"
            " AND duel NOT IN (SELECT duel FROM seats WHERE account = ?2)",
            account,
            target,
        )
