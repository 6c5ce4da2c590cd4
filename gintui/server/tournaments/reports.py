"""Keeps each tournament's report until it changes, as everyone who waits for a round asks for it."""

from msgspec.structs import replace

from gintui.play.club.tournaments import Report
from gintui.server.db.database import Database
from gintui.server.tournaments.standings import report

_MOST_KEPT = 20


class Reports:
    def __init__(self, database: Database) -> None:
        self._database, self._kept = database, dict[int, Report]()

    def forget(self) -> None:
        self._kept = {}

    async def get(self, number: int, round: int | None) -> Report:
        if len(self._kept) >= _MOST_KEPT:
            self.forget()
        # One that was being read as it changed goes into the dictionary that has been dropped.
        if not (whole := (kept := self._kept).get(number)):
            whole = kept[number] = await self._database.read(report, number)
        wanted = round or whole.tournament.round
        return replace(whole, pairings=tuple(each for each in whole.pairings if each.round == wanted))
