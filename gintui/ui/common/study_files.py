"""Reads and changes a player's study records. A failure is shown, and the screen goes on."""

from asyncio import to_thread
from typing import TypeVar

from gintui.storage.errors import SaveError
from gintui.storage.records import Records
from gintui.text.phrases import explain
from gintui.ui.toolkit.screen import BaseScreen

Entry = TypeVar("Entry")


def read_entries(screen: BaseScreen, records: Records[Entry]) -> dict[str, Entry]:
    try:
        return records.read()
    except SaveError as error:
        screen.banner = explain(error)
        return {}


class Entries(dict[str, Entry]):
    """A change holds on this screen even if it cannot be saved, and each later one tries again."""

    def __init__(self, screen: BaseScreen, records: Records[Entry]) -> None:
        super().__init__(read_entries(screen, records))
        self._screen, self._records, self._unsaved = screen, records, dict[str, Entry]()

    async def put(self, entries: dict[str, Entry]) -> None:
        self.update(entries)
        self._unsaved |= entries
        try:
            await to_thread(self._records.change, self._unsaved)
            self._unsaved = {}
        except SaveError as error:
            self._screen.banner = explain(error)
