"""A screen that is a menu on the felt."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from gintui.ui.drawing.blocks import Scene
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.board import Board
from gintui.ui.toolkit.menu import Entry, Menu, Previous
from gintui.ui.toolkit.pane import Pane
from gintui.ui.toolkit.screen import BaseScreen

Option = TypeVar("Option")


def beside(options: Sequence[Option], current: Option, step: int) -> Option:
    return options[(options.index(current) + step) % len(options)]


class MenuScreen(BaseScreen):
    CONTROLS: ClassVar[tuple[Control, ...]] = (controls.UP_DOWN, controls.CONFIRM)

    def __init__(self) -> None:
        super().__init__()
        self.chosen = 0
        self._board = Board(self.look)

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def scene(self, menu: Menu) -> Scene:
        raise NotImplementedError

    def widgets(self) -> Sequence[Pane[Any]]:
        return (self._board,)

    def draw_body(self, width: int, height: int) -> None:
        self._board.show(self.scene(Menu(tuple(self.entries()), self.chosen)))

    async def pick(self, entry: Entry) -> None:
        await self.run_action(entry.action)

    async def clicked(self, target: object) -> None:
        entry = target.entry if isinstance(target, Previous) else target
        if isinstance(entry, Entry) and entry in self.entries():
            self.chosen = self.entries().index(entry)
            await (self.run_action("sideways(-1)") if isinstance(target, Previous) else self.pick(entry))

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.entries())

    async def action_confirm(self) -> None:
        await self.pick(self.entries()[self.chosen])
