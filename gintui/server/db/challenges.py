"""The tables that wait for a second player: open to anyone, behind a code, or kept for one guest."""

import json
from time import time

from msgspec import Struct, convert

from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules, rule_values
from gintui.play.lobby import CHALLENGE_EXPIRES_DAYS, Challenge
from gintui.server.accounts.codes import as_code, new_code
from gintui.server.db.database import Ledger

MOST_TABLES = 5
_WAITS_SECONDS = CHALLENGE_EXPIRES_DAYS * 24 * 3600
_Row = tuple[int, int | None, int, str, str, str | None, str | None]


class Waiting(Struct, frozen=True):
    host: int
    invited: int | None
    shown: Challenge

    def is_open_to(self, account: int) -> bool:
        return self.shown.code is None and self.invited in (None, account)


class Tables:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def listed_for(self, accounts: list[int]) -> list[Waiting]:
        """Those that any of these accounts hosts or is invited to."""
        among = "(SELECT value FROM json_each(?1))"
        return self._where(f"(host IN {among} OR invited IN {among})", json.dumps(accounts))

    def find(self, number: int) -> Waiting | None:
        # As text, since SQLite refuses a number beyond 64 bits.
        return next(iter(self._where("open_tables.id = ?", str(number))), None)

    def number_behind(self, code: str) -> int | None:
        return next((table.shown.number for table in self._where("code = ?", as_code(code))), None)

    def offer_between(self, host: int, invited: int) -> Waiting | None:
        return next(iter(self._where("host = ? AND invited = ?", host, invited)), None)

    def open(self, host: int, rules: Rules, with_code: bool, invited: int | None) -> None:
        """It replaces the host's earlier table for anyone, or for the same guest."""
        # Rules that came as a message have not been through their constructor.
        written = {"preset": rules.preset, **rule_values(Rules(rules.preset, **rule_values(rules)))}
        self._ledger.run("DELETE FROM open_tables WHERE opened < ?", time() - _WAITS_SECONDS)
        if not with_code:
            self.withdraw(host, invited)
        if len(self._where("host = ?", host)) >= MOST_TABLES:
            raise GinError(N_("You have {count} tables open: close one first"), count=MOST_TABLES)
        code = new_code(3) if with_code else None
        self._ledger.run(
            "INSERT INTO open_tables VALUES (NULL, ?, ?, ?, ?, ?)",
            host,
            json.dumps(written),
            code,
            invited,
            time(),
        )

    def withdraw(self, host: int, invited: int | None = None) -> None:
        self._ledger.run(
            "DELETE FROM open_tables WHERE host = ? AND code IS NULL AND invited IS ?", host, invited
        )

    def withdraw_all_for_anyone(self) -> None:
        self._ledger.run("DELETE FROM open_tables WHERE code IS NULL AND invited IS NULL")

    def close(self, table: Waiting) -> None:
        self._ledger.run("DELETE FROM open_tables WHERE id = ?", table.shown.number)

    def _where(self, condition: str, *values: object) -> list[Waiting]:
        rows = self._ledger.run(
            "SELECT host, invited, open_tables.id, hosts.name, rules, code, guests.name FROM open_tables"
            " JOIN accounts hosts ON hosts.id = host LEFT JOIN accounts guests ON guests.id = invited"
            f" WHERE {condition} AND opened >= {time() - _WAITS_SECONDS} ORDER BY open_tables.id",
            *values,
        )
        return [table for table in map(_waiting, rows) if table]


def _waiting(row: object) -> Waiting | None:
    """None for a damaged row, which must not keep everyone out of the lobby. It expires like any other."""
    try:
        host, invited, number, name, rules, code, guest = convert(row, _Row)
        return Waiting(host, invited, Challenge(number, name, Rules(**json.loads(rules)), code, guest))
    except (GinError, ValueError, TypeError, RecursionError):
        return None
