"""The base of menu screens."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeAlias, TypeVar

from textual.geometry import Region

from gintui.ui.drawing.blocks import Scene
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, Control
from gintui.ui.toolkit.button_bar import BarKind
from gintui.ui.toolkit.menu import Entry, Menu, Previous
from gintui.ui.toolkit.screen import BaseScreen, MaybeAwaitable, finish

Option = TypeVar("Option")
Command: TypeAlias = Callable[[], MaybeAwaitable] | None
"""The value of an entry that does something when it is chosen."""


def cycled(options: Sequence[Option], current: Option, step: int) -> Option:
    return options[(options.index(current) + step) % len(options)]


class MenuScreen(BaseScreen):
    CONTROLS: ClassVar[tuple[Control, ...]] = (controls.UP_DOWN, controls.TO_END, controls.CONFIRM)

    def __init__(self) -> None:
        super().__init__()
        self.chosen = 0

    @property
    def bar_kind(self) -> BarKind:
        return BarKind.MENU

    def entries(self) -> Sequence[Entry[Command]]:
        raise NotImplementedError

    def around(self, menu: Menu) -> Scene:
        """The scene that holds the menu."""
        raise NotImplementedError

    def scene(self, area: Region) -> Scene:
        return self.around(Menu(tuple(self.entries()), self.chosen))

    async def clicked(self, target: object) -> None:
        entry = target.entry if isinstance(target, Previous) else target
        if isinstance(entry, Entry) and entry in self.entries():
            self.chosen = self.entries().index(entry)
            await self._run(entry, -1 if isinstance(target, Previous) else 1)

    def wheel(self, step: int) -> None:
        self.action_step(step)

    def action_step(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.entries())

    def action_end(self, step: int) -> None:
        self.chosen = 0 if step < 0 else len(self.entries()) - 1

    async def action_confirm(self) -> None:
        await self._run(self.entries()[self.chosen], 1)

    async def _run(self, entry: Entry[Command], step: int) -> None:
        if entry.is_chooser:
            await self.perform(Action("sideways", step))
        elif entry.value:
            await finish(entry.value())
