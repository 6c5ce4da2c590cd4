"""The rows of challenges that wait for a second player."""

import json
from time import time

from msgspec import Struct, convert

from gintui.engine.errors import GinError
from gintui.engine.rules import Rules, rule_values
from gintui.play.lobby import CHALLENGE_EXPIRES_DAYS, Challenge
from gintui.server.db.database import Database

_EXPIRY_SECONDS = CHALLENGE_EXPIRES_DAYS * 24 * 3600
_Columns = tuple[int, int | None, int, str, str, str | None, str | None]


class ChallengeRow(Struct, frozen=True):
    host: int
    invited: int | None
    challenge: Challenge

    def is_open_to(self, account: int) -> bool:
        return self.challenge.code is None and self.invited in (None, account)


class Challenges:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def listed_for(self, accounts: list[int]) -> list[ChallengeRow]:
        """Those that any of these accounts hosts or is invited to."""
        among = "(SELECT value FROM json_each(?1))"
        return self._where(f"(host IN {among} OR invited IN {among})", json.dumps(accounts))

    def find(self, number: int) -> ChallengeRow | None:
        # As text, since SQLite refuses a number beyond 64 bits.
        return next(iter(self._where("open_tables.id = ?", str(number))), None)

    def number_for(self, code: str) -> int | None:
        return next((row.challenge.number for row in self._where("code = ?", code)), None)

    def offer_between(self, host: int, invited: int) -> ChallengeRow | None:
        return next(iter(self._where("host = ? AND invited = ?", host, invited)), None)

    def count(self, host: int) -> int:
        return len(self._where("host = ?", host))

    def add(self, host: int, rules: Rules, code: str | None, invited: int | None) -> None:
        text = json.dumps({"preset": rules.preset, **rule_values(rules)})
        self._run("DELETE FROM open_tables WHERE opened < ?", time() - _EXPIRY_SECONDS)
        self._run("INSERT INTO open_tables VALUES (NULL, ?, ?, ?, ?, ?)", host, text, code, invited, time())

    def withdraw(self, host: int, invited: int | None = None) -> None:
        self._run("DELETE FROM open_tables WHERE host = ? AND code IS NULL AND invited IS ?", host, invited)

    def withdraw_all_public(self) -> None:
        self._run("DELETE FROM open_tables WHERE code IS NULL AND invited IS NULL")

    def delete(self, row: ChallengeRow) -> None:
        self._run("DELETE FROM open_tables WHERE id = ?", row.challenge.number)

    def _where(self, condition: str, *values: object) -> list[ChallengeRow]:
        rows = self._run(
            "SELECT host, invited, open_tables.id, hosts.name, rules, code, guests.name FROM open_tables"
            " JOIN accounts hosts ON hosts.id = host LEFT JOIN accounts guests ON guests.id = invited"
            f" WHERE {condition} AND opened >= {time() - _EXPIRY_SECONDS} ORDER BY open_tables.id",
            *values,
        )
        return [row for row in map(_parsed, rows) if row]


def _parsed(row: object) -> ChallengeRow | None:
    """None for a damaged row, which must not keep everyone out of the lobby. It expires like any other."""
    try:
        host, invited, number, name, rules, code, guest = convert(row, _Columns)
        return ChallengeRow(host, invited, Challenge(number, name, Rules(**json.loads(rules)), code, guest))
    except (GinError, ValueError, TypeError, RecursionError):
        return None
