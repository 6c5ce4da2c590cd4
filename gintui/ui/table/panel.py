"""The panel beside the table on a wide screen: the score sheet, and a hint's table of moves."""

from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.play.seat import Update
from gintui.ui.drawing.panes import Placed
from gintui.ui.score.sheet import sheet_panel
from gintui.ui.table.hint import Hint
from gintui.ui.toolkit.page_view import MARGIN_FROM_ROWS, PageView

_LEAST_MOVE_ROWS = 10


class SidePanel:
    def __init__(self) -> None:
        self._sheet = PageView()

    def panes(self, update: Update, hint: Hint | None, chosen: Card | None, area: Region) -> list[Placed]:
        sheet = sheet_panel(update.view.sheet, update.names, update.view.seat, area.width)
        if not hint:
            return [self._sheet.as_panel(sheet, area)]
        # The table of moves takes the rows that the score sheet leaves empty, or else its place.
        moves = hint.table(chosen, area.width)
        rows = max(len(sheet.head) + len(sheet.body) + len(sheet.foot) + 2, MARGIN_FROM_ROWS)
        if area.height - rows < _LEAST_MOVE_ROWS:
            return [PageView().as_panel(moves, area)]
        upper, lower = area.split_horizontal(rows)
        return [self._sheet.as_panel(sheet, upper), PageView().as_panel(moves, lower)]
