"""The base of the club's pages that begin with a few actions, above a list."""

from collections.abc import Sequence

from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.page_screen import RowsScreen
from gintui.ui.toolkit.screen import finish


class ActionsAndRowsScreen(RowsScreen):
    """One click runs an action, as in a menu. A row of the list takes two, as the first shows its note."""

    def actions(self) -> Sequence[Entry[Command]]:
        raise NotImplementedError

    async def open_row(self, index: int) -> None:
        raise NotImplementedError

    @property
    def labels(self) -> list[str]:
        return [action.label for action in self.actions()]

    @property
    def listed_row(self) -> int | None:
        """The chosen row's index in the list. None if an action is chosen."""
        index = self.chosen - len(self.actions())
        return index if index >= 0 and self.rows else None

    def is_action(self, row: int) -> bool:
        return row < len(self.actions())

    async def action_confirm(self) -> None:
        if (index := self.listed_row) is not None:
            await self.open_row(index)
        elif self.rows and (command := self.actions()[self.chosen].value):
            await finish(command())
