"""Dialogs: a choice from a list, and a line of text. Each passes its result to a callback."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

from textual.geometry import Region

from gintui.engine.rules import Rules
from gintui.play.lobby import Watch
from gintui.text.i18n import N_
from gintui.text.phrases import Phrase
from gintui.ui import navigation
from gintui.ui.drawing.blocks import Scene, Space, Words
from gintui.ui.drawing.fields import CaretPosition
from gintui.ui.drawing.look import Colour
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.menu import Entry, Field, Framed, Menu
from gintui.ui.toolkit.menu_screen import Command, MenuScreen
from gintui.ui.toolkit.screen import BaseScreen, MaybeAwaitable, finish
from gintui.ui.toolkit.text_field import TextField

Result = TypeVar("Result")
TextHandler: TypeAlias = Callable[[str], Awaitable[navigation.Request | None]]
"""It may name a screen to open next."""


def ask_choice(
    opener: BaseScreen,
    title: str,
    entries: Sequence[Entry[Result | None]],
    accept: Callable[[Result], MaybeAwaitable],
    note: Phrase = (),
) -> None:
    """Closes, and then passes the chosen entry's value to `accept`. An entry of None only closes."""

    async def choose(value: Result | None) -> None:
        dialog.close()
        if value is not None:
            await finish(accept(value))

    commands = [Entry[Command](each.label, partial(choose, each.value), each.detail) for each in entries]
    opener.app.push_screen(dialog := ChoiceScreen(opener, title, commands, note))


def show_menu(opener: BaseScreen, title: str, entries: Sequence[Entry[Command]], note: Phrase = ()) -> None:
    ask_choice(opener, title, entries, lambda command: command(), note)


def ask_text(opener: BaseScreen, title: str, note: Phrase, accept: TextHandler, text: str = "") -> None:
    """Stays open while `accept` raises a `GinError`."""
    opener.app.push_screen(TextScreen(opener, title, note, accept, text))


class Dialog(BaseScreen):
    """It keeps the heading of the screen that opened it."""

    KEEPS_STATUS_BAR = True

    def __init__(self, opener: BaseScreen, title: str, note: Phrase) -> None:
        super().__init__()
        self._opener, self._question, self._note = opener, title, note

    @property
    def rules(self) -> Rules:
        return self._opener.rules

    def watches_lobby(self) -> Watch:
        return self._opener.watches_lobby()

    def heading(self) -> Heading:
        return self._opener.heading()

    def around(self, inside: Menu | Field) -> Scene:
        note = Words((self._note,), Colour.DIM, rows=2, narrow_rows=4)
        return (Space(5), Framed(self._question, inside), Space(), note, Space(4))


class ChoiceScreen(Dialog, MenuScreen):
    def __init__(
        self, opener: BaseScreen, title: str, entries: Sequence[Entry[Command]], note: Phrase
    ) -> None:
        super().__init__(opener, title, note)
        self._entries = entries

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK, controls.QUIT)

    def entries(self) -> Sequence[Entry[Command]]:
        return self._entries


class TextScreen(Dialog):
    CONTROLS = (controls.CONFIRM,)
    TAKES_TEXT = True

    def __init__(self, opener: BaseScreen, title: str, note: Phrase, accept: TextHandler, text: str) -> None:
        super().__init__(opener, title, note)
        self._accept, self._field = accept, TextField(text)

    def footer_keys(self) -> Sequence[Control]:
        return (
            controls.CONFIRM.with_label(N_("Done")),
            controls.CLEAR,
            controls.BACK.with_label(N_("Cancel")),
        )

    def scene(self, area: Region) -> Scene:
        return self.around(Field(self._field.visible(Field.room(area.width))))

    async def typed(self, key: str, text: str) -> bool:
        return self._field.edit(key, text)

    async def clicked(self, target: object) -> None:
        if isinstance(target, CaretPosition):
            self._field.place_caret(target)

    def action_clear(self) -> None:
        self._field = TextField()

    async def action_confirm(self) -> None:
        following = await self._accept(self._field.text)
        if self.is_active:
            self.close()
        if following:
            self.app.open(following)
