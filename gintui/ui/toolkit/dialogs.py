"""Two small screens that ask something for the one below: a choice, and a line of text."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from gintui.engine.rules import Rules
from gintui.text.i18n import N_
from gintui.text.phrases import Phrase
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.fields import Place
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.bars import Heading
from gintui.ui.toolkit.board import Board
from gintui.ui.toolkit.menu import Entry, Field, Framed, Menu
from gintui.ui.toolkit.menu_screen import MenuScreen
from gintui.ui.toolkit.pane import Pane
from gintui.ui.toolkit.screen import BaseScreen
from gintui.ui.toolkit.text_field import TextField


def _dialog(title: str, middle: Menu | Field, note: Phrase) -> Scene:
    words = Words((note,), Colour.DIM, rows=2, narrow_rows=4)
    return (Space(5), Framed(title, middle), Space(), words, Space(4))


class ChoiceScreen(MenuScreen):
    """Closes, and then runs the chosen entry's action, if it has one, on the screen that asked."""

    def __init__(self, asker: BaseScreen, title: str, entries: Sequence[Entry], note: Phrase = ()) -> None:
        super().__init__()
        self._asker, self._question, self._entries, self._note = asker, title, entries, note

    @property
    def rules(self) -> Rules:
        return self._asker.rules

    def heading(self) -> Heading:
        return self._asker.heading()

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry]:
        return self._entries

    def scene(self, menu: Menu) -> Scene:
        return _dialog(self._question, menu, self._note)

    async def pick(self, entry: Entry) -> None:
        self.close()
        if entry.action:
            await self._asker.run_action(entry.action)


class TextScreen(BaseScreen):
    """Stays open while `accept` refuses the text. What `accept` returns is shown next, if anything."""

    CONTROLS = (controls.CONFIRM,)

    def __init__(
        self,
        asker: BaseScreen,
        title: str,
        note: Phrase,
        text: str,
        accept: Callable[[str], Awaitable[BaseScreen | None]],
    ) -> None:
        super().__init__()
        self._asker, self._question, self._note, self._accept = asker, title, note, accept
        self._line = TextField(text)
        self._board = Board(self.look)

    def widgets(self) -> Sequence[Pane[Any]]:
        return (self._board,)

    def heading(self) -> Heading:
        return self._asker.heading()

    def footer_keys(self) -> Sequence[Control]:
        return (
            controls.CONFIRM.with_label(N_("Done")),
            controls.CLEAR,
            controls.BACK.with_label(N_("Cancel")),
        )

    def draw_body(self, width: int, height: int) -> None:
        field = Field(self._line.visible(Field.room(width)))
        self._board.show(_dialog(self._question, field, self._note))

    async def typed(self, key: str, text: str) -> bool:
        return self._line.edit(key, text)

    async def clicked(self, target: object) -> None:
        if isinstance(target, Place):
            self._line.place_caret(target)

    def action_clear(self) -> None:
        self._line = TextField()

    async def action_confirm(self) -> None:
        following = await self._accept(self._line.text)
        if self.is_active:
            self.close()
        if following:
            self.app.push_screen(following)
