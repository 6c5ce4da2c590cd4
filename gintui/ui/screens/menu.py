"""A screen that is a menu on the felt."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.binding import BindingType

from gintui.ui import controls
from gintui.ui.draw.blocks import Scene
from gintui.ui.draw.menus import Entry, Menu
from gintui.ui.screens.base import Answer, GinScreen
from gintui.ui.widgets.board import Board
from gintui.ui.widgets.painted import Painted


class MenuScreen(GinScreen[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = controls.bindings(
        controls.UP_DOWN, controls.CONFIRM, controls.HELP
    )

    def __init__(self) -> None:
        super().__init__()
        self.chosen = 0
        self._board = Board(self.look)

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def scene(self, menu: Menu) -> Scene:
        raise NotImplementedError

    def widgets(self) -> Sequence[Painted[Any]]:
        return (self._board,)

    def draw_body(self, width: int, height: int) -> None:
        self._board.show(self.scene(Menu(tuple(self.entries()), self.chosen)))

    async def clicked(self, target: object) -> None:
        if isinstance(target, Entry) and target in self.entries():
            self.chosen = self.entries().index(target)
            await self.run_action(target.action)

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.entries())

    async def action_confirm(self) -> None:
        await self.run_action(self.entries()[self.chosen].action)
