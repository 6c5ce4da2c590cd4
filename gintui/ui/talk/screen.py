"""A room's chat. Only Esc leaves it, so nothing that is typed can reach the table."""

from collections.abc import Sequence

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.play.club.chat import LOBBY, MAX_LENGTH, PHRASES, ChatLine, Relation, Say, SetRelation
from gintui.play.club.wording import said
from gintui.play.lobby import Watch
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui import navigation
from gintui.ui.common.talking import TalkingScreen
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.fields import CaretPosition
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Action, Control, KeyBinding
from gintui.ui.toolkit.dialogs import ask_choice
from gintui.ui.toolkit.frame import Heading, StatusBar
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.page_screen import PageScreen
from gintui.ui.toolkit.screen import BaseScreen
from gintui.ui.toolkit.text_field import TextField

_NEXT_PHRASE = Control(N_("Phrase"), (KeyBinding(Action("next_phrase"), "tab"),), drop_priority=3)
_MUTE = Control(N_("Mute"), (KeyBinding(Action("mute"), "ctrl+n"),), drop_priority=2)
_MOST_TO_MUTE = 8
_TYPE = Action("type")


class TalkScreen(PageScreen, TalkingScreen):
    CONTROLS = (*PageScreen.CONTROLS, controls.CONFIRM, controls.PHRASE, _NEXT_PHRASE, _MUTE)
    TAKES_TEXT = True
    WIDEST = 70

    def __init__(self, request: navigation.Talk) -> None:
        super().__init__()
        self._room, self._field = request.room, TextField()
        opener = self.app.screen
        assert isinstance(opener, BaseScreen)
        self._opener = opener
        self._lines_back = 0
        self._wants_keyboard = False
        """On a phone the caret waits for a tap on the field, as it brings up the keyboard."""

    @property
    def room(self) -> str:
        return self._room

    @property
    def _is_typing(self) -> bool:
        return self._wants_keyboard or self.shape is Shape.DESKTOP

    @property
    def _phrases(self) -> list[str]:
        return [_(words) for words in PHRASES.values()]

    def watches_lobby(self) -> Watch:
        return self._opener.watches_lobby()

    def usable_controls(self) -> tuple[Control, ...]:
        return self.CONTROLS

    def heading(self) -> Heading:
        return self._opener.heading()

    def status_bar(self, width: int) -> StatusBar | None:
        """The clocks stay in sight."""
        below = (
            each.status_bar(width)
            for each in self.app.screen_stack
            if isinstance(each, BaseScreen) and each is not self
        )
        bar = next(filter(None, reversed(list(below))), None)
        return replace(bar, left=()) if bar and bar.right else None

    def footer_keys(self) -> Sequence[Control]:
        send = [controls.CONFIRM.with_label(N_("Send"))] * self._is_typing
        # On a phone the phrases are tapped.
        return (*send, *[_NEXT_PHRASE] * (self.shape is Shape.DESKTOP), _MUTE, controls.BACK)

    def page(self, width: int) -> Page:
        body = [line for each in self.lobby.chat(self._room) for line in _lines_of(each, width)]
        self._lines_back = max(min(self._lines_back, len(body) - self.view.body_rows), 0)
        self.view.first_line = len(body) - self.view.body_rows - self._lines_back
        empty = _("Nobody has said anything here yet.")
        foot = [RULE, self._field_line(width), RULE, *self._phrase_lines(width)]
        return Page(
            body or paragraph((empty,), width, weight=Weight.DIM),
            (),
            foot,
            from_end=not self._lines_back,
            fills=True,
        )

    async def typed(self, key: str, text: str) -> bool:
        if not self._field.edit(key, text):
            return False
        self._wants_keyboard = True
        if len(self._field.text) > MAX_LENGTH:
            self.show_message(say(_("A message can have at most {count} characters"), count=MAX_LENGTH))
        return True

    async def clicked(self, target: object) -> None:
        if isinstance(target, CaretPosition):
            self._field.place_caret(target)

    def action_type(self) -> None:
        self._wants_keyboard = True

    def action_talk(self) -> None:
        """It is open already."""

    def action_step(self, step: int) -> None:
        self._lines_back -= step

    def action_next_phrase(self) -> None:
        """For a keyboard with no function keys."""
        phrases, text = self._phrases, self._field.text
        if text in ("", *phrases):
            self._field = TextField(phrases[(phrases.index(text) + 1) % len(phrases) if text else 0])
            self._wants_keyboard = True

    async def action_confirm(self) -> None:
        if (text := self._field.text) in self._phrases:
            await self.action_phrase(self._phrases.index(text))
        else:
            await self.lobby.ask(Say(self._room, text))
        self._field, self._lines_back = TextField(), 0

    def action_mute(self) -> None:
        async def mute(name: str) -> None:
            await self.lobby.ask(SetRelation(name, Relation.MUTED))
            self.show_message(say(_("{name} is muted. Undo it on their page, under Ratings."), name=name))

        speakers = dict.fromkeys(line.name for line in reversed(self.lobby.chat(self._room)))
        if not (others := [name for name in speakers if name != self.lobby.name][:_MOST_TO_MUTE]):
            raise GinError(N_("Nobody else has said anything here"))
        ask_choice(self, _("Mute"), [Entry(name, name) for name in others], mute)

    def _field_line(self, width: int) -> Line:
        mark = Cell((Strong("▸"),), 2)
        if self.app.is_guest and not self._field.text:
            return Line([mark, Cell((_("A guest can send only the phrases"),), weight=Weight.DIM)])
        if not self._is_typing:
            return Line([mark, Cell((_("Tap here to type"),), weight=Weight.DIM)], _TYPE)
        hint = (" ", _("Type to everyone in the lobby") if self._room == LOBBY else _("Type a message"))
        typing = self._field.visible(width - 2)
        return Line([mark, Cell(() if self._field.text else hint, weight=Weight.DIM, typing=typing)])

    def _phrase_lines(self, width: int) -> list[Line]:
        cells = [
            Cell(
                (Strong(self.app.look.key_of(binding)), " ", words),
                width // (3 if width >= 54 else 2),
                target=binding.action,
            )
            for binding, words in zip(controls.PHRASE.bindings, self._phrases, strict=True)
        ]
        across = width // cells[0].width
        return [Line(cells[start : start + across]) for start in range(0, len(cells), across)]


def _lines_of(line: ChatLine, width: int) -> list[Line]:
    """Later lines are indented, so that no message can pass for another player's."""
    name = min(text_width(line.name) + 1, width // 2)
    wrapped = paragraph((said(line),), width - name)
    return [
        Line([Cell(() if row else (Strong(line.name),), name), *each.cells])
        for row, each in enumerate(wrapped)
    ]
