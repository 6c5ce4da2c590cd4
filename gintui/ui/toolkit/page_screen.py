"""The base of the screens that show a scrolling page."""

import sys
from typing import ClassVar

from textual.geometry import Region, Size

from gintui.ui.drawing.pages import Page
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import THUMB_ROWS, Shape, shape_of
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.page_view import PageView
from gintui.ui.toolkit.screen import BaseScreen


class PageScreen(BaseScreen):
    CONTROLS: ClassVar[tuple[Control, ...]] = (controls.SCROLL, controls.PAGE, controls.TO_END)
    WIDEST = 84

    def __init__(self) -> None:
        super().__init__()
        self.view = PageView()

    def page(self, width: int) -> Page:
        raise NotImplementedError

    def panes(self, size: Size) -> list[Placed]:
        self.view.is_for_thumbs = shape_of(size) is Shape.TALL_PHONE
        return super().panes(size)

    def body(self, area: Region) -> list[Placed]:
        width = min(area.width - (10 if area.width >= 76 else 2), self.WIDEST)
        return [self.view.as_paper(self.page(width), area, width)]

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        self.view.first_line += step

    def action_page(self, step: int) -> None:
        self.action_step(step * max(self.view.body_rows - 1, 1))

    def action_end(self, step: int) -> None:
        # Drawing stops it at the last line.
        self.view.first_line = 0 if step < 0 else sys.maxsize


class RowsScreen(PageScreen):
    """A page with one row chosen. A row's target is its index, and a second click on it is Enter."""

    CONTROLS: ClassVar[tuple[Control, ...]] = (*PageScreen.CONTROLS, controls.CONFIRM)

    def __init__(self, rows: int, chosen: int) -> None:
        super().__init__()
        self.rows, self.chosen = rows, chosen
        self._clicked_on: int | None = None

    def is_action(self, row: int) -> bool:
        """One click runs such a row, as in a menu."""
        return False

    async def clicked(self, target: object) -> None:
        if isinstance(target, int) and self.is_action(target):
            self.chosen = target
            await self.perform(controls.ENTER)
        elif isinstance(target, int):
            again, self.chosen, self._clicked_on = target == self._clicked_on == self.chosen, target, target
            if again:
                await self.perform(controls.ENTER)

    def action_step(self, step: int) -> None:
        self.chosen = max(min(self.chosen + step, self.rows - 1), 0)

    def action_page(self, step: int) -> None:
        rows = self.view.body_rows // (THUMB_ROWS if self.view.is_for_thumbs else 1)
        self.action_step(step * max(rows - 1, 1))

    def action_end(self, step: int) -> None:
        self.action_step(step * self.rows)
