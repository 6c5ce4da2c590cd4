"""A screen that is a sheet of paper."""

from collections.abc import Sequence
from typing import Any, ClassVar

from gintui.ui.drawing.pages import Page
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.page_panes import Paper
from gintui.ui.toolkit.pane import Pane
from gintui.ui.toolkit.screen import BaseScreen


class PageScreen(BaseScreen):
    CONTROLS: ClassVar[tuple[Control, ...]] = (controls.SCROLL, controls.PAGE)
    WIDEST = 84

    def __init__(self) -> None:
        super().__init__()
        self.paper = Paper(self.look, self.WIDEST)

    def page(self, width: int) -> Page:
        raise NotImplementedError

    def action_step(self, step: int) -> None:
        self.paper.scroll_lines(step)

    def widgets(self) -> Sequence[Pane[Any]]:
        return (self.paper,)

    def draw_body(self, width: int, height: int) -> None:
        self.paper.show(self.page(self.paper.text_width(width)))

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_page(self, step: int) -> None:
        self.action_step(step * max(self.paper.body_rows - 1, 1))


class RowsScreen(PageScreen):
    """A sheet with one row chosen. A row's target is its index, and a second click on it is Enter."""

    CONTROLS: ClassVar[tuple[Control, ...]] = (*PageScreen.CONTROLS, controls.CONFIRM, controls.TO_END)

    def __init__(self, rows: int, chosen: int) -> None:
        super().__init__()
        self.rows, self.chosen = rows, chosen
        self._clicked_on: int | None = None

    async def clicked(self, target: object) -> None:
        if isinstance(target, int):
            again, self.chosen, self._clicked_on = target == self._clicked_on == self.chosen, target, target
            if again:
                await self.run_action("confirm")

    def action_step(self, step: int) -> None:
        self.chosen = max(min(self.chosen + step, self.rows - 1), 0)

    def action_end(self, step: int) -> None:
        self.action_step(step * self.rows)
