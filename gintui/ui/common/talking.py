"""The keys for chat, on a screen that may have a room."""

from gintui.ui import navigation
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.screen import BaseScreen


class TalkingScreen(BaseScreen):
    @property
    def room(self) -> str | None:
        raise NotImplementedError

    def usable_controls(self) -> tuple[Control, ...]:
        return (*self.CONTROLS, controls.TALK, controls.PHRASE) if self.room else self.CONTROLS

    def action_talk(self) -> None:
        if self.room:
            self.app.open(navigation.Talk(self.room))

    async def action_phrase(self, index: int) -> None:
        from gintui.play.club.chat import PHRASES, Say

        if self.room:
            await self.lobby.ask(Say(self.room, list(PHRASES)[index], is_phrase=True))
